import shlex
import sys
from pathlib import Path

import click

from chatgate.contract.errors import TargetError
from chatgate.engine.settings import Settings


@click.group()
def command() -> None:
    """Check an adapter, or serve a built-in target over the adapter protocol."""


@command.command()
def reference() -> None:
    """Serve the reference on standard input and output, one JSON object a line."""
    from chatgate.targets.reference import ReferenceChannel
    from chatgate.targets.serve import serve

    serve(ReferenceChannel(), sys.stdin.buffer, sys.stdout.buffer)


@command.command()
@click.argument("adapter", metavar="[CMD]", required=False)
@click.option("--timeout", default=20.0, show_default=True, type=click.FloatRange(0.1), metavar="SECONDS")
def check(adapter: str | None, timeout: float) -> None:
    """Start an adapter, check its handshake, and say what a run would find missing.

    CMD is one quoted command. Without it, the adapter in [tool.chatgate] of pyproject.toml is taken.
    """
    from chatgate.engine.channels import open_channel
    from chatgate.engine.handshake import describe_handshake, misspellings
    from chatgate.gate.evidence import safe_message
    from chatgate.targets.target import Target

    adapter = adapter or Settings.for_project(Path.cwd(), {}).adapter
    if not adapter:
        raise click.UsageError('name the adapter, as in: chatgate adapter check "node adapter.mjs"')
    target = Target(open_channel(Settings(adapter=adapter, timeout=timeout)))
    try:
        lines, problems = describe_handshake(target.handshake), misspellings(target.handshake)
    except TargetError as error:
        lines, problems = [], [str(error)]
    finally:
        target.close()
    for line in lines:
        click.echo(safe_message(line))
    for problem in problems:
        click.secho(safe_message(problem), fg="red")
    if problems:
        raise SystemExit(1)
    click.secho(f"The handshake is good. Next: chatgate run --adapter {shlex.quote(adapter)}", fg="green")
