import gc
import sys
from pathlib import Path

import click

from chatgate.contract import jsonio
from chatgate.reference.transcript import project
from chatgate.wire.recording import read_recording


@click.command()
@click.argument("file", type=click.Path(path_type=Path))
@click.option("--ids", type=click.Choice(["stable", "ordinal"]), default="stable", show_default=True)
@click.option(
    "--session", metavar="ID", help="In a file with several sessions. [default: the one opened last]"
)
@click.option("--leaf", metavar="UUID", help="The record where the chain ends. [default: the last one]")
@click.option(
    "--live", is_flag=True, help="The stored chat is still running: calls with no result stay pending."
)
def command(file: Path, ids: str, session: str | None, leaf: str | None, live: bool) -> None:
    """Print the transcript model of FILE as JSON: blocks, diagnostics and whether it is complete.

    FILE holds daemon events (JSON Lines or SSE), ACP (bare updates or a JSON-RPC log) or chat records.
    """
    gc.disable()  # Nothing here is garbage before the process ends.
    recording = read_recording(file)
    model = project(recording, stable=ids == "stable", session=session, leaf=leaf, live=live)
    for line in recording.damaged_lines[:10]:
        click.echo(f"{file}:{line}: skipped: not a whole, well-formed message in UTF-8", err=True)
    if gaps := [one["code"] for one in model["diagnostics"] if one["affectsCompleteness"]]:
        click.echo(f"{file}: the transcript is incomplete: {', '.join(gaps)}", err=True)
    click.echo(jsonio.pretty(model).rstrip() if sys.stdout.isatty() else jsonio.dumps(model), nl=False)
    click.echo()  # Joining it to the JSON would copy all of that.
    _leave_to_the_system([recording, model])


def _leave_to_the_system(objects: list[object]) -> None:
    """Freeing a million objects one by one takes time, and a frozen cycle is never freed."""
    objects.append(objects)
    gc.freeze()
    gc.enable()
