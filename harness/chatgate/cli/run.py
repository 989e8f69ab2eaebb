import os
from pathlib import Path
from typing import Any

import click

from chatgate.cli.verdict import print_verdict
from chatgate.contract.files import write_whole
from chatgate.contract.requirements import GATES
from chatgate.engine.settings import Settings
from chatgate.engine.standalone import Progress, run_gate
from chatgate.gate.expectations import draft, load_expectations

_PATH = click.Path(path_type=Path)
_MAX_DEFAULT_WORKERS = 4


@click.command(context_settings={"show_default": True})
@click.option("--target", default=Settings.target, metavar="NAME[@VERSION]", help="reference or qwen-sdk.")
@click.option("--adapter", metavar="CMD", help="A command that speaks the adapter protocol.")
@click.option(
    "--contract", type=click.Choice(["transcript", "artifacts"]), help="[default: all that the target has]"
)
@click.option("--gate", multiple=True, type=click.Choice(GATES), help="Run only this gate.")
@click.option("--profile", default=Settings.profile, type=click.Choice(["contract", "release"]))
@click.option("--evidence", type=_PATH, metavar="DIR", help="JUnit files for the release profile.")
@click.option("--cases", type=_PATH, metavar="DIR", help="Your cases, run beside the built-in ones.")
@click.option("--expect", type=_PATH, metavar="FILE", help="Known failures: exit 0 if exactly these fail.")
@click.option("--write-expect", type=_PATH, metavar="FILE", help="Write this run's failures as known ones.")
@click.option("--only", multiple=True, metavar="NAME", help="Run only this requirement, case or check.")
@click.option("--seed", default=Settings.seed, help="Seed of the generated scenarios.")
@click.option(
    "--examples",
    default=Settings.examples,
    type=click.IntRange(1),
    help="Scenarios for each generated check.",
)
@click.option(
    "--timeout", default=Settings.timeout, type=click.FloatRange(0.1), help="Seconds for an adapter's reply."
)
@click.option(
    "-n", "workers", type=click.IntRange(0), help="Worker processes. [default: one a core, 4 at most]"
)
@click.option("--out", default=Settings.out, type=_PATH, metavar="DIR", help="Where the report goes.")
def command(workers: int | None, write_expect: Path | None, **options: Any) -> None:
    """Run the gate on a target and write the report."""
    settings = Settings(**options)
    earlier = load_expectations(write_expect) if write_expect and write_expect.exists() else []
    if write_expect and (settings.only or settings.gate or settings.contract):
        raise click.UsageError("--write-expect needs a whole run, or it would drop entries")
    if workers is None:
        workers = 1 if settings.only else min(os.cpu_count() or 1, _MAX_DEFAULT_WORKERS)
    report = run_gate(settings, workers=workers, plugins=(Progress(),))
    if write_expect:
        write_whole(write_expect, draft(report.results, earlier))
        click.echo(f"Wrote {write_expect}. Review the reason of each entry.", err=True)
    print_verdict(report, settings.out)
