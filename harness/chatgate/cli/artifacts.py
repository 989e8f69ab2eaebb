"""`chatgate artifacts`: the reference artifact service and its client."""

from collections.abc import Callable
from functools import wraps
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click
from platformdirs import user_data_path

from chatgate.contract import jsonio
from chatgate.contract.errors import InputError
from chatgate.contract.files import write_whole

if TYPE_CHECKING:
    from chatgate.reference.artifacts.client import Client
    from chatgate.reference.artifacts.service import Service

_COLUMNS = "{:36}  {:18}  {:12}  {}"

_data_option = click.option(
    "--data",
    type=click.Path(file_okay=False, path_type=Path),
    default=lambda: user_data_path("chatgate") / "artifacts",
    envvar="CHATGATE_ARTIFACTS_DATA",
    help="The service's data root.  [default: in your user data folder]",
)


@click.group("artifacts")
def command() -> None:
    """Run the reference artifact service, and read snapshots from it."""


@command.command()
@_data_option
@click.option("--port", type=click.IntRange(0, 65535), default=0, help="On 127.0.0.1.  [default: a free one]")
@click.option("--demo", is_flag=True, help="Add a demo conversation, and open it in your browser.")
@click.option("--no-browser", is_flag=True, help="With --demo, only print the link.")
@click.option("--gc", is_flag=True, help="Let GC delete. Without it, GC only reports.")
@click.option(
    "--maintain-every", type=click.IntRange(1, 10**7), metavar="SECONDS", help="[default: once, at the start]"
)
@click.option("--no-refs-write", is_flag=True, help="Write only producedFiles for new turns.")
@click.option("--no-snapshots-read", is_flag=True, help="Draw cards from producedFiles.")
@click.option("--no-html-covers", is_flag=True, help="Render no HTML covers.")
def serve(
    data: Path, port: int, demo: bool, no_browser: bool, maintain_every: int | None, **flags: bool
) -> None:
    """Serve a data root until Ctrl-C, and print a link to each conversation."""
    import webbrowser

    from chatgate.reference.artifacts import demo as demo_data
    from chatgate.reference.artifacts.pages import sign_in_path
    from chatgate.reference.artifacts.serve import serve as serve_until_stopped
    from chatgate.reference.artifacts.settings import Settings

    def announce(service: "Service", url: str) -> None:
        if demo and not service.chats.find_project(demo_data.PROJECT):
            demo_data.seed(service)
        click.echo(f"Serving {data} at {url}. Stop with Ctrl-C.", err=True)
        recent = service.db.all("SELECT * FROM conversations ORDER BY rowid DESC LIMIT 20")
        for conversation in recent:
            project_id = conversation["project_id"]
            link = url + sign_in_path(project_id, conversation["id"], service.authority.owner_token)
            click.echo(f"{project_id}  {link}")
            if demo and not no_browser and project_id == demo_data.PROJECT:
                webbrowser.open(link)
        if not recent:
            click.echo("It holds no conversation yet: try --demo.", err=True)

    settings = Settings(
        chat_artifact_refs_write=not flags["no_refs_write"],
        chat_artifact_snapshots_read=not flags["no_snapshots_read"],
        html_chat_thumbnail_capture=not flags["no_html_covers"],
        chat_snapshot_gc=flags["gc"],
        maintenance_interval_ms=1000 * (maintain_every or 0),
    )
    serve_until_stopped(data, settings, port, announce)


def _with_client(function: Callable[..., None]) -> Callable[..., None]:
    @click.option("--project", required=True, metavar="ID", help="The project to read.")
    @click.option("--json", "as_json", is_flag=True, help="Print JSON.")
    @_data_option
    @click.option("--url", help="The service's address.  [default: that of the one running on --data]")
    @click.option("--token", envvar="CHATGATE_ARTIFACTS_TOKEN", show_envvar=True, help="A member's token.")
    @wraps(function)
    def connect(project: str, data: Path, url: str | None, token: str | None, **options: Any) -> None:
        from chatgate.reference.artifacts.client import Client, read_address

        if url is None:  # The local owner's token goes to the local service only.
            url, owner_token = read_address(data)
            token = token or owner_token
        function(Client(url, token or "", project), **options)

    return connect


@command.command("list")
@_with_client
@click.option("--conversation", metavar="ID", help="Only this conversation.")
@click.option("--message", metavar="ID", help="Only this message of it.")
def list_refs(client: "Client", as_json: bool, conversation: str | None, message: str | None) -> None:
    """List a project's artifact refs, oldest first."""
    if message and not conversation:
        raise InputError("--message needs --conversation")
    body = client.list(conversation, message)
    rows = [
        _COLUMNS.format(
            ref.get("snapshotId", "-"), ref["snapshotState"], ref["kind"], _printable(ref["label"])
        )
        for ref in body["artifacts"]
    ]
    _print(body, as_json, [_COLUMNS.format("SNAPSHOT", "STATE", "KIND", "LABEL"), *rows])


@command.command()
@_with_client
@click.argument("snapshot")
def inspect(client: "Client", as_json: bool, snapshot: str) -> None:
    """Print a snapshot's metadata."""
    body = client.inspect(snapshot)
    _print(body, as_json, [f"{name:20} {_printable(str(value))}" for name, value in body["snapshot"].items()])


@command.command()
@_with_client
@click.argument("snapshot")
@click.option(
    "--out", required=True, type=click.Path(dir_okay=False, path_type=Path), help="The file to write."
)
@click.option("--force", is_flag=True, help="Replace the file if it holds something else.")
def export(client: "Client", as_json: bool, snapshot: str, out: Path, force: bool) -> None:
    """Save a snapshot's original, or its cover where no original is kept."""
    content = client.download(snapshot)
    if not force and out.is_file() and out.stat().st_size and not _holds(out, content):
        raise InputError("the file exists", hint="choose another name, or add --force", path=out)
    write_whole(out, content)
    body = {"snapshotId": snapshot, "out": str(out), "byteSize": len(content)}
    _print(body, as_json, [f"Wrote {len(content):,} bytes to {out}"])


def _holds(path: Path, content: bytes) -> bool:
    return path.stat().st_size == len(content) and path.read_bytes() == content


def _print(body: jsonio.Json, as_json: bool, lines: list[str]) -> None:
    click.echo(jsonio.pretty(body) if as_json else "\n".join([*lines, ""]), nl=False)


def _printable(text: str) -> str:
    return text if text.isprintable() else ascii(text)
