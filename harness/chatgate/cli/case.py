import json
import re
import shlex
from difflib import unified_diff
from pathlib import Path
from tempfile import TemporaryDirectory

import click
from click.core import ParameterSource

from chatgate.cli.record import record
from chatgate.contract import data
from chatgate.contract.authored import did_you_mean
from chatgate.contract.errors import InputError
from chatgate.engine.settings import Settings
from chatgate.gate.results import GENERATED
from chatgate.scenario.authoring import create_case, outdated_files, refresh_editor_schema, update_case
from chatgate.scenario.folders import ARTIFACT_CASES, SCENARIO, case_folders, load_case

_CASES = click.option(
    "--cases",
    type=click.Path(path_type=Path),
    default=lambda: Settings.for_project(Path.cwd(), {}).cases or Path("cases"),
    metavar="DIR",
    help="The folder of cases.  [default: that of [tool.chatgate], or cases]",
)
_TEMPLATE = """\
# Tell the conversation. Its wire files and expected files follow from it: after each edit, run
# `chatgate case update {name}`.
about: One line on what this case shows
turns:
  - prompt: What is in notes.txt?
    # A step is one of: say, think, tool, parallel, finish, plan, shell, userShell, notice, unknown.
    steps:
      - think: I should read it.
      - tool: read_file
        args: {file_path: notes.txt}
        # permission: approved  # or pending, rejected, cancelled, expired
        # status: failed  # or cancelled, pending, background
        result: Buy milk
      - say: ["It says: ", "buy milk."]  # A list is the chunks that the text streams in.
    # end: cancelled  # or error; or open, if the last turn is still streaming
# By default all text must reach the export. For a chat that holds what must not leave:
# export:
#   present: [Buy milk]
#   absent: [the-secret]
"""
_MAX_DIFF_LINES = 40
_MAX_DIFF_WIDTH = 300


@click.group()
def command() -> None:
    """Create, check, update and record cases."""


command.add_command(_CASES(record))


@command.command()
@click.argument("name")
@_CASES
@click.option(
    "--from-failure", metavar="ID", help="Take the smallest scenario that this requirement failed on."
)
@click.option(
    "--report",
    type=click.Path(path_type=Path),
    metavar="FILE",
    help="The report of that failure.  [default: the last run's]",
)
def new(name: str, cases: Path, from_failure: str | None, report: Path | None) -> None:
    """Write a scenario to edit, and the case that follows from it."""
    folder = free_folder(name, cases)
    if report and not from_failure:
        raise click.UsageError("--report goes with --from-failure")
    scenario = (
        _failing_scenario(from_failure.upper(), report) if from_failure else _TEMPLATE.replace("{name}", name)
    )
    create_case(folder, scenario)
    given = click.get_current_context().get_parameter_source("cases") != ParameterSource.DEFAULT
    update = shlex.join(["chatgate", "case", "update", name, *(["--cases", str(cases)] if given else [])])
    click.echo(f"Wrote {folder}. After each edit of its {SCENARIO}, run `{update}`.", err=True)


@command.command()
@click.argument("names", nargs=-1)
@_CASES
def update(names: tuple[str, ...], cases: Path) -> None:
    """Write the generated files and hashes of these cases, or of all, and show what changed."""
    changed = False
    for folder in _folders(names, cases):
        for name, (old, new) in update_case(folder).items():
            changed = True
            click.secho(f"wrote {folder / name}", bold=True)
            # The wires and hashes follow from the scenario. What is expected of them is what to review.
            if old and name.startswith("expected-"):
                _show_change(old, new)
    refresh_editor_schema(cases)
    if not changed:
        click.echo("Nothing to write: all is up to date.", err=True)


@command.command()
@click.argument("names", nargs=-1)
@_CASES
def check(names: tuple[str, ...], cases: Path) -> None:
    """Check that these cases, or all, are well-formed and up to date.

    Cases that are named are also run on the reference, which must do what they expect.
    """
    folders, problems = _folders(names, cases), []
    for folder in folders:
        try:
            _check_files(folder)
        except InputError as error:
            problems.append(str(error))
    if problems:
        raise InputError("\n".join(problems))
    if names:
        _run_on_the_reference(names, folders[0] if len(folders) == 1 else cases)
    else:
        click.echo(f"Every case is well-formed and up to date ({len(folders)} in all).")


def free_folder(name: str, cases: Path) -> Path:
    if len(name) > 100 or not re.fullmatch(r"[a-z0-9]+(-[a-z0-9]+)*", name):
        hint = "use lower-case words with hyphens, as in late-result"
        raise InputError(f"{name!r} is no name for a case", hint=hint)
    if (cases / name).exists():
        raise InputError("this case exists already", path=cases / name)
    if name in (ARTIFACT_CASES, GENERATED) or (data.CASES / name).exists():
        raise InputError(f"the name {name!r} is taken by the built-in cases", hint="choose another")
    return cases / name


def _failing_scenario(requirement: str, path: Path | None) -> str:
    from chatgate.gate.blockers import smallest_failure
    from chatgate.gate.stored import load_report

    path = path or Settings.for_project(Path.cwd(), {}).out
    report = load_report(path)
    if not (failure := smallest_failure(report.failures().get(requirement, ()))):
        have = dict.fromkeys(result.requirement for result in report.results if result.scenario)
        hint = did_you_mean(requirement, have) if have else "no generated scenario failed in that run"
        raise InputError(f"it has no failing scenario for {requirement}", hint=hint, path=path)
    about = json.dumps(f"{report.target} failed {requirement} on this", ensure_ascii=False)
    return f"about: {about}\n" + re.sub(r"\Aabout: .*\n(?:  .*\n)*", "", failure.scenario)


def _show_change(old: bytes, new: bytes) -> None:
    before, after = (content.decode(errors="replace").split("\n") for content in (old, new))
    lines = [line for line in unified_diff(before, after, n=0) if not line.startswith(("@@", "---", "+++"))]
    for line in lines[:_MAX_DIFF_LINES]:
        shown = line if len(line) <= _MAX_DIFF_WIDTH else f"{line[:_MAX_DIFF_WIDTH]}…"
        click.secho(f"  {shown}", fg="red" if line.startswith("-") else "green")
    if len(lines) > _MAX_DIFF_LINES:
        click.echo(f"  … and {len(lines) - _MAX_DIFF_LINES} more lines")


def _check_files(folder: Path) -> None:
    outdated = outdated_files(folder)
    load_case(folder)
    if outdated:
        raise InputError(
            f"out of date: {', '.join(outdated)}", hint="run `chatgate case update`", path=folder
        )


def _run_on_the_reference(names: tuple[str, ...], cases: Path) -> None:
    from chatgate.engine.standalone import run_gate
    from chatgate.gate.formats.plain import blocker_lines

    with TemporaryDirectory(prefix="chatgate-") as out:
        report = run_gate(Settings(contract="transcript", cases=cases, only=names, out=Path(out)))
    if report.exit_status:
        click.echo("\n".join(blocker_lines(report)))
        click.secho("The reference was not shown to do what is expected of it.", fg="red")
        raise SystemExit(1)
    passed = report.counts["pass"]
    click.secho(
        f"{', '.join(names)}: up to date, and the reference passes {passed} requirements.", fg="green"
    )


def _folders(names: tuple[str, ...], cases: Path) -> list[Path]:
    folders = {folder.name: folder for folder in case_folders(cases)}
    if unknown := [name for name in names if name not in folders]:
        raise InputError(
            f"there is no case {unknown[0]!r}", hint=did_you_mean(unknown[0], folders), path=cases
        )
    return [folders[name] for name in names or folders]
