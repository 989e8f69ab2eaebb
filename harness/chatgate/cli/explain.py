import click

from chatgate.contract.authored import did_you_mean
from chatgate.contract.errors import InputError
from chatgate.contract.requirements import requirements


@click.command()
@click.argument("requirement_id", metavar="ID")
def command(requirement_id: str) -> None:
    """Describe a requirement: its rule, where it comes from, and the usual fix."""
    if not (requirement := requirements().get(requirement_id.upper())):
        raise InputError(
            f"there is no requirement {requirement_id!r}", hint=did_you_mean(requirement_id, requirements())
        )
    capability = requirement.capability
    click.echo(f"{requirement.id}: {requirement.rule}\n")
    click.echo(f"Usual fix:  {requirement.fix}")
    click.echo(f"Gate:       {requirement.gate}, in the {requirement.profile} profile")
    click.echo(f"Section:    {requirement.section}")
    click.echo(f"Capability: {capability.name}, owned by {capability.owner}")
    click.echo(f"Run it:     chatgate run --only {requirement.id}")
