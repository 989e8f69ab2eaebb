from pathlib import Path

import click

from chatgate.cli.verdict import print_verdict
from chatgate.contract.errors import InputError
from chatgate.contract.requirements import requirements
from chatgate.gate.diff import compare
from chatgate.gate.formats import remove_reports, write_reports
from chatgate.gate.formats.markdown import diff_markdown
from chatgate.gate.formats.plain import diff_lines
from chatgate.gate.merge import merge as merge_shards
from chatgate.gate.stored import REPORT, load_report, report_path

_PATH = click.Path(path_type=Path)


@click.group()
def command() -> None:
    """Compare two runs, or join the shards of one.

    A report is named by its gate-report.json, or by the folder that holds it.
    """


@command.command()
@click.argument("before", type=_PATH)
@click.argument("after", type=_PATH)
@click.option("--markdown", is_flag=True, help="Print a comment for a merge request.")
def diff(before: Path, after: Path, markdown: bool) -> None:
    """List what broke, what was mended, and what the gate no longer asks.

    Exits 1 if something broke, or if a requirement, case or check was removed, changed or newly excused.
    """
    old, new = load_report(before), load_report(after)
    sections = compare(old, new)
    if markdown:
        click.echo(diff_markdown(old, new, sections), nl=False)
    else:
        click.echo("\n".join(diff_lines(old, new, sections)))
    raise SystemExit(1 if any(section.needs_review for section in sections) else 0)


@command.command()
@click.argument("shards", nargs=-1, required=True, type=_PATH, metavar="SHARD...")
@click.option(
    "--out", default="reports", show_default=True, type=_PATH, metavar="DIR", help="Where the report goes."
)
def merge(shards: tuple[Path, ...], out: Path) -> None:
    """Write the report that the run would have given unsharded.

    Anything but all shards of one run, each once, gives no report and status 2.
    """
    paths = list(map(report_path, shards))
    if (out / REPORT).resolve() in map(Path.resolve, paths):
        raise InputError("the report would replace this shard", hint="give another --out", path=out / REPORT)
    remove_reports(out)
    report = merge_shards([(path, load_report(path)) for path in paths], list(requirements().values()))
    write_reports(report, out)
    print_verdict(report, out)
