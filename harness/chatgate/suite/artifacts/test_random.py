"""Seeded random stories: the state machine, and kills at random moments."""

import time
from contextlib import suppress
from dataclasses import replace

import hypothesis
from hypothesis.errors import Flaky
from hypothesis.stateful import run_state_machine_as_test

from chatgate.suite.artifacts.model import LAWS, Machine
from chatgate.suite.artifacts.product import BreachError, Product
from chatgate.suite.artifacts.soak import Soak
from chatgate.suite.context import Context
from chatgate.suite.generated import hypothesis_settings, seed_alone_decides
from chatgate.suite.judge import Judge, decides

# A story or a kill costs far more than a transcript does, so each gets a share of --examples.
EXAMPLES_PER_STORY = 3
EXAMPLES_PER_KILL = 8
STEPS_PER_STORY = 20
SHRINK_S = 15


class _ShrunkEnough(BaseException):
    """Not an Exception, so that Hypothesis lets it through."""


@decides(*LAWS)
def test_model(run: Context, product: Product) -> None:
    trials: list[Judge] = []
    failed_at: list[float] = []

    def begin_story() -> Machine:
        if trials and any(map(trials[-1].failed, LAWS)):
            failed_at.append(time.monotonic())
        if failed_at and time.monotonic() > failed_at[0] + SHRINK_S:
            raise _ShrunkEnough
        trials.append(Judge(LAWS))
        return Machine(replace(product, judge=trials[-1]))

    shared = hypothesis_settings(run.examples // EXAMPLES_PER_STORY + 1, shrinks=run.shrinks)
    settings = hypothesis.settings(shared, stateful_step_count=STEPS_PER_STORY)
    with seed_alone_decides(), suppress(BreachError, _ShrunkEnough):
        try:
            run_state_machine_as_test(hypothesis.seed(run.seed)(begin_story), settings=settings)  # type: ignore[arg-type]
        except Flaky:  # A breach that does not come again is a breach all the same.
            if not failed_at:
                raise
    # The first failure that is absorbed stands, and the shortest story tells it best.
    for trial in sorted(trials, key=lambda trial: max(len(trial.result(law).message) for law in LAWS)):
        product.judge.absorb(trial)


@decides("ART-CRASH-RANDOM")
def test_kills_at_random_moments(run: Context, product: Product) -> None:
    tally = Soak(product, run.seed).run(kills=max(1, run.examples // EXAMPLES_PER_KILL))
    # How many snapshots were ready at a kill is a matter of timing, and equal runs give equal reports.
    product.judge.result("ART-CRASH-RANDOM").judged = tally.kills
