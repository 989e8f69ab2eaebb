"""Identity in a long chat: past any window of remembered events, and after many pages and reconnects."""

from collections.abc import Iterable, Iterator
from itertools import pairwise

import pytest

from chatgate.gate.results import GENERATED
from chatgate.scenario.case import Wire
from chatgate.suite.chat import need_renderer, stream_of, takes
from chatgate.suite.identity.matrix import OPERATIONS, Matrix
from chatgate.suite.identity.views import ACTIONS, ITEMS
from chatgate.suite.judge import Judge, decides
from chatgate.suite.outsized import long_chat
from chatgate.suite.truth import judge_references
from chatgate.targets.target import Target

_PAGES = 20


class _LastCutOnly(Matrix):
    def cuts(self, candidates: Iterable[int] | None = None) -> Iterator[int]:
        return iter(list(super().cuts(candidates))[-1:])


def _many_pages(matrix: Matrix) -> None:
    ends = [matrix.size * page // _PAGES for page in range(_PAGES + 1)]
    newest, *older = reversed([matrix.messages[start:end] for start, end in pairwise(ends)])
    chat = matrix.chat_with(newest)
    for page in older:
        chat.deliver(page, "prepend")
    matrix.holds_whole(chat, f"history comes in {_PAGES} pages")


def _many_reconnects(matrix: Matrix) -> None:
    """Each starts again a whole page before the place where the link dropped."""
    ends = [*matrix.replay_cuts[: -1 : len(matrix.replay_cuts) // _PAGES], matrix.size]
    chat = matrix.chat_with(matrix.messages[: ends[1]])
    for start, end in zip(ends, ends[2:], strict=False):
        chat.reconnect()
        chat.deliver(matrix.messages[start:end], "append" if matrix.is_daemon else "replay")
    matrix.holds_whole(chat, f"{len(ends) - 2} reconnects")


_OPERATIONS = {"ID-PREPEND": _many_pages, "ID-RECONNECT": _many_reconnects} | {
    name: OPERATIONS[name] for name in ("ID-FULL-REPLAY", "ID-LIVE-HISTORY", "ID-SCOPE")
}


@decides(*_OPERATIONS, "ID-REFERENCES", ITEMS, ACTIONS)
@pytest.mark.parametrize("wire", ["daemon", "acp"])
@pytest.mark.parametrize("case", [GENERATED])
def test_long_chat(judge: Judge, target: Target, case: str, wire: Wire) -> None:
    takes(judge, target, wire)
    with judge.part(ITEMS, ACTIONS):
        need_renderer(target)
    matrix = _LastCutOnly(target, judge, stream_of(wire, *long_chat()))
    judge_references(judge, "ID-REFERENCES", matrix.whole)
    if ids := [item["renderedItemId"] for item in matrix.whole.get("items", ())]:
        judge.that(ITEMS, len(set(ids)) == len(ids), "two items of a long chat share one id")
    for matrix.requirement, operation in _OPERATIONS.items():
        operation(matrix)
