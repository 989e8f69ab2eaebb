"""Where ids come from, and what a target does when its source gives none."""

from collections import Counter
from functools import partial

import pytest

from chatgate.contract.jsonio import Json
from chatgate.contract.model import BLOCK_KINDS, TEXT_KINDS, Block
from chatgate.gate.results import GENERATED
from chatgate.scenario.case import LIVE_WIRES, Stream, Wire
from chatgate.scenario.frames import frame_of
from chatgate.suite.chat import Chat, is_blocking, need_renderer, project, stream_of, takes, texts
from chatgate.suite.context import Context
from chatgate.suite.generated import check_generated
from chatgate.suite.identity.views import content_of, is_fallback, line_up
from chatgate.suite.judge import Judge, decides
from chatgate.suite.truth import judge_references
from chatgate.targets.target import Target

STABLE = ("ID-SAME-CONTENT", "ID-REFERENCES", "ID-PROVENANCE", "ID-NO-FALSE-ALARM")
_PROVENANCE = {"tool": ("toolCallId",), "permission": ("requestId",)} | dict.fromkeys(
    TEXT_KINDS, ("segmentId",)
)
_EVENT_PROVENANCE = ("segmentId", "eventId", "promptId", "sourceRecordIds")


@decides(*STABLE)
@pytest.mark.only_streams(where=lambda stream: stream.wire != "records" and stream.has_identity)
def test_stable_projection(judge: Judge, target: Target, stream: Stream) -> None:
    if takes(judge, target, stream.wire):
        judge_stable_projection(target, judge, stream)


@decides(*STABLE)
@pytest.mark.parametrize("wire", LIVE_WIRES)
@pytest.mark.parametrize("case", [GENERATED])
def test_generated_stable_projection(
    run: Context, judge: Judge, target: Target, case: str, wire: Wire
) -> None:
    if takes(judge, target, wire):
        check_generated(run, judge, wire, partial(judge_stable_projection, target))


def judge_stable_projection(target: Target, judge: Judge, stream: Stream) -> None:
    default, view = project(target, stream), _view_of(target, stream, stream.messages)
    sides = [content_of(line_up(stream, model)) for model in (default, view)]
    judge.equal(
        "ID-SAME-CONTENT", sides[0], sides[1], "the stable projection shows something else than the default"
    )
    judge_references(judge, "ID-REFERENCES", view)
    stamped = {
        frame.unit for frame in map(frame_of, stream.messages) if frame.kind in TEXT_KINDS and frame.text
    }
    named = {block.get("segmentId") for block in view["blocks"] if block["kind"] in TEXT_KINDS}
    judge.that("ID-PROVENANCE", stamped <= named, "a segment's id is on no block")
    for block in (block for block in view["blocks"] if not is_fallback(stream, block)):
        judge.that(
            "ID-PROVENANCE", _has_provenance(block), f"a {block['kind']} block does not name its source"
        )
    asked = {one["data"]["requestId"] for one in stream.messages if one.get("type") == "permission_request"}
    requests = {block.get("requestId") for block in view["blocks"]}
    judge.that("ID-PROVENANCE", asked <= requests, "a permission's request id is on no block")
    # Unknown input may block the gate, for a reason of its own.
    if not stream.expects("unknownInput") and stream.expects("complete"):
        judge.that(
            "ID-NO-FALSE-ALARM",
            not is_blocking(view),
            "a stream with every identity gets a blocking diagnostic",
        )


def _has_provenance(block: Block) -> bool:
    is_echo = block["kind"] == "user" and block.get("eventId") is not None
    fields = _PROVENANCE.get(block["kind"], _EVENT_PROVENANCE)
    return is_echo or any(block.get(name) is not None for name in fields)


@decides("ID-FAIL-CLOSED", "ID-NO-ACTION-WITHOUT-IDENTITY")
@pytest.mark.only_streams(where=lambda stream: not stream.has_identity)
def test_source_without_identity(judge: Judge, target: Target, stream: Stream) -> None:
    """Reduce the stream, drop its first message, reduce it again, and see what moved."""
    if not takes(judge, target, stream.wire):
        return
    whole, tail = (_view_of(target, stream, messages) for messages in (stream.messages, stream.messages[1:]))
    flagged = is_blocking(whole)
    before, after = (line_up(stream, view, from_end=True) for view in (whole, tail))
    moved = {
        one.block["kind"]
        for key, one in after.items()
        if key in before and before[key].block["id"] != one.block["id"]
    }
    frames = list(map(frame_of, stream.messages))
    unnamed = {frame.kind for frame in frames if frame.text and not frame.unit and frame.kind in TEXT_KINDS}
    if flagged:
        # A call and a permission have an identity of their own, so no diagnostic excuses them.
        reused = max(Counter(frame.unit for frame in frames if frame.starts_call).values(), default=0) > 1
        moved &= set() if reused else {"tool", "permission"}
    result = judge.result("ID-FAIL-CLOSED")
    result.identity_comparisons += len(after)
    result.unstable_block_kinds = [kind for kind in BLOCK_KINDS if kind in moved]
    result.missing_native_text_identity = [] if flagged else [kind for kind in TEXT_KINDS if kind in unnamed]
    kinds = ", ".join(result.unstable_block_kinds) or "no kind"
    drift = f"ids move for {kinds} when the first message is dropped"
    judge.that(
        "ID-FAIL-CLOSED", flagged, f"a source with no identity gets no blocking diagnostic, and {drift}"
    )
    judge.that("ID-FAIL-CLOSED", not moved, drift)
    judge.equal(
        "ID-FAIL-CLOSED",
        texts(project(target, stream)),
        texts(whole),
        "text with no identity must stay visible",
    )
    with judge.part("ID-NO-ACTION-WITHOUT-IDENTITY"):
        need_renderer(target)
        stamped = {frame.unit for frame in frames if frame.unit}
        for block, _, targets in before.values():
            if block["kind"] in unnamed and block.get("segmentId") not in stamped:
                offers = targets or _any_action_on(whole, block)
                judge.that(
                    "ID-NO-ACTION-WITHOUT-IDENTITY",
                    not offers,
                    f"a {block['kind']} with no identity has actions",
                )


@decides("ID-STORED-SEGMENT")
@pytest.mark.parametrize("wire", ["records"])
def test_records_keep_their_segment_ids(judge: Judge, target: Target, wire: Wire) -> None:
    takes(judge, target, wire)
    turn = {"prompt": "Hi", "steps": [{"think": "Hm"}, {"say": "One"}, {"say": "Two"}]}
    live = [frame.unit for frame in map(frame_of, stream_of("acp", turn).messages)]
    records = stream_of(wire, turn)
    blocks = project(target, records)["blocks"]
    uuids = [[record["uuid"]] for record in records.messages if "message" in record]
    named = [block.get("sourceRecordIds") for block in blocks]
    judge.equal("ID-STORED-SEGMENT", uuids, named, "stored text does not name its record")
    stored = [block.get("segmentId") for block in blocks]
    judge.equal(
        "ID-STORED-SEGMENT", live, stored, "stored text does not have the segment id that it had live"
    )


@decides("ID-MESSAGE-ID")
@pytest.mark.parametrize("wire", ["acp"])
def test_message_id_is_a_segment_id(judge: Judge, target: Target, wire: Wire) -> None:
    takes(judge, target, wire)
    stream = stream_of(wire, {"prompt": "Hi", "steps": [{"say": ["One", " more"]}, {"say": "Two"}]})
    plain = [{**update, "_meta": {}, "messageId": frame_of(update).unit} for update in stream.messages]
    whole, tail = (_view_of(target, stream, messages) for messages in (plain, plain[2:]))
    judge.equal("ID-MESSAGE-ID", ["Hi", "One more", "Two"], texts(whole), "each messageId is one block")
    ids = [[block["id"] for block in view["blocks"][-2:]] for view in (whole, tail)]
    judge.equal("ID-MESSAGE-ID", ids[0], ids[1], "ids move when the first chunks are dropped")
    judge.that("ID-MESSAGE-ID", not is_blocking(whole), "text with a messageId counts as having no identity")


@decides("ID-EPOCH")
@pytest.mark.parametrize("wire", ["daemon"])
def test_daemon_restart(judge: Judge, target: Target, wire: Wire) -> None:
    takes(judge, target, wire)
    notice = {"notice": "model_switched"}
    first = {
        "prompt": "Before",
        "steps": [notice, {"say": ["a"] * 40}, {"tool": "task", "status": "pending"}],
    }
    stream = stream_of(wire, first, {"prompt": "After", "steps": [notice, {"say": "b"}]})
    cut = next(index for index, event in enumerate(stream.messages) if event["type"] == "turn_complete")
    chat = Chat(target, stream)
    chat.deliver(stream.messages[:cut])
    chat.reconnect()
    chat.epoch += 1
    chat.deliver([event | {"id": number} for number, event in enumerate(stream.messages[cut + 1 :], 1)])
    view = chat.view()
    judge.equal("ID-EPOCH", ["Before", "a" * 40, "After", "b"], texts(view), "events numbered from 1 again")
    statuses = {block["id"] for block in view["blocks"] if block["kind"] == "status"}
    judge.that("ID-EPOCH", len(statuses) >= 2, "two events with one number, in two epochs, make one block")


def _view_of(target: Target, stream: Stream, messages: list[Json]) -> Json:
    chat = Chat(target, stream)
    chat.deliver(messages)
    return chat.view()


def _any_action_on(view: Json, block: Block) -> bool:
    items = [item for item in view.get("items", ()) if item["sourceBlockIds"] == [block["id"]]]
    return any(item["actions"] or item["capabilities"] for item in items)
