"""Message, thought and shell chunks become blocks, one for each segment."""

from typing import Any

from chatgate.contract.budgets import MAX_COUNT
from chatgate.contract.jsonio import Json
from chatgate.reference.transcript.timeline import Key, Node, Timeline
from chatgate.wire.messages import Content, Meta, Stamp, Update

NO_META = Meta()
NO_STAMP = Stamp()

_USAGE_FIELDS = {
    "inputTokens": "inputTokens",
    "outputTokens": "outputTokens",
    "cachedReadTokens": "cachedTokens",
}


def apply_chunk(timeline: Timeline, kind: str, update: Update) -> None:
    content, meta = update.content, update.meta or NO_META
    if type(content) is not Content:
        timeline.problems["malformed_input"] += 1
    elif content.type == "text":
        if content.text:
            _segment(timeline, kind, update, meta).chunks.append(content.text)
        elif content.text is None:
            timeline.problems["malformed_input"] += 1
    elif content.type == "image" and content.data and isinstance(content.data, str):
        image = {"data": content.data, "mimeType": str(content.mime_type or "")}
        _segment(timeline, kind, update, meta).fields.setdefault("images", []).append(image)
    elif content.type == "resource_link" and isinstance(content.uri, str):
        chunks = _segment(timeline, kind, update, meta).chunks
        chunks.append(f"\n{content.uri}\n" if chunks else f"{content.uri}\n")
    else:
        timeline.problems["malformed_input" if content.type == "image" else "unknown_input"] += 1
    if meta.usage is not None:
        _add_usage(timeline, meta)


def apply_shell_output(timeline: Timeline, text: Any, stream: Any, source: Any, shell_id: str | None) -> None:
    if not isinstance(text, str):
        timeline.problems["malformed_input"] += 1
        return
    if not text:
        return
    kind = "user_shell" if source == "user-shell" else "shell"
    stream = "stderr" if stream == "stderr" else "stdout"
    identity: Key | None
    if shell_id:
        identity = (shell_id, stream)
        node = timeline.find(kind, identity)
    else:
        identity = timeline.event_identity()
        node = timeline.turn.open_text.get(None)
        if node and (node.kind != kind or node.fields["stream"] != stream or "segmentId" in node.fields):
            node = None
    if node is None:
        fields = {"stream": stream, **(timeline.shell_command if kind == "user_shell" else {})}
        node = timeline.add(kind, identity, fields | ({"segmentId": shell_id} if shell_id else {}))
    elif timeline.revisit(node):
        node.chunks.clear()
    timeline.turn.open_text[None] = node
    node.chunks.append(text)


def _segment(timeline: Timeline, kind: str, update: Update, meta: Meta) -> Node:
    """The block that a chunk belongs to. Adjacency joins only chunks that have no segment id."""
    stamp, lane = meta.stamp or NO_STAMP, meta.parent_tool_call_id
    if segment := stamp.segment_id or update.message_id:
        node = timeline.nodes.get((kind, lane, segment))
        if node is not None and (timeline.replay is None or node in timeline.replay.seen):
            return node
    else:
        node = timeline.turn.open_text.get(lane)
        if node and _continues(node, kind, stamp, timeline.prompt_id):
            return node
        node = None
    is_prompt = kind == "user" and lane is None
    if is_prompt:
        timeline.start_turn(stamp.prompt_id or timeline.prompt_id, segment)
    if node:
        timeline.revisit(node)
        node.chunks.clear()
        node.fields.pop("images", None)
        node.fields.pop("usage", None)
    else:
        node = timeline.add(kind, (lane, segment) if segment else None, {}, lane)
        if is_prompt:
            timeline.prompts.append(node)
    node.fields |= provenance(stamp)
    if segment:
        node.fields["segmentId"] = segment
    timeline.turn.open_text[lane] = node
    if kind == "assistant" and lane is None:
        timeline.turn.last_reply = node
    return node


def provenance(stamp: Stamp) -> Json:
    fields: Json = {"sourceRecordIds": stamp.source_record_ids} if stamp.source_record_ids else {}
    if stamp.prompt_id:
        fields["promptId"] = stamp.prompt_id
    return fields


def _continues(node: Node, kind: str, stamp: Stamp, prompt_id: str | None) -> bool:
    return (
        node.kind == kind
        and not node.identified
        and node.fields.get("sourceRecordIds") == (stamp.source_record_ids or None)
        and node.fields.get("promptId") == (stamp.prompt_id or prompt_id)
    )


def _add_usage(timeline: Timeline, meta: Meta) -> None:
    """Usage adds up on the segment that it names, or else on the turn's last reply."""
    segment, lane = (meta.stamp or NO_STAMP).segment_id, meta.parent_tool_call_id
    node = (
        timeline.find("assistant", (lane, segment)) if segment else None if lane else timeline.turn.last_reply
    )
    if node is None or not isinstance(meta.usage, dict):
        return
    usage = node.fields.setdefault("usage", {"inputTokens": 0, "outputTokens": 0})
    for wire_name, name in _USAGE_FIELDS.items():
        count = meta.usage.get(wire_name)
        if isinstance(count, int | float) and 0 <= count <= MAX_COUNT:
            usage[name] = usage.get(name, 0) + int(count)
        elif count is not None:
            timeline.problems["malformed_input"] += 1
