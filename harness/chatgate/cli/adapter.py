import sys

import click

from chatgate.targets.reference import ReferenceChannel
from chatgate.targets.serve import serve


@click.group()
def command() -> None:
    """Serve a built-in target over the adapter protocol."""


@command.command()
def reference() -> None:
    """Serve the reference on standard input and output, one JSON object a line."""
    serve(ReferenceChannel(), sys.stdin.buffer, sys.stdout.buffer)
