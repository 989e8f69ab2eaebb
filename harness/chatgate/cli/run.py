import os
from dataclasses import replace
from pathlib import Path
from typing import Any

import click
from click.core import ParameterSource

from chatgate.cli.verdict import print_verdict
from chatgate.contract.files import write_whole
from chatgate.contract.requirements import GATES
from chatgate.engine.progress import Progress
from chatgate.engine.settings import Settings
from chatgate.engine.standalone import run_gate
from chatgate.gate.expectations import draft, load_expectations

_PATH = click.Path(path_type=Path)
_MAX_DEFAULT_WORKERS = 4


@click.command(context_settings={"show_default": True})
@click.option(
    "--target", default=Settings.target, metavar="NAME[@VERSION]", help="reference, qwen-code or qwen-sdk."
)
@click.option("--adapter", metavar="CMD", help="A command that speaks the adapter protocol.")
@click.option("--agent", metavar="CMD", help="An ACP agent, to be judged as a producer.")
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
@click.option("--shard", metavar="I/N", help="Run one of N parts. `chatgate report merge` joins them.")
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
    """Run the gate on a target and write the report.

    A project may keep these options in the [tool.chatgate] table of its pyproject.toml.
    """
    source_of = click.get_current_context().get_parameter_source
    given = {name: value for name, value in options.items() if source_of(name) != ParameterSource.DEFAULT}
    settings = Settings.for_project(Path.cwd(), given)
    if write_expect and "expect" not in given:
        settings = replace(settings, expect=None)  # The project's file may be the one to be made.
    earlier = load_expectations(write_expect) if write_expect and write_expect.exists() else []
    if write_expect and (settings.shard or given.keys() & {"only", "gate", "contract"}):
        raise click.UsageError("--write-expect needs a whole run, or it would drop entries")
    if workers is None:
        workers = 1 if settings.only else min(os.cpu_count() or 1, _MAX_DEFAULT_WORKERS)
    report = run_gate(settings, workers=workers, plugins=(Progress(),))
    if write_expect:
        write_whole(write_expect, draft(report.results, earlier))
        click.echo(f"Wrote {write_expect}. Review the reason of each entry.", err=True)
    print_verdict(report, settings.out)
