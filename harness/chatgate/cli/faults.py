import os
from concurrent.futures import ProcessPoolExecutor
from fnmatch import fnmatchcase
from itertools import repeat
from multiprocessing import get_context

import click

from chatgate.contract.errors import InputError
from chatgate.engine.fault_trial import try_fault
from chatgate.faults.catalogue import faults


@click.command()
@click.argument("patterns", nargs=-1, metavar="[NAME|REQUIREMENT]...")
@click.option("--list", "list_only", is_flag=True, help="Name the faults, and run nothing.")
@click.option("--seed", default=0, show_default=True, help="Seed of the generated scenarios.")
@click.option("-n", "workers", type=click.IntRange(1), default=os.cpu_count(), help="Worker processes.")
def command(patterns: tuple[str, ...], list_only: bool, seed: int, workers: int) -> None:
    """Run broken targets, and show which requirement caught each. Exits 1 if one survives.

    Arguments pick faults by name or by requirement, and may hold `*`.
    """
    chosen = [
        fault
        for fault in faults().values()
        if any(
            fnmatchcase(name, pattern)
            for pattern in patterns or ("*",)
            for name in (fault.name, fault.breaks)
        )
    ]
    if not chosen:
        raise InputError("no fault matches", hint="`chatgate faults --list` names them")
    if list_only:
        click.echo("\n".join(f"{fault.breaks:32} {fault.name}" for fault in chosen))
        return
    survivors = 0
    with ProcessPoolExecutor(workers, get_context("spawn")) as pool:
        trials = pool.map(try_fault, [fault.name for fault in chosen], repeat(seed))
        for fault, (caught, story) in zip(chosen, trials, strict=True):
            survivors += not caught
            line = f"{'caught' if caught else 'SURVIVED':9}{fault.breaks:32} {fault.name}"
            click.secho(line if caught else f"{line} ({story})", fg=None if caught else "red")
    click.echo(f"{len(chosen) - survivors} of {len(chosen)} faults caught.")
    raise SystemExit(1 if survivors else 0)
