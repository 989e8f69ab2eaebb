from pathlib import Path
from textwrap import fill

import click

from chatgate.contract.authored import did_you_mean
from chatgate.contract.errors import InputError
from chatgate.contract.requirements import Requirement, requirements

_WIDTH = 100
_LABEL = 12


@click.command()
@click.argument("requirement_id", metavar="[ID]", required=False)
def command(requirement_id: str | None) -> None:
    """Describe a requirement: its rule, its cases and the usual fix. Without ID, list them all."""
    if requirement_id is None:
        width = max(map(len, requirements()))
        click.echo("\n".join(f"{one.id:{width}}  {one.rule}" for one in requirements().values()))
        return
    if not (requirement := requirements().get(requirement_id.upper())):
        hint = did_you_mean(requirement_id, requirements())
        hint = hint if len(hint) < _WIDTH else "`chatgate explain` lists them"
        raise InputError(f"there is no requirement {requirement_id!r}", hint=hint)
    capability = requirement.capability
    click.secho(requirement.id, bold=True)
    _say("Rule", requirement.rule)
    _say("Usual fix", requirement.fix)
    _say("Gate", f"{requirement.gate}, in the {requirement.profile} profile")
    _say("Capability", f"{capability.name}, owned by {capability.owner}; section {requirement.section}")
    if requirement.needs_producer:
        _say("Judged by", "`chatgate audit` on a recording, or a run with a real producer")
    else:
        _say_how_it_is_judged(requirement)


def _say_how_it_is_judged(requirement: Requirement) -> None:
    from chatgate.engine.settings import Settings
    from chatgate.engine.survey import checks_of
    from chatgate.faults.catalogue import faults
    from chatgate.gate.results import NO_CASE

    checks = checks_of(requirement, Settings.for_project(Path.cwd(), {}).cases)
    _say("Checks", ", ".join(sorted({name.partition("[")[0] for name in checks})))
    _say("Cases", ", ".join(sorted(set(checks.values()) - {NO_CASE})) or "its checks bring their own")
    only = f"{'--profile release ' * (requirement.profile == 'release')}--only {requirement.id}"
    click.echo(f"{'Run it':{_LABEL}}chatgate run {only}")
    if fault := next((one for one in faults().values() if one.breaks == requirement.id), None):
        click.echo(f"{'See it fail':{_LABEL}}chatgate run --target fault:{fault.name} {only}")


def _say(label: str, text: str) -> None:
    first, later = f"{label:{_LABEL}}", " " * _LABEL
    click.echo(fill(text, _WIDTH, initial_indent=first, subsequent_indent=later, break_on_hyphens=False))
