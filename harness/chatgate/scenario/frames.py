"""What each wire message is about, read without any reducer, so that checks know where they may cut."""

from collections.abc import Hashable
from typing import Any, NamedTuple

from chatgate.contract import jsonio
from chatgate.contract.jsonio import Json

_KIND_OF_UPDATE = {
    "user_message_chunk": "user",
    "agent_message_chunk": "assistant",
    "agent_thought_chunk": "thought",
    "shell_output": "shell",
    "tool_call": "tool",
    "tool_call_update": "tool",
}


class Frame(NamedTuple):
    kind: str = ""
    lane: str | None = None
    unit: str | None = None
    """The segment, call or permission request, where the message names one."""
    text: str = ""
    starts_call: bool = False


def update_in(message: Json) -> Json | None:
    update = (
        message
        if "sessionUpdate" in message
        else _at(message, "data", "update") or _at(message, "params", "update")
    )
    return update if isinstance(update, dict) else None


def frame_of(message: Json) -> Frame:
    if update := update_in(message):
        kind = _KIND_OF_UPDATE.get(update.get("sessionUpdate", ""), "")
        lane = _at(update, "_meta", "parentToolCallId")
        if kind == "tool":
            return Frame(
                kind, lane, update.get("toolCallId"), starts_call=update["sessionUpdate"] == "tool_call"
            )
        if (
            not kind
            or _at(update, "_meta", "promptCancelled")
            or _at(update, "_meta", "source") == "background_task_completed"
        ):
            return Frame()
        return Frame(
            kind, lane, _segment(update), _text(update if kind == "shell" else update.get("content"))
        )
    if message.get("method") == "session/prompt":
        parts = _at(message, "params", "prompt") or []
        return Frame("user", None, _segment(message["params"]), "".join(map(_text, parts)))
    if message.get("method") == "session/request_permission" or _at(message, "result", "outcome"):
        return Frame("permission", unit=str(message.get("id")))
    if message.get("type") == "shell_output":
        kind = "user_shell" if _at(message, "data", "source") == "user-shell" else "shell"
        return Frame(kind, None, _segment(message["data"]), _text(message["data"]))
    return Frame()


def segment_texts(frames: list[Frame]) -> list[tuple[str, str | None, str]]:
    """The kind, lane and text of each segment: its chunks, in order, with nothing lost or added."""
    chunks: dict[Hashable, list[Frame]] = {}
    for frame in frames:
        if frame.text:
            chunks.setdefault(frame[:3], []).append(frame)
    return [
        (run[0].kind, run[0].lane, jsonio.mend("".join(frame.text for frame in run)))
        for run in chunks.values()
    ]


def boundaries(frames: list[Frame]) -> list[int]:
    """The cuts that split no segment and no permission. Both ends are among them."""
    last = {frame[:3]: index for index, frame in enumerate(frames) if frame.unit and frame.kind != "tool"}
    cuts, open_until = [0], 0
    for index, frame in enumerate(frames):
        open_until = max(open_until, last.get(frame[:3], index))
        if open_until <= index:
            cuts.append(index + 1)
    return cuts


def are_independent(first: Frame, second: Frame) -> bool:
    """Whether a producer could as well have sent these two in the other order."""
    if (
        not (first.unit and second.unit)
        or first.unit == second.unit
        or "permission" in (first.kind, second.kind)
    ):
        return False
    if first.kind == second.kind == "tool":
        return first.lane == second.lane
    nested = first.unit == second.lane or second.unit == first.lane
    return None not in (first.lane, second.lane) and first.lane != second.lane and not nested


def can_be_cut(messages: list[Json]) -> bool:
    """False for a recording that holds its own repeats, restarts, rewinds or other sessions."""
    ids = [message.get("id") for message in messages if "type" in message]
    sessions = {
        _at(message, "data", "sessionId") or _at(message, "params", "sessionId") for message in messages
    }
    retells = any(
        one.get("type") == "session_rewound" or one.get("method") == "session/load" for one in messages
    )
    named = all(frame.unit for frame in map(frame_of, messages) if frame.text)
    plain = not any(_at(update_in(message), "content", "type") == "resource_link" for message in messages)
    rising = all(isinstance(number, int) for number in ids) and ids == sorted(set(ids))  # type: ignore[type-var]
    return rising and named and plain and not retells and len(sessions - {None}) <= 1


def _segment(holder: Any) -> str | None:
    segment = _at(holder, "_meta", "qwenTranscript", "segmentId") or _at(holder, "messageId")
    return segment if isinstance(segment, str) else None


def _text(holder: Any) -> str:
    text = _at(holder, "text")
    return text if isinstance(text, str) else ""


def _at(value: Any, *names: str) -> Any:
    for name in names:
        value = value.get(name) if isinstance(value, dict) else None
    return value
