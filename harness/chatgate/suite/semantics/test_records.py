"""The parent chain of stored records."""

import pytest

from chatgate.contract.jsonio import Json
from chatgate.scenario.case import Wire
from chatgate.suite.chat import takes, texts
from chatgate.suite.judge import Judge, decides
from chatgate.targets.target import Target

pytestmark = pytest.mark.parametrize("wire", ["records"])


def record(uuid: str, parent: str | None, role: str = "user") -> Json:
    """A record whose text is its uuid."""
    head = {
        "uuid": uuid,
        "parentUuid": parent,
        "sessionId": "session-1",
        "timestamp": "2024-01-01T00:00:00.000Z",
    }
    return head | {
        "type": role,
        "message": {"role": "user" if role == "user" else "model", "parts": [{"text": uuid}]},
    }


def shown(model: Json, records: list[Json]) -> list[str]:
    """A target may add a note of its own about a gap, so only the records' texts count."""
    return [text for text in texts(model) if any(one["uuid"] in text for one in records)]


@decides("SEM-RECORD-CHAIN")
def test_branches(judge: Judge, target: Target, wire: Wire) -> None:
    takes(judge, target, wire)
    records = [
        record("<ask>", None),
        record("<old>", "<ask>", "assistant"),
        record("<new>", "<ask>", "assistant"),
    ]
    latest = target.call("project", source=wire, messages=records)
    judge.equal("SEM-RECORD-CHAIN", ["<ask>", "<new>"], texts(latest), "the chain of the last record")
    judge.that("SEM-RECORD-CHAIN", latest["complete"], "another branch is no gap in this one")
    named = target.call("project", source=wire, messages=records, leafUuid="<old>")
    judge.equal("SEM-RECORD-CHAIN", ["<ask>", "<old>"], texts(named), "the chain of a named leaf")


@decides("SEM-RECORD-GAP")
@pytest.mark.parametrize("damage", ["missing-record", "cycle"])
def test_broken_chain(judge: Judge, target: Target, wire: Wire, damage: str) -> None:
    takes(judge, target, wire)
    parent = "<lost>" if damage == "missing-record" else "<last>"
    records = [record("<first>", None), record("<third>", parent), record("<last>", "<third>", "assistant")]
    model = target.call("project", source=wire, messages=records)
    judge.equal(
        "SEM-RECORD-GAP", ["<third>", "<last>"], shown(model, records), "a broken chain ends at the break"
    )
    judge.that("SEM-RECORD-GAP", not model["complete"], "a broken chain is marked complete")


@decides("SEM-RECORD-UNREACHABLE")
def test_rewind_to_nothing(judge: Judge, target: Target, wire: Wire) -> None:
    takes(judge, target, wire)
    rewind = record("<rewind>", None) | {
        "type": "system",
        "subtype": "rewind",
        "message": {"role": "user", "parts": []},
    }
    records = [
        record("<ask>", None),
        record("<answer>", "<ask>", "assistant"),
        rewind,
        record("<again>", "<rewind>"),
    ]
    model = target.call("project", source=wire, messages=records)
    judge.equal("SEM-RECORD-UNREACHABLE", ["<again>"], shown(model, records), "the chain of the last record")
    judge.that(
        "SEM-RECORD-UNREACHABLE",
        model["diagnostics"],
        "history that the chain cannot reach is gone unreported",
    )
