"""What a producer sent or stored, read with no reducer, so that nothing is mended on the way."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from typing import Any

from chatgate.contract.jsonio import Json
from chatgate.contract.model import Source
from chatgate.probes.tree import at, objects, text_at

_KINDS = {"user_message_chunk": "user", "agent_message_chunk": "assistant", "agent_thought_chunk": "thought"}


@dataclass(slots=True)
class Piece:
    """A chunk of text, or news of a tool call."""

    line: int
    kind: str
    """user, thought, assistant or tool."""
    id: str | None
    """The segment's or the call's."""
    text: str = ""
    lane: str | None = None
    stamped: bool = False
    """The id is a segment id, and not ACP's `messageId`, which may span several segments."""
    announces: bool = False
    status: str | None = None
    from_client: bool = False


@dataclass
class Recorded:
    source: Source
    messages: list[tuple[int, Json]]
    live: list[Piece] = field(default_factory=list)
    history: list[Piece] = field(default_factory=list)
    """Stored records, or what the last `session/load` replayed."""
    sessions: set[str] = field(default_factory=set)
    rewound: bool = False

    @property
    def is_bare(self) -> bool:
        return self.source == "acp" and not any(piece.from_client for piece in self.live)


def recorded(source: Source, messages: Sequence[Json], lines: Iterable[int] | None = None) -> Recorded:
    """Without `lines`, a message's position stands for its line."""
    stream = Recorded(source, list(zip(lines or range(1, len(messages) + 1), messages, strict=True)))
    for _, message in stream.messages:
        holders = (message, message.get("data"), message.get("params"))
        stream.sessions.update(filter(None, (text_at(holder, "sessionId") for holder in holders)))
    {"daemon": _read_events, "acp": _read_acp, "records": _read_records}[source](stream)
    return stream


def _read_events(stream: Recorded) -> None:
    seen: dict[int, tuple[Any, Any]] = {}
    for line, event in stream.messages:
        if isinstance(number := event.get("id"), int):
            if seen.get(number) == (event.get("type"), event.get("data")):
                continue
            seen[number] = (event.get("type"), event.get("data"))
        stream.rewound |= event.get("type") == "session_rewound"
        stream.live += _pieces(line, at(event, "data", "update"))


def _read_acp(stream: Recorded) -> None:
    loading: list[Any] = []
    for line, message in stream.messages:
        method = message.get("method")
        if method == "session/load":
            loading, stream.history = [message.get("id")], []
        elif method is None and "id" in message and loading == [message["id"]]:
            loading = []
        elif method == "session/prompt":
            loading = []
            text = "".join(text_at(part, "text") or "" for part in objects(at(message, "params", "prompt")))
            segment = text_at(message, "params", "_meta", "qwenTranscript", "segmentId")
            stream.live.append(Piece(line, "user", segment, text, stamped=True, from_client=True))
        else:
            update = at(message, "params", "update") or message.get("update") or message
            (stream.history if loading else stream.live).extend(_pieces(line, update))


def _pieces(line: int, update: Any) -> Iterator[Piece]:
    name, lane = text_at(update, "sessionUpdate"), text_at(update, "_meta", "parentToolCallId")
    if name in _KINDS:
        is_notice = at(update, "_meta", "source") == "background_task_completed"
        if (text := text_at(update, "content", "text")) and not (
            is_notice or at(update, "_meta", "promptCancelled")
        ):
            segment = text_at(update, "_meta", "qwenTranscript", "segmentId")
            yield Piece(
                line, _KINDS[name], segment or text_at(update, "messageId"), text, lane, bool(segment)
            )
    elif name in ("tool_call", "tool_call_update"):
        call, status = text_at(update, "toolCallId"), text_at(update, "status")
        yield Piece(line, "tool", call, lane=lane, announces=name == "tool_call", status=status)
    elif name == "plan" and (call := text_at(update, "_meta", "qwenTranscript", "planToolCallId")):
        yield Piece(line, "tool", call, lane=lane, announces=True, status="completed")


def fragments_by_uuid(stream: Recorded) -> dict[str, list[tuple[int, Json]]]:
    """One record may be stored as several lines."""
    fragments: dict[str, list[tuple[int, Json]]] = {}
    for line, record in stream.messages:
        if uuid := text_at(record, "uuid"):
            own = fragments.setdefault(uuid, [])
            if not own or record not in (own[0][1], own[-1][1]):
                own.append((line, record))
    return fragments


def _read_records(stream: Recorded) -> None:
    fragments = fragments_by_uuid(stream)
    uuid = next(filter(None, (text_at(record, "uuid") for _, record in reversed(stream.messages))), None)
    chain = []
    while uuid in fragments:
        chain.append(fragments.pop(uuid))
        uuid = text_at(chain[-1][0][1], "parentUuid")
    for parts in reversed(chain):
        stream.history += _stored_pieces(parts)


def _stored_pieces(fragments: list[tuple[int, Json]]) -> Iterator[Piece]:
    line, record = fragments[0]
    parts = [part for _, each in fragments for part in objects(at(each, "message", "parts"))]
    role = record.get("type")
    if role == "system" and record.get("subtype") == "slash_command":
        role, parts = "assistant", objects(at(record, "systemPayload", "outputHistoryItems"))
    elif role == "user" and (shown := text_at(record, "systemPayload", "displayText")):
        parts = [{"text": shown}]
    if role == "tool_result":
        status = "completed" if at(record, "toolCallResult", "status") in ("success", None) else "failed"
        for response in objects([part.get("functionResponse") for part in parts]) or [{}]:
            call = text_at(response, "id") or text_at(record, "toolCallResult", "callId")
            yield Piece(line, "tool", call, status="failed" if at(response, "response", "error") else status)
    position, previous = -1, ""
    for part in parts if role in ("user", "assistant") else ():
        if "functionCall" in part:
            previous = "tool"
            yield Piece(line, "tool", text_at(part, "functionCall", "id"), announces=True)
        elif text := text_at(part, "text"):
            kind = "user" if role == "user" else "thought" if part.get("thought") else "assistant"
            position, previous = position + (kind != previous), kind
            yield Piece(
                line, kind, text_at(part, "segmentId") or f"{record['uuid']}:{position}", text, stamped=True
            )
