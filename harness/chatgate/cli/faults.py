import os
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import ProcessPoolExecutor
from fnmatch import fnmatchcase
from functools import partial
from multiprocessing import get_context
from random import Random
from typing import NamedTuple

import click

from chatgate.contract.errors import InputError
from chatgate.engine.fault_trial import try_fault, try_field
from chatgate.faults.catalogue import faults
from chatgate.faults.fields import field_names, gates_for, why_free


class _Trial(NamedTuple):
    name: str
    judge: str
    """The requirement that must catch it, or for a field the word `any`."""
    run: Callable[[], tuple[bool, str]]


@click.command(context_settings={"show_default": True})
@click.argument("patterns", nargs=-1, metavar="[NAME|REQUIREMENT]...")
@click.option(
    "--fields", is_flag=True, help="In place of the catalogue, drop and bend each field of a reply."
)
@click.option(
    "--share",
    default=1.0,
    type=click.FloatRange(0, 1, min_open=True),
    help="Run this part, drawn by the seed.",
)
@click.option("--list", "list_only", is_flag=True, help="Name the faults, and run nothing.")
@click.option("--seed", default=0, help="Seed of the share. The scenarios keep the gate's default seed.")
@click.option("-n", "workers", type=click.IntRange(1), default=os.cpu_count(), help="Worker processes.")
def command(
    patterns: tuple[str, ...], fields: bool, share: float, list_only: bool, seed: int, workers: int
) -> None:
    """Run broken targets, and show which requirement caught each. Exits 1 if one survives.

    Arguments pick faults by name or by requirement, and may hold `*`.
    """
    trials = [trial for trial in _trials(fields) if _matches(trial, patterns or ("*",))]
    if not trials:
        raise InputError("no fault matches", hint="`chatgate faults --list` names them")
    drawn = sorted(Random(seed).sample(range(len(trials)), max(1, round(share * len(trials)))))
    trials = [trials[place] for place in drawn]
    if list_only:
        click.echo("\n".join(f"{trial.judge:32} {trial.name}" for trial in trials))
        return
    survivors = 0
    with ProcessPoolExecutor(workers, get_context("spawn")) as pool:
        for trial, outcome in [(trial, pool.submit(trial.run)) for trial in trials]:
            caught, story = outcome.result()
            survivors += not caught
            line = f"{'caught' if caught else 'SURVIVED':9}{trial.judge:32} {trial.name}"
            click.secho(line if caught else f"{line} ({story})", fg=None if caught else "red")
    click.echo(f"{len(trials) - survivors} of {len(trials)} faults caught.")
    raise SystemExit(1 if survivors else 0)


def _trials(fields: bool) -> Iterator[_Trial]:
    if fields:
        judged = (name for name in field_names() if not why_free(name))
        return (_Trial(name, "any", partial(try_field, name, gates_for(name))) for name in judged)
    return (_Trial(name, fault.breaks, partial(try_fault, name)) for name, fault in faults().items())


def _matches(trial: _Trial, patterns: Iterable[str]) -> bool:
    return any(fnmatchcase(name, pattern) for pattern in patterns for name in (trial.name, trial.judge))
