from pathlib import Path

import click

from chatgate.audit.files import MAX_EXPORT_BYTES
from chatgate.audit.run import Audit
from chatgate.contract.errors import InputError
from chatgate.contract.files import read_bytes
from chatgate.gate.formats import REPORT_FILES, remove_reports, write_reports
from chatgate.gate.formats.plain import COLOURS
from chatgate.gate.report import Report
from chatgate.probes.assets import Asset
from chatgate.probes.canary import MIN_CANARY_BYTES

_PATH = click.Path(path_type=Path)
_MAX_LINES = 5


def _canaries(_context: click.Context, _option: click.Parameter, texts: tuple[str, ...]) -> tuple[str, ...]:
    if any(len(text.encode(errors="ignore")) < MIN_CANARY_BYTES for text in texts):
        raise click.BadParameter(
            f"give {MIN_CANARY_BYTES} bytes or more: less turns up by chance in a picture"
        )
    return tuple(text.encode(errors="ignore").decode() for text in texts)


def _assets(_context: click.Context, _option: click.Parameter, pairs: tuple[str, ...]) -> list[Asset]:
    parts = [pair.rpartition("=") for pair in pairs]
    if not all("://" in url and file for url, _, file in parts):
        raise click.BadParameter("write it as URL=FILE, with the URL exactly as the page has it")
    return [Asset(url, read_bytes(Path(file).expanduser(), MAX_EXPORT_BYTES)) for url, _, file in parts]


@click.command()
@click.argument("files", metavar="FILE...", nargs=-1, required=True, type=_PATH)
@click.option(
    "--canary",
    "canaries",
    multiple=True,
    metavar="TEXT",
    callback=_canaries,
    help="Text that must not be in an export, in any encoding.",
)
@click.option(
    "--asset",
    "assets",
    multiple=True,
    metavar="URL=FILE",
    callback=_assets,
    help="Answer the page's request for URL from a local copy.",
)
@click.option(
    "--out", default="reports", show_default=True, type=_PATH, metavar="DIR", help="Where the report goes."
)
def command(files: tuple[Path, ...], canaries: tuple[str, ...], assets: list[Asset], out: Path) -> None:
    """Judge files that some product wrote, with no adapter.

    A FILE is an exported page, an export document, or a recording: daemon events, ACP or chat records.
    A live recording is also compared with each history of the same session.
    """
    if taken := {file.resolve() for file in files} & {(out / name).resolve() for name in REPORT_FILES}:
        raise InputError("the report would replace this file", hint="give another --out", path=taken.pop())
    remove_reports(out)
    audit = Audit(canaries, assets)
    report = audit.run(files)
    write_reports(report, out)
    _print_findings(report)
    for note in audit.notes:
        click.echo(f"Note: {note}", err=True)
    click.echo(f"{report.tally}.\nReport: {out / 'gate-report.html'}")
    click.secho(report.headline, fg=COLOURS[report.overall], bold=True)
    raise SystemExit(report.exit_status)


def _print_findings(report: Report) -> None:
    by_file: dict[str, dict[str, list[str]]] = {}
    for requirement, results in report.failures().items():
        for result in results:
            heading = requirement + " (blocked)" * (result.status == "blocked")
            by_file.setdefault(result.case, {}).setdefault(heading, []).append(result.message)
    for name, findings in sorted(by_file.items()):
        click.secho(name, bold=True)
        width = max(map(len, findings))
        for heading, messages in findings.items():
            for message in messages[:_MAX_LINES] + ["… more in the report"] * (len(messages) > _MAX_LINES):
                click.echo(f"  {heading:{width}}  {message}")
        click.echo()
