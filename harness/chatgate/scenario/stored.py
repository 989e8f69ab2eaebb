"""What the producer stores of a scenario, and the history that it replays from that.

Like Qwen Code's, the store holds no permission, no subagent's work and no shell output.
"""

from collections.abc import Iterator
from dataclasses import replace
from datetime import UTC, datetime
from itertools import groupby

from chatgate.contract import jsonio
from chatgate.contract.jsonio import Json
from chatgate.scenario.beats import PLAN_ID, Beat
from chatgate.scenario.live import WORKSPACE
from chatgate.scenario.updates import SESSION_ID, START_MILLISECONDS, update_of

_STORED = ("text", "image", "usage", "announce", "detach", "result", "plan")
_STATUS = {"completed": "success", "failed": "error", "cancelled": "cancelled"}
_USAGE = {
    "inputTokens": "promptTokenCount",
    "outputTokens": "candidatesTokenCount",
    "cachedTokens": "cachedContentTokenCount",
}


def is_stored(beat: Beat) -> bool:
    return beat.lane is None and (
        beat.what in _STORED or (beat.what == "end" and beat.turn.end == "cancelled")
    )


def chat_records(beats: list[Beat], *, stamped: bool) -> list[Json]:
    records: list[Json] = []
    for group in _groups(beats):
        for body in _records(group, stamped):
            number = len(records) + 1
            moment = datetime.fromtimestamp(START_MILLISECONDS // 1000 + number, UTC)
            head = {"uuid": f"record-{number:04}", "parentUuid": records[-1]["uuid"] if records else None}
            when = {"timestamp": moment.strftime("%Y-%m-%dT%H:%M:%S.000Z")}
            records.append(head | {"sessionId": SESSION_ID, **when, "cwd": WORKSPACE} | body)
    return records


def acp_history(beats: list[Beat], *, stamped: bool) -> list[Json]:
    """Each segment whole, in one chunk, under the id that it had live."""
    updates = []
    for beat in (beat for group in _groups(beats) for beat in group):
        cancelled = {"promptId": beat.prompt_id, "cancelledAt": START_MILLISECONDS, "elapsedMs": 0}
        notice = {"content": {"type": "text", "text": ""}, "_meta": {"promptCancelled": cancelled}}
        update = update_of(beat, stamped=stamped) or {"sessionUpdate": "agent_message_chunk", **notice}
        updates.append(update | {"_meta": update.get("_meta", {}) | {"timestamp": START_MILLISECONDS}})
    return updates


def _groups(beats: list[Beat]) -> Iterator[list[Beat]]:
    """The beats of each record: a segment with its chunks joined, a batch of calls, or one other beat."""

    def record_of(beat: Beat) -> object:
        return beat.id if beat.kind else beat.batch if beat.what == "announce" else id(beat)

    for _, members in groupby(filter(is_stored, beats), key=record_of):
        group = list(members)
        text = jsonio.mend("".join(beat.text for beat in group))
        if whole := [
            *([replace(group[0], text=text)] if text else []),
            *(one for one in group if one.what != "text"),
        ]:
            yield whole


def _records(group: list[Beat], stamped: bool) -> Iterator[Json]:
    beat = group[0]
    if beat.kind:
        yield _message(group, stamped)
    if beat.kind == "user":
        # Real stores keep internal records in the parent chain.
        yield {
            "type": "system",
            "subtype": "ui_telemetry",
            "systemPayload": {"uiEvent": {"name": "internal"}},
        }
    elif beat.what == "announce":
        yield _calls([{"id": one.id, "name": one.step.tool, "args": one.step.args} for one in group])
    elif beat.what == "result":
        said = {"error" if beat.step.status == "failed" else "output": beat.step.result or ""}
        yield _result(beat, said, {"status": _STATUS[beat.step.status]})
    elif beat.what == "plan":
        revision = {} if beat.step.revision is None else {"revision": beat.step.revision}
        display = {"type": "todo_list", "todos": beat.step.plan, "planId": PLAN_ID, **revision}
        yield _calls([{"id": beat.id, "name": "todo_write", "args": {"todos": beat.step.plan}}])
        yield _result(
            beat, {"output": "The plan is updated."}, {"status": "success", "resultDisplay": display}
        )
    elif beat.what == "end":
        payload = {"state": "cancelled", "promptId": beat.prompt_id, "cancelledAt": START_MILLISECONDS}
        yield {"type": "system", "subtype": "turn_result", "systemPayload": payload}


def _message(group: list[Beat], stamped: bool) -> Json:
    kind = group[0].kind
    stamp = {"segmentId": group[0].id} if stamped else {}
    parts: list[Json] = []
    record: Json = {"type": "user" if kind == "user" else "assistant"}
    for beat in group:
        if beat.what == "usage":
            record["usageMetadata"] = {_USAGE[name]: count for name, count in (beat.detail or {}).items()}
        elif beat.what == "image":
            parts.append({"inlineData": beat.detail, **stamp})
        else:
            parts.append({"text": beat.text, **({"thought": True} if kind == "thought" else {}), **stamp})
    return record | {"message": {"role": "user" if kind == "user" else "model", "parts": parts}}


def _calls(calls: list[Json]) -> Json:
    return {
        "type": "assistant",
        "message": {"role": "model", "parts": [{"functionCall": call} for call in calls]},
    }


def _result(beat: Beat, said: Json, outcome: Json) -> Json:
    name = "todo_write" if beat.what == "plan" else beat.step.tool or "task"
    parts = [{"functionResponse": {"id": beat.id, "name": name, "response": said}}]
    message = {"role": "user", "parts": parts}
    return {"type": "tool_result", "message": message, "toolCallResult": {"callId": beat.id, **outcome}}
