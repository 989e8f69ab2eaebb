"""How a command that judges ends."""

from pathlib import Path
from typing import NoReturn

import click

from chatgate.gate.formats.plain import COLOURS, summary_lines
from chatgate.gate.report import Report


def print_verdict(report: Report, folder: Path) -> NoReturn:
    *lines, headline = summary_lines(report, folder)
    click.echo("\n".join(lines))
    click.secho(headline, fg=COLOURS[report.overall], bold=True)
    raise SystemExit(report.exit_status)
