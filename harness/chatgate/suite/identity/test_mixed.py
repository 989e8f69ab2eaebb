"""A state machine that mixes the operations of the matrix."""

from contextlib import suppress

import hypothesis
import pytest
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, rule, run_state_machine_as_test

from chatgate.contract.model import Arrival
from chatgate.gate.results import GENERATED
from chatgate.scenario.case import LIVE_WIRES, Wire
from chatgate.scenario.expected import case_of
from chatgate.scenario.model import Scenario, to_yaml
from chatgate.scenario.strategies import scenarios
from chatgate.suite.chat import OTHER_SCOPE, SCOPE, takes
from chatgate.suite.context import Context
from chatgate.suite.generated import CheckFailedError, hypothesis_settings, seed_alone_decides
from chatgate.suite.identity.matrix import Matrix
from chatgate.suite.identity.views import ACTIONS, ITEMS, Lineup, line_up, same_ids, text_is_whole
from chatgate.suite.judge import Judge, decides
from chatgate.targets.target import Target

MIXED = "ID-MIXED"
PLACE = st.integers(0, 63)


class Session(RuleBasedStateMachine):
    """The host holds messages `start` to `end`. Whatever brought them there, it must show just those."""

    def __init__(self, target: Target, wire: Wire, trials: list[Judge]) -> None:
        super().__init__()
        self.target, self.wire, self.trials = target, wire, trials
        self.judge = Judge((MIXED, ITEMS, ACTIONS))
        self.steps: list[str] = []

    @initialize(scenario=scenarios(), place=PLACE)
    def join(self, scenario: Scenario, place: int) -> None:
        self.scenario = scenario
        self.matrix = Matrix(self.target, self.judge, case_of(GENERATED, scenario).stream(self.wire))
        self.matrix.requirement = MIXED
        self.start = self.end = place % self.matrix.size
        self.chat = self.matrix.chat_with([])
        self.append(1)

    @rule(count=st.integers(1, 8))
    def append(self, count: int) -> None:
        self._deliver("append", self.end, min(self.end + count, self.matrix.size))

    @rule(count=st.integers(1, 8))
    def prepend(self, count: int) -> None:
        self._deliver("prepend", max(0, self.start - count), self.start)

    @rule(first=PLACE, last=PLACE)
    def replay(self, first: int, last: int) -> None:
        """A replay overlaps what is held. One that starts before it also reaches its end."""
        starts = [cut for cut in self.matrix.replay_cuts if cut < self.end]
        start = starts[first % len(starts)]
        ends = [
            cut for cut in self.matrix.replay_cuts if cut > start and (start >= self.start or cut >= self.end)
        ]
        self._deliver("replay", start, ends[last % len(ends)])

    @rule()
    def reconnect(self) -> None:
        self.steps.append("reconnect")
        self.chat.reconnect()

    @rule()
    def visit_another_scope(self) -> None:
        """A host may forget a scope that it leaves, so history is replayed on the way back."""
        if self.target.offers("bind"):
            self.steps.append("switch away and back")
            generation = self.chat.generation + 1
            self.chat.bind(OTHER_SCOPE, generation)
            self.chat.deliver(self.matrix.messages[:1], "replay")
            self.chat.bind(SCOPE, generation)
            start = max(cut for cut in self.matrix.replay_cuts if cut <= self.start)
            self._deliver("replay", start, min(cut for cut in self.matrix.replay_cuts if cut >= self.end))

    @invariant()
    def shows_what_it_holds(self) -> None:
        matrix, view, story = self.matrix, self.chat.view(), ", ".join(self.steps)
        text_is_whole(self.judge, MIXED, matrix.stream, matrix.frames[self.start : self.end], view, story)
        if self.start == 0 and self.end == matrix.size:
            matrix.holds_whole(self.chat, story)
        else:
            held = _told_apart(line_up(matrix.stream, view), matrix.baseline)
            same_ids(self.judge, MIXED, held, matrix.baseline, story)
        if self.judge.failed(MIXED):
            self.judge.result(MIXED).scenario = to_yaml(self.scenario)
            raise CheckFailedError

    def teardown(self) -> None:
        self.trials.append(self.judge)

    def _deliver(self, arrival: Arrival, start: int, end: int) -> None:
        if start < end:
            self.steps.append(f"{arrival} messages {start + 1}-{end}")
            self.chat.deliver(self.matrix.messages[start:end], arrival)
            self.start, self.end = min(start, self.start), max(end, self.end)


def _told_apart(held: Lineup, whole: Lineup) -> Lineup:
    """A stretch from the middle shares no end with the whole, so only blocks with no namesake line up."""
    return {key: shown for key, shown in held.items() if (key[0], 2) not in whole}


@decides(MIXED)
@pytest.mark.parametrize("wire", LIVE_WIRES)
@pytest.mark.parametrize("case", [GENERATED])
def test_mixed_operations(run: Context, judge: Judge, target: Target, case: str, wire: Wire) -> None:
    if not takes(judge, target, wire):
        return
    trials: list[Judge] = []
    machine = hypothesis.seed(run.seed)(lambda: Session(target, wire, trials))
    with seed_alone_decides(), suppress(CheckFailedError):
        run_state_machine_as_test(machine, settings=hypothesis_settings(run.examples, shrinks=run.shrinks))  # type: ignore[arg-type]
    # Hypothesis runs the smallest failure last, and the first failure that is absorbed stands.
    for trial in reversed(trials):
        judge.absorb(trial)
