"""The `chatgate` command. Each subcommand is a module that is imported only when it runs."""

from importlib import import_module
from typing import Any

import click

from chatgate import __version__
from chatgate.contract.errors import InputError

_COMMANDS = {
    "run": "Run the gate on a target and write the report.",
    "project": "Print the transcript model of a recording.",
    "export": "Write a chat as a page or a document that is safe to share.",
    "audit": "Judge exports and recordings that some product wrote.",
    "case": "Create, check and update cases.",
    "report": "Compare two runs, or join the shards of one.",
    "faults": "Show that each requirement catches a broken target.",
    "explain": "Describe a requirement, or list them all.",
    "artifacts": "Run the reference artifact service, and read snapshots from it.",
    "adapter": "Check an adapter's handshake, or serve the reference as one.",
}


class _CouldNotRun(click.ClickException):
    exit_code = 2


class _LazyGroup(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(_COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in _COMMANDS:
            return None
        command: click.Command = import_module(f"{__name__}.{cmd_name}").command
        return command

    def format_commands(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        with formatter.section("Commands"):
            formatter.write_dl(list(_COMMANDS.items()))

    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except InputError as error:
            raise _CouldNotRun(str(error)) from error


@click.group(cls=_LazyGroup, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(__version__, prog_name="chatgate")
def main() -> None:
    """A conformance harness for AI chat products.

    Exit status: 0 passed or done, 1 judged and failed, 2 could not run.
    """
