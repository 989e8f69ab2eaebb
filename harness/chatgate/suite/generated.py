"""Runs a check on seeded Hypothesis scenarios, and shrinks each failure to a smallest scenario."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from functools import cache, partial
from math import inf
from unittest.mock import patch

import hypothesis
import msgspec
from hypothesis.internal.conjecture import providers
from hypothesis.internal.constants_ast import Constants

from chatgate.contract import jsonio
from chatgate.gate.results import GENERATED, Result
from chatgate.scenario.case import Case, Stream, Wire
from chatgate.scenario.expected import case_of
from chatgate.scenario.model import Scenario, to_yaml
from chatgate.scenario.strategies import LONG_TEXTS, scenarios
from chatgate.suite.context import Context
from chatgate.suite.judge import Judge

Check = Callable[[Judge, Stream], None]

_MAX_SHRINK_TRIES = 300


class CheckFailedError(Exception):
    """Tells Hypothesis that an example fails."""


def hypothesis_settings(examples: int, *, shrinks: bool) -> hypothesis.settings:
    """Every setting that a user's profile or a CI variable could change is fixed here."""
    return hypothesis.settings(
        max_examples=examples,
        stateful_step_count=12,
        phases=[hypothesis.Phase.generate, *([hypothesis.Phase.shrink] if shrinks else [])],
        database=None,
        deadline=None,
        derandomize=False,
        report_multiple_bugs=False,
        suppress_health_check=list(hypothesis.HealthCheck),
        verbosity=hypothesis.Verbosity.quiet,
    )


@contextmanager
def seed_alone_decides() -> Iterator[None]:
    """Hypothesis also draws constants from whatever modules are loaded, and has no setting against it."""
    with patch.object(providers, "_get_local_constants", Constants, create=True):
        yield


@cache
def generated_cases(seed: int, examples: int) -> list[tuple[Scenario, Case]]:
    drawn: dict[int, Scenario] = {}
    for number in range(examples):
        _visit_scenario(seed, number, partial(drawn.__setitem__, number))
    return [(scenario, case_of(GENERATED, scenario)) for scenario in (*drawn.values(), LONG_TEXTS)]


def check_generated(run: Context, judge: Judge, wire: Wire, check: Check, *, every: int = 1) -> None:
    """Every scenario is judged, so that one failing requirement hides no other."""
    first_failure: dict[str, int] = {}
    cases = generated_cases(run.seed, run.examples)
    # The shortest failure is the quickest to shrink. The long texts stay last, since they cannot shrink.
    sizes = [inf if scenario is LONG_TEXTS else len(case.wires[wire]) for scenario, case in cases]
    for number in sorted(range(0, len(cases), every), key=sizes.__getitem__):
        trial = Judge(judge.requirement_ids)
        check(trial, cases[number][1].stream(wire))
        for requirement in filter(trial.failed, judge.requirement_ids):
            first_failure.setdefault(requirement, number)
        judge.absorb(trial)
    for requirement, number in first_failure.items():
        result, (scenario, _) = judge.result(requirement), cases[number]
        can_shrink = run.shrinks and scenario is not LONG_TEXTS
        if can_shrink and (shrunk := _shrink(run.seed, number, judge, wire, check, requirement)):
            scenario, smallest = shrunk
            result.message, result.differences = smallest.message, smallest.differences
        result.scenario = to_yaml(scenario)


def _shrink(
    seed: int, number: int, judge: Judge, wire: Wire, check: Check, requirement: str
) -> tuple[Scenario, Result] | None:
    """The same seed leads to a failure again, and Hypothesis shrinks from there."""
    tried: dict[bytes, Result | None] = {}
    smallest: list[tuple[Scenario, Result]] = []

    def fails(scenario: Scenario) -> None:
        key = jsonio.dumps(msgspec.to_builtins(scenario))
        if key not in tried and len(tried) < _MAX_SHRINK_TRIES:
            trial = Judge(judge.requirement_ids, focus=requirement)
            check(trial, case_of(GENERATED, scenario).stream(wire))
            tried[key] = trial.result(requirement) if trial.failed(requirement) else None
        if result := tried.get(key):
            smallest[:] = [(scenario, result)]
            raise CheckFailedError

    with suppress(CheckFailedError):
        _visit_scenario(seed, number, fails, shrinks=True)
    return smallest[0] if smallest else None


def _visit_scenario(
    seed: int, number: int, visit: Callable[[Scenario], None], *, shrinks: bool = False
) -> None:
    """Visits the simplest scenario, and then the one of this number.

    Each has its own run: a long run is mostly variants of a few scenarios, and misses whole kinds of step.
    """

    @hypothesis.seed(f"{seed}/{number}")
    @hypothesis_settings(2, shrinks=shrinks)
    @hypothesis.given(scenarios())
    def test(scenario: Scenario) -> None:
        visit(scenario)

    with seed_alone_decides():
        test()
