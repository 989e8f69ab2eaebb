"""What a user must see on each wire. It follows from the scenario alone, never from an implementation."""

from collections import Counter

from chatgate.contract import jsonio
from chatgate.contract.jsonio import Json
from chatgate.scenario.beats import PLAN_ID, Beat
from chatgate.scenario.case import Wire
from chatgate.scenario.live import CONNECTION_ERROR, MODEL_ERROR, NEXT_MODEL, OPTIONS, WORKSPACE
from chatgate.scenario.stored import is_stored
from chatgate.scenario.updates import SUBAGENT_TYPE, raw_result, tool_call

Truth = dict[tuple[str, ...], Json]
"""Partial blocks in order, each under a key that is the same on every wire."""

_NOTICES: dict[str | None, Json] = {
    "model_switched": {"kind": "status", "textContains": NEXT_MODEL},
    "connection_error": {"kind": "error", "textContains": CONNECTION_ERROR, "errorKind": "protocol_error"},
    "history_truncated": {"kind": "status"},
}


def carries(wire: Wire, beat: Beat) -> bool:
    if wire in ("records", "acp-history"):
        return is_stored(beat) and not (wire == "records" and beat.what == "detach")
    if wire != "daemon" and (beat.what in ("command", "exit", "notice") or beat.kind == "user_shell"):
        return False
    return wire != "acp" or beat.what not in ("ask", "answer", "end")


def truth_of(beats: list[Beat], wire: Wire, *, stamped: bool) -> Truth:
    blocks: Truth = {}
    announced: Counter[str] = Counter()
    last_of_lane: dict[str | None, tuple[str, ...]] = {}
    for position, beat in enumerate(beats):
        if not carries(wire, beat):
            continue
        count = len(blocks)
        if beat.kind:
            # With no stamp, nothing on a stream tells two neighbouring segments of one kind apart.
            neighbour = last_of_lane.get(beat.lane, ("", ""))
            fused = not stamped and wire != "records" and beat.kind != "user" and neighbour[0] == beat.kind
            _add_to_segment(
                blocks, neighbour if fused and beat.what != "output" else (beat.kind, beat.id), beat
            )
        elif beat.what in ("announce", "detach", "result", "plan"):
            announced[beat.id] += beat.what in ("announce", "plan")
            _add_to_call(blocks, beat, reused=announced[beat.id] > 1)
            if wire != "records":
                blocks["tool", beat.prompt_id, beat.id] |= _passed_through(beat)
        elif beat.what in ("ask", "answer"):
            _add_to_permission(blocks, beat, wire)
        elif notice := _notice(beat):
            blocks[("notice", str(position))] = notice
        if len(blocks) > count:
            last_of_lane[beat.lane] = next(reversed(blocks))
    for block in blocks.values():
        if "text" in block:
            block["text"] = jsonio.mend("".join(block["text"]))
    _settle_calls(blocks, beats, wire)
    _mark_streaming(blocks, beats, wire, last_of_lane)
    return blocks


def _add_to_segment(blocks: Truth, key: tuple[str, ...], beat: Beat) -> None:
    detail = beat.detail or {}
    if beat.what == "usage":
        usage: Counter[str] = Counter(blocks[key].get("usage"))
        usage.update(detail)
        blocks[key]["usage"] = dict(usage)
    elif beat.text or detail.get("data"):
        block = blocks.setdefault(key, {"kind": beat.kind, **_lane(beat), "text": []})
        block["text"].append(beat.text)
        if beat.what == "image":
            block.setdefault("images", []).append(detail)
        elif beat.what == "output":
            block |= detail | (
                {"command": beat.step.user_shell, "cwd": WORKSPACE} if beat.step.user_shell else {}
            )


def _add_to_call(blocks: Truth, beat: Beat, *, reused: bool) -> None:
    step = beat.step
    # A target may rename the second call of an id.
    head = {"kind": "tool", **_lane(beat), **({} if reused else {"toolCallId": beat.id})}
    block = blocks.setdefault(("tool", beat.prompt_id, beat.id), head)
    if beat.what == "announce":
        block |= {"toolName": step.tool, "status": "pending", "rawInput": step.args}
        block |= {"preview": step.preview} if step.preview else {}
    elif beat.what == "detach":
        block["background"] = True
    elif beat.what == "result":
        block["status"] = step.status
        block.pop("background", None)
        if step.result and step.status != "cancelled":
            block["resultPreview"] = {"kind": "text", "text": jsonio.mend(step.result)}
    else:
        revision = {} if step.revision is None else {"revision": step.revision}
        block["status"] = "completed"
        block["preview"] = {"kind": "todo_list", "entries": step.plan, "planId": PLAN_ID, **revision}


def _passed_through(beat: Beat) -> Json:
    """What an update says of its call in so many words. Records have no such fields."""
    if beat.what != "announce":
        return raw_result(beat) if beat.what == "result" else {}
    call = tool_call(beat)
    fields = {"title": call["title"], "toolKind": call["kind"], "locations": call.get("locations")}
    fields["subagentType"] = beat.lane and SUBAGENT_TYPE
    return {name: value for name, value in fields.items() if value}


def _add_to_permission(blocks: Truth, beat: Beat, wire: Wire) -> None:
    key = ("permission", beat.prompt_id, beat.id)
    if beat.what == "ask":
        labels = [{"optionId": option["optionId"], "label": option["name"]} for option in OPTIONS]
        blocks[key] = {"kind": "permission", "toolCallId": beat.id, "options": labels, "resolved": None}
        call = tool_call(beat)
        blocks[key] |= {"title": call["title"], "toolName": beat.step.tool, "toolKind": call["kind"]}
        blocks[key]["toolCall"] = call
        blocks[key] |= {"preview": beat.step.preview} if beat.step.preview else {}
    else:
        # ACP has no word for a request that ran out of time.
        expired_on_acp = wire != "daemon" and beat.step.permission == "expired"
        blocks[key]["resolved"] = "cancelled" if expired_on_acp else beat.step.permission


def _notice(beat: Beat) -> Json | None:
    if beat.what == "exit":
        return {"kind": "status", "textContains": str(beat.step.exit_code)}
    if beat.what == "notice":
        return _NOTICES[beat.step.notice]
    if beat.what == "end" and beat.turn.end == "error":
        return {"kind": "error", "textContains": MODEL_ERROR, "errorKind": "model_stream_interrupted"}
    return {"kind": "prompt_cancelled"} if beat.what == "end" and beat.turn.end == "cancelled" else None


def _settle_calls(blocks: Truth, beats: list[Beat], wire: Wire) -> None:
    """A call with no result fails once the wire shows that its turn is over."""
    last_prompt = next(beat.prompt_id for beat in reversed(beats) if beat.kind == "user")
    ended = {beat.prompt_id for beat in beats if beat.what == "end" and carries(wire, beat)}
    last_cancelled = max((beat.prompt_id for beat in beats if beat.turn.end == "cancelled"), default="")
    detached: set[tuple[str, str | None]] = set()
    for beat in beats:
        if beat.what != "announce" or not carries(wire, beat):
            continue
        block = blocks[("tool", beat.prompt_id, beat.id)]
        if beat.step.status == "background" or (beat.prompt_id, beat.lane) in detached:
            detached.add((beat.prompt_id, beat.id))
            if block["status"] == "pending" and not block.get("background"):
                block["status"] = ["pending", "failed", "cancelled"]
            elif block["status"] == "pending" and beat.prompt_id <= last_cancelled:
                # The design does not say whether a cancellation reaches background work.
                block["status"] = ["pending", "cancelled"]
        elif block["status"] == "pending" and (
            wire == "records" or beat.prompt_id in ended or beat.prompt_id != last_prompt
        ):
            block["status"] = ["cancelled", "failed"] if beat.turn.end == "cancelled" else "failed"


def _mark_streaming(
    blocks: Truth, beats: list[Beat], wire: Wire, last_of_lane: dict[str | None, tuple[str, ...]]
) -> None:
    """Text streams until something follows it or its turn ends. Where a wire cannot tell, either will do."""
    last = beats[-1]
    is_over = wire == "records" or (last.what == "end" and carries(wire, last))
    main_lane = last_of_lane.get(None)
    for key, block in blocks.items():
        if block["kind"] not in ("assistant", "thought"):
            continue
        if is_over or ("parentToolCallId" not in block and key != main_lane):
            block["streaming"] = False
        elif wire != "acp-history" and last.what == "text" and key == (last.kind, last.id):
            block["streaming"] = True


def _lane(beat: Beat) -> Json:
    return {"parentToolCallId": beat.lane} if beat.lane else {}
