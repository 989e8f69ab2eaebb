import re
from pathlib import Path

import click

from chatgate.contract.errors import InputError
from chatgate.contract.files import write_whole
from chatgate.scenario.authoring import outdated_files, update_case
from chatgate.scenario.folders import SCENARIO, case_folders, load_case

_CASES = click.option(
    "--cases", type=click.Path(path_type=Path), default=Path("cases"), metavar="DIR", show_default=True
)
_TEMPLATE = """\
about: One line on what this case shows
turns:
  - prompt: What is in notes.txt?
    steps:
      - think: I should read it.
      - tool: read_file
        args: {file_path: notes.txt}
        result: Buy milk
      - say: ["It says: ", "buy milk."]  # a list is the chunks that the text streams in
"""


@click.group()
def command() -> None:
    """Create, check and update cases."""


@command.command()
@click.argument("name")
@_CASES
def new(name: str, cases: Path) -> None:
    """Write a scenario to edit, and the case that follows from it."""
    if not re.fullmatch(r"[a-z0-9]+(-[a-z0-9]+)*", name):
        raise InputError(
            f"{name!r} is no name for a case", hint="use lower-case words with hyphens, as in late-result"
        )
    if (cases / name).exists():
        raise InputError("this case exists already", path=cases / name)
    write_whole(cases / name / SCENARIO, _TEMPLATE.encode())
    update_case(cases / name)
    click.echo(
        f"Wrote {cases / name}. Edit its {SCENARIO}, then run `chatgate case update {name}`.", err=True
    )


@command.command()
@click.argument("names", nargs=-1)
@_CASES
def update(names: tuple[str, ...], cases: Path) -> None:
    """Write the generated files and hashes of these cases, or of all."""
    for folder in _folders(names, cases):
        for name in update_case(folder):
            click.echo(f"wrote {folder / name}")


@command.command()
@click.argument("names", nargs=-1)
@_CASES
def check(names: tuple[str, ...], cases: Path) -> None:
    """Check that these cases, or all, match their hashes and their scenarios."""
    for folder in _folders(names, cases):
        if outdated := outdated_files(folder):
            load_case(folder)
            raise InputError(
                f"out of date: {', '.join(outdated)}", hint="run `chatgate case update`", path=folder
            )
        load_case(folder)


def _folders(names: tuple[str, ...], cases: Path) -> list[Path]:
    folders = {folder.name: folder for folder in case_folders(cases)}
    if unknown := [name for name in names if name not in folders]:
        raise InputError(f"there is no case {unknown[0]!r}", path=cases)
    return [folders[name] for name in names or folders]
