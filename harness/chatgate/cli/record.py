import shutil
from contextlib import closing
from pathlib import Path

import click

from chatgate.contract.errors import BlockedError, InputError, TargetError
from chatgate.contract.files import write_whole
from chatgate.engine.settings import Settings
from chatgate.scenario.authoring import update_case
from chatgate.scenario.folders import SCENARIO
from chatgate.scenario.model import Scenario, load_scenario

_PATH = click.Path(path_type=Path)


@click.command()
@click.argument("name")
@click.option("--target", metavar="NAME[@VERSION]", help="The product.  [default: qwen-code]")
@click.option("--agent", metavar="CMD", help="An ACP agent, in place of a target.")
@click.option(
    "--scenario", "source", type=_PATH, metavar="FILE", help="Play this, and save the case as NAME."
)
@click.option("--run-commands", is_flag=True, help="Let the product really run the scenario's commands.")
def record(
    name: str, cases: Path, target: str | None, agent: str | None, source: Path | None, run_commands: bool
) -> None:
    """Play the scenario of a case to a real product, and save what it sent as the case NAME-recorded."""
    from chatgate.cli.case import free_folder
    from chatgate.engine.channels import open_channel
    from chatgate.targets.live.recorder import record as record_files
    from chatgate.targets.target import Target

    folder = free_folder(name if source else f"{name}-recorded", cases)
    source = source or cases / name / SCENARIO
    scenario = load_scenario(source)
    settings = Settings(target or (Settings.target if agent else "qwen-code"), agent=agent)
    try:
        if not run_commands:
            _refuse_commands(scenario, source)
        with closing(Target(open_channel(settings))) as product:
            if not product.handshake.get("producer"):
                raise InputError(f"{settings.target} is no running product", hint="use qwen-code, or --agent")
            files = record_files(product, scenario)
    except (BlockedError, TargetError) as error:
        raise InputError(f"it could not be played: {error}", path=source) from error
    try:
        for file, content in files.items():
            write_whole(folder / file, content)
        update_case(folder)
    except BaseException:
        shutil.rmtree(folder, ignore_errors=True)  # Half a case would stop every run.
        raise
    click.echo(
        f"Wrote {folder}. Its expected files follow from the scenario, not from the product.", err=True
    )


def _refuse_commands(scenario: Scenario, source: Path) -> None:
    from chatgate.targets.live.script import script_of

    if any(call.tool == "run_shell_command" for turn in script_of(scenario) for call in turn.calls):
        hint = "read them, then add --run-commands: they run as you, in a throwaway folder"
        raise InputError("the product would really run this scenario's commands", hint=hint, path=source)
