"""Tool calls and plans: which call an update belongs to, and what it changes."""

from chatgate.contract.model import FINISHED_STATES
from chatgate.reference.transcript.previews import plan_preview
from chatgate.reference.transcript.text import NO_META, NO_STAMP, provenance
from chatgate.reference.transcript.timeline import Key, Node, Timeline
from chatgate.wire.messages import Stamp, Update


def apply_tool_update(timeline: Timeline, update: Update, *, announces: bool) -> None:
    if not update.tool_call_id:
        timeline.problems["malformed_input"] += 1
        return
    meta = update.meta or NO_META
    node = _call(timeline, update, update.tool_call_id, announces)
    fields = node.fields
    content = update.content if isinstance(update.content, list) else None
    status = "cancelled" if update.status == "canceled" else update.status
    stale = fields["status"] in FINISHED_STATES and (announces or status) and status not in FINISHED_STATES
    carried = {
        "title": update.title,
        "toolKind": update.kind,
        "toolName": meta.tool_name,
        "subagentType": meta.subagent_type,
        "batchId": (meta.stamp or NO_STAMP).batch_id,
        "locations": update.locations,
        "rawInput": update.raw_input,
        "rawOutput": update.raw_output,
        "content": content,
        "status": status if isinstance(status, str) else None,
    }
    for name, value in carried.items():
        # An announcement that comes after the result fills gaps, and takes nothing back.
        if value is not None and not (stale and fields.get(name)):
            fields[name] = value
    if not stale and (content or update.raw_output is not None):
        node.result = (content, update.raw_output)
    if isinstance(update.raw_output, dict) and update.raw_output.get("status") == "background":
        node.detached = fields["background"] = True
    if fields["status"] in FINISHED_STATES:
        timeline.turn.open_text.pop(update.tool_call_id, None)
    elif announces:
        timeline.turn.unfinished_calls.add(node)


def apply_plan(timeline: Timeline, update: Update) -> None:
    """A plan update is the completed result of its call, even when nothing else announces that call."""
    if not isinstance(update.entries, list):
        timeline.problems["malformed_input"] += 1
        return
    meta = update.meta or NO_META
    plan = meta.qwen_todo_plan if isinstance(meta.qwen_todo_plan, dict) else {}
    call_id = (meta.stamp or NO_STAMP).plan_tool_call_id
    # Plain ACP names no call. There each update replaces the plan of its turn.
    name = plan.get("id") or timeline.prompt_id or timeline.turn.name
    fallback_id = f"plan:{name or len(timeline.prompts)}"
    known = timeline.calls.get(call_id or "")
    is_new_call = bool(known and known[-1].plan and known[-1].turn is not timeline.turn)
    node = _call(timeline, update, call_id or fallback_id, announces=is_new_call)
    timeline.revisit(node)
    node.announced = True
    node.identified = node.identified and bool(call_id or name)
    node.plan = plan_preview(update.entries, plan.get("id"), plan.get("revision"))
    node.fields |= {"status": "completed", "title": "Updated Plan", "rawOutput": {"entries": update.entries}}
    node.fields.setdefault("toolName", "todo_write")


def _call(timeline: Timeline, update: Update, call_id: str, announces: bool) -> Node:
    meta = update.meta or NO_META
    stamp = meta.stamp or NO_STAMP
    namesakes = timeline.calls.get(call_id, [])
    node = _known_call(timeline, namesakes, call_id, stamp, announces)
    if node and announces:
        timeline.revisit(node)
    elif node is None:
        identity = _new_identity(timeline, namesakes, call_id, stamp)
        fields = {"toolCallId": call_id, "status": "pending"}
        lane = meta.parent_tool_call_id if meta.parent_tool_call_id != call_id else None
        node = timeline.add("tool", identity, fields | provenance(stamp), lane)
        timeline.calls.setdefault(call_id, []).append(node)
    if announces and not node.announced and node.lane is None and meta.parent_tool_call_id != call_id:
        node.lane = meta.parent_tool_call_id
    node.announced |= announces
    # The work of a background call outlives its turn. A replay may be the first to tell of that call.
    if node.lane in timeline.calls and (node.parent or timeline.calls[node.lane][-1]).detached:
        node.detached, node.abandoned_as = True, None
    return node


def _known_call(
    timeline: Timeline, namesakes: list[Node], call_id: str, stamp: Stamp, announces: bool
) -> Node | None:
    if not namesakes:
        return None
    if stamp.prompt_id:
        if not (first := timeline.find("tool", (call_id, stamp.prompt_id))):
            return None
        latest = namesakes[-1]
        namesakes = [first, latest] if latest.fields.get("promptId") == stamp.prompt_id else [first]
    latest = namesakes[-1]
    if timeline.replay:
        seen = timeline.replay.seen
        replayed = next((node for node in reversed(namesakes) if node in seen), None)
        if replayed is None or (announces and _is_over(timeline, replayed)):
            unseen = (node for node in namesakes if node not in seen)
            return next((node for node in unseen if _is_replay_of(timeline, node, stamp, announces)), None)
        latest = replayed
    return None if announces and _is_over(timeline, latest) else latest


def _is_over(timeline: Timeline, call: Node) -> bool:
    """Whether announcing this call's id again would start another call."""
    if timeline.prompt_id and call.fields.get("promptId", timeline.prompt_id) != timeline.prompt_id:
        return call.announced
    return call.announced and (call.fields["status"] in FINISHED_STATES or call.abandoned_as is not None)


def _is_replay_of(timeline: Timeline, call: Node, stamp: Stamp, announces: bool) -> bool:
    if stamp.prompt_id or not announces:
        return True
    same_turn = call.turn.is_same(timeline.turn)
    return bool(timeline.replay and timeline.replay.declared) if same_turn is None else same_turn


def _new_identity(timeline: Timeline, namesakes: list[Node], call_id: str, stamp: Stamp) -> Key | None:
    """A call is its id and the stamped prompt. A reused id needs something more to tell it apart."""
    if not timeline.find("tool", plain := (call_id, stamp.prompt_id)):
        return plain
    turn_name = timeline.prompt_id or timeline.turn.name
    choices: list[Key] = []
    if stamp.source_record_ids:
        choices.append((call_id, stamp.prompt_id, stamp.source_record_ids[0]))
    if namesakes and turn_name not in (None, namesakes[-1].fields.get("promptId"), namesakes[-1].turn.name):
        choices.append((call_id, turn_name))
    identity = next((choice for choice in choices if not timeline.find("tool", choice)), None)
    if identity is None:
        timeline.problems["ambiguous_tool_call"] += 1
    return identity
