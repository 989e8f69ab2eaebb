"""Seeded random stories: the state machine, and kills at random moments."""

import time
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace

import hypothesis
import pytest
from hypothesis.errors import Flaky
from hypothesis.stateful import run_state_machine_as_test

from chatgate.suite.artifacts.model import Machine, Model
from chatgate.suite.artifacts.product import BreachError, Product
from chatgate.suite.artifacts.soak import Soak
from chatgate.suite.context import Context
from chatgate.suite.generated import hypothesis_settings, seed_alone_decides
from chatgate.suite.judge import Judge, decides

LAWS = {
    "ART-MODEL-FACE": Model.faces_never_change,
    "ART-MODEL-CLICK": Model.clicks_open_the_latest,
    "ART-MODEL-GC": Model.gc_spares_what_is_referenced,
}
# A story or a kill costs far more than a transcript does, so each gets a share of --examples.
EXAMPLES_PER_STORY = 5
EXAMPLES_PER_KILL = 10
SHRINK_S = 15


class _ShrunkEnough(BaseException):
    """Not an Exception, so that Hypothesis lets it through."""


@pytest.mark.parametrize(
    "law", [pytest.param(law, id=law.__name__, marks=decides(id)) for id, law in LAWS.items()]
)
def test_model(run: Context, product: Product, law: Callable[[Model], None]) -> None:
    judge, trials, first_failure = product.judge, list[Judge](), list[float]()
    (requirement,) = judge.requirement_ids

    def begin_story() -> Machine:
        if trials and trials[-1].failed(requirement):
            first_failure.append(time.monotonic())
        if first_failure and time.monotonic() > first_failure[0] + SHRINK_S:
            raise _ShrunkEnough
        trials.append(Judge(judge.requirement_ids))
        return Machine(replace(product, judge=trials[-1]), law)

    settings = hypothesis_settings(run.examples // EXAMPLES_PER_STORY + 1, shrinks=run.shrinks)
    with seed_alone_decides(), suppress(BreachError, _ShrunkEnough):
        try:
            run_state_machine_as_test(hypothesis.seed(run.seed)(begin_story), settings=settings)  # type: ignore[no-untyped-call]
        except Flaky:  # A breach that does not come again is a breach all the same.
            if not any(trial.failed(requirement) for trial in trials):
                raise
    # The first failure that is absorbed stands, and the shortest story tells it best.
    for trial in sorted(trials, key=lambda trial: len(trial.result(requirement).message)):
        judge.absorb(trial)


@decides("ART-CRASH-RANDOM")
def test_kills_at_random_moments(run: Context, product: Product) -> None:
    Soak(product, run.seed).run(kills=max(1, run.examples // EXAMPLES_PER_KILL))
