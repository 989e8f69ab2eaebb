"""The reference and the real @qwen-code/sdk, on the same generated scenarios."""

from collections.abc import Callable
from typing import NamedTuple

import pytest

from chatgate.contract import jsonio
from chatgate.scenario.beats import play
from chatgate.suite.chat import project
from chatgate.suite.generated import generated_cases
from chatgate.suite.truth import state_of
from chatgate.targets.process import ProcessChannel
from chatgate.targets.qwen_sdk import adapter_command
from chatgate.targets.reference import ReferenceChannel
from chatgate.targets.target import Target

WIRES = ("daemon", "acp", "acp-history", "records")


class Difference(NamedTuple):
    reason: str
    explains: Callable


def states(wire, ours, theirs):
    return (
        (ours["status"], theirs["status"]) if ours | {"status": None} == theirs | {"status": None} else None
    )


DELIBERATE = [
    Difference(
        "A call with no result fails when its turn is over. The SDK's reducer leaves it pending.",
        lambda wire, *pair: wire != "records" and states(wire, *pair) == ("failed", "pending"),
    ),
    Difference(
        "A cancelled call stays cancelled in stored records. The SDK shows it as failed.",
        lambda wire, *pair: wire == "records" and states(wire, *pair) == ("cancelled", "failed"),
    ),
    Difference(
        "Cancelling a turn settles that turn's own calls. The SDK cancels every call in flight.",
        lambda wire, *pair: states(wire, *pair) in (("pending", "cancelled"), ("failed", "cancelled")),
    ),
    Difference(
        "Text is never cut. The SDK cuts at 100,000 characters, with no mark if a chunk ends just there.",
        lambda wire, ours, theirs: (
            len(ours["text"] or "") > 100_000 and ours["text"].startswith(theirs["text"][:99_000])
        ),
    ),
]
# Two more change the number of blocks, so that the lists cannot be paired.
REUSED_ID = (
    "An id that a later turn reuses is a second call. On streams the SDK merges the two; "
    "in records it fails the second, and shows its result as a third."
)
SPLIT_SEGMENT = "A segment is one block. The SDK splits a subagent's text when another asks for a permission."


def reuses_an_id(scenario):
    ids = [beat.id for beat in play(scenario) if beat.what == "announce"]
    return len(set(ids)) < len(ids)


def splits_a_segment(model):
    segments = [
        block["segmentId"] for block in model["blocks"] if "parentToolCallId" in block and "text" in block
    ]
    return len(set(segments)) < len(segments)


def gist(model):
    """Kinds, texts, tool states and parents. The wording of a notice is each side's own."""
    places = {block["id"]: place for place, block in enumerate(model["blocks"])}
    return [
        {
            "kind": block["kind"],
            "text": None if block["kind"] == "status" else block.get("text") and jsonio.mend(block["text"]),
            "status": state_of(block),
            "lane": block.get("parentToolCallId"),
            "parent": places.get(block.get("parentBlockId")) if block["kind"] == "tool" else None,
        }
        for block in model["blocks"]
    ]


@pytest.fixture(scope="module")
def sdk():
    target = Target(ProcessChannel(adapter_command(), 60))
    yield target
    target.close()


def test_only_the_deliberate_differences_remain(sdk):
    reference, used, compared = Target(ReferenceChannel()), set(), 0
    for scenario, case in generated_cases(seed=1, examples=300):
        for wire in WIRES:
            models = [project(target, case.stream(wire)) for target in (reference, sdk)]
            ours, theirs = map(gist, models)
            if len(theirs) != len(ours) and reuses_an_id(scenario):
                used.add(REUSED_ID)
                continue
            if splits_a_segment(models[1]):
                used.add(SPLIT_SEGMENT)
                continue
            assert [block["kind"] for block in ours] == [block["kind"] for block in theirs], (wire, scenario)
            for pair in zip(ours, theirs, strict=True):
                compared += 1
                if pair[0] != pair[1]:
                    reasons = {one.reason for one in DELIBERATE if one.explains(wire, *pair)}
                    assert reasons, (wire, pair, scenario)
                    used |= reasons
    assert compared > 3000
    assert used == {REUSED_ID, SPLIT_SEGMENT, *(one.reason for one in DELIBERATE)}, (
        "a listed difference no longer exists"
    )
