"""The ChatRecord source: follows the parent chain and retells each record as session updates."""

from collections.abc import Iterator
from typing import Any

from chatgate.contract.errors import InputError
from chatgate.contract.jsonio import Json
from chatgate.contract.model import Arrival
from chatgate.reference.transcript.feed import Feed
from chatgate.reference.transcript.timeline import Timeline
from chatgate.reference.transcript.updates import apply_update
from chatgate.wire.messages import ChatRecord, Content, Meta, Part, Stamp, Update

_VISIBLE = ("user", "assistant", "tool_result")
_USAGE_FIELDS = {
    "promptTokenCount": "inputTokens",
    "candidatesTokenCount": "outputTokens",
    "cachedContentTokenCount": "cachedReadTokens",
}


class RecordFeed(Feed):
    def __init__(self, *, leaf: str | None = None, live: bool = True) -> None:
        super().__init__()
        self._fragments: dict[str, list[ChatRecord]] = {}
        self._named_leaf, self._live = leaf, live
        self._last: str | None = None

    def deliver(
        self, messages: list[ChatRecord], arrival: Arrival = "append", epoch: str | None = None
    ) -> None:
        for record in messages:
            if arrival == "append" or (arrival == "replay" and record.uuid not in self._fragments):
                self._last = record.uuid
            fragments = self._fragments.setdefault(record.uuid, [])
            if record not in fragments:
                fragments.append(record)
        if self._last is None and messages:
            self._last = messages[-1].uuid
        self._timeline = None

    def _reduce_journal(self, timeline: Timeline) -> None:
        for fragments in self._chain(timeline):
            for update in _updates(fragments):
                apply_update(timeline, update)
        timeline.turn.open_text.clear()
        if not self._live:
            timeline.end_turn()

    def _chain(self, timeline: Timeline) -> list[list[ChatRecord]]:
        """The records from the root to the leaf. A broken chain ends at the break."""
        if self._named_leaf is not None and self._named_leaf not in self._fragments:
            raise InputError("no record has the uuid that was named as the leaf")
        chain: dict[str, list[ChatRecord]] = {}
        uuid = self._named_leaf or self._last
        while uuid in self._fragments and uuid not in chain:
            chain[uuid] = self._fragments[uuid]
            uuid = chain[uuid][0].parent_uuid
        if uuid:
            timeline.problems["history_cycle" if uuid in chain else "history_gap"] += 1
        left_out = [parts[0] for key, parts in self._fragments.items() if key not in chain]
        if visible := sum(record.type in _VISIBLE for record in left_out):
            # A branch hangs on the chain. Records that hang on nothing are history that was cut off.
            cut_off = uuid or any(record.parent_uuid not in self._fragments for record in left_out)
            timeline.problems["unreachable_history" if cut_off else "other_branch"] += visible
        return list(reversed(chain.values()))


def _updates(fragments: list[ChatRecord]) -> Iterator[Update]:
    record = fragments[0]
    parts = [part for fragment in fragments if fragment.message for part in fragment.message.parts]
    payload = record.system_payload if isinstance(record.system_payload, dict) else {}
    if record.type == "user":
        if isinstance(shown := payload.get("displayText"), str):
            parts = [Part(text=shown), *(part for part in parts if part.text is None)]
        yield from _message(record, parts)
    elif record.type == "assistant":
        yield from _message(record, parts)
        if usage := next((one.usage_metadata for one in reversed(fragments) if one.usage_metadata), None):
            counts = {name: usage.get(stored) for stored, name in _USAGE_FIELDS.items()}
            yield Update("agent_message_chunk", Content(text=""), Meta(usage=counts))
    elif record.type == "tool_result":
        yield from _results(record, parts)
    elif record.type == "system":
        yield from _system(record, payload)
    else:
        yield Update("unknown_record")


def _message(record: ChatRecord, parts: list[Part]) -> Iterator[Update]:
    position, previous = -1, ""
    for place, part in enumerate(parts):
        if call := part.function_call:
            previous = ""
            yield _announcement(record, call, place)
            continue
        kind = (
            "user_message" if record.type == "user" else "agent_thought" if part.thought else "agent_message"
        )
        if part.inline_data is not None:
            content = Content(
                "image", data=part.inline_data.get("data"), mime_type=part.inline_data.get("mimeType")
            )
        elif part.text:
            content = Content(text=part.text)
        else:
            if part.text is None and part.thought_signature is None:
                yield Update("unknown_part")
            continue
        position += kind != previous
        previous = kind
        yield Update(f"{kind}_chunk", content, _meta(record, part.segment_id or f"{record.uuid}:{position}"))


def _announcement(record: ChatRecord, call: Json, place: int) -> Update:
    name = str(call.get("name") or "tool")
    meta = Meta(Stamp(source_record_ids=[record.uuid], batch_id=record.uuid), tool_name=name)
    call_id = str(call.get("id") or f"{record.uuid}:{place}")
    return Update(
        "tool_call", meta=meta, tool_call_id=call_id, title=name, status="pending", raw_input=call.get("args")
    )


def _results(record: ChatRecord, parts: list[Part]) -> Iterator[Update]:
    outcome = record.tool_call_result or {}
    responses = [part.function_response for part in parts if part.function_response] or [{}]
    for response in responses:
        call_id = response.get("id") or outcome.get("callId")
        own = outcome if outcome.get("callId") in (None, call_id) else {}
        body = response["response"] if isinstance(response.get("response"), dict) else {}
        display = own.get("resultDisplay")
        stamp = Stamp(source_record_ids=[record.uuid], plan_tool_call_id=str(call_id))
        if isinstance(display, dict) and display.get("type") == "todo_list":
            plan = {"id": display.get("planId"), "revision": display.get("revision")}
            yield Update("plan", meta=Meta(stamp, qwen_todo_plan=plan), entries=display.get("todos"))
            continue
        failed = own.get("error") or "error" in body or own.get("status") == "error"
        yield Update(
            "tool_call_update",
            _result_content(body, display),
            Meta(stamp),
            tool_call_id=call_id if isinstance(call_id, str) else None,
            status="cancelled" if own.get("status") == "cancelled" else "failed" if failed else "completed",
            raw_output=display,
        )
    if any(part.function_response is None for part in parts):
        yield Update("unknown_part")


def _result_content(body: Json, display: Any) -> list[Json]:
    text = next(
        (text for text in (body.get("error"), body.get("output"), display) if isinstance(text, str)), ""
    )
    is_diff = isinstance(display, dict) and "fileDiff" in display
    return [{"type": "content", "content": {"type": "text", "text": text}}] if text and not is_diff else []


def _system(record: ChatRecord, payload: Json) -> Iterator[Update]:
    """Most system records are internal: they hold the chain together and show nothing."""
    if record.subtype == "slash_command" and payload.get("phase") == "result":
        items = payload.get("outputHistoryItems")
        for position, item in enumerate(items if isinstance(items, list) else []):
            if isinstance(item, dict) and isinstance(item.get("text"), str):
                meta = _meta(record, f"{record.uuid}:{position}")
                yield Update("agent_message_chunk", Content(text=item["text"]), meta)
    elif record.subtype == "turn_result" and payload.get("state") == "cancelled":
        cancelled = {"promptId": payload.get("promptId")}
        yield Update("agent_message_chunk", Content(text=""), Meta(prompt_cancelled=cancelled))
    elif record.subtype == "background_task_completed" and isinstance(payload.get("displayText"), str):
        meta = _meta(record, f"{record.uuid}:0")
        meta.source = record.subtype
        yield Update("agent_message_chunk", Content(text=payload["displayText"]), meta)


def _meta(record: ChatRecord, segment_id: str) -> Meta:
    return Meta(Stamp(segment_id, [record.uuid], prompt_id=record.daemon_prompt_id))
