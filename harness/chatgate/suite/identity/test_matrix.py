"""The identity matrix, on every case and on generated scenarios."""

from functools import partial

import pytest

from chatgate.gate.results import GENERATED
from chatgate.scenario.case import LIVE_WIRES, Stream, Wire
from chatgate.suite.chat import takes
from chatgate.suite.context import Context
from chatgate.suite.generated import check_generated
from chatgate.suite.identity.matrix import OPERATIONS, run_matrix
from chatgate.suite.identity.views import ACTIONS, ITEMS
from chatgate.suite.judge import Judge, decides
from chatgate.targets.target import Target

MATRIX = (*OPERATIONS, ITEMS, ACTIONS)


@decides(*MATRIX)
@pytest.mark.only_streams(where=lambda stream: stream.wire in LIVE_WIRES and stream.has_identity)
def test_matrix(judge: Judge, target: Target, stream: Stream) -> None:
    if takes(judge, target, stream.wire):
        run_matrix(target, judge, stream)


@decides(*MATRIX)
@pytest.mark.parametrize("wire", LIVE_WIRES)
@pytest.mark.parametrize("case", [GENERATED])
def test_generated_matrix(run: Context, judge: Judge, target: Target, case: str, wire: Wire) -> None:
    """The matrix is quadratic in a stream's length, so it takes a share of the scenarios."""
    if takes(judge, target, wire):
        check_generated(run, judge, wire, partial(run_matrix, target), every=4)
