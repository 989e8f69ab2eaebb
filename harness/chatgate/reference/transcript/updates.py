"""The one reducer: every source hands its messages over as ACP session updates."""

from chatgate.reference.transcript.text import NO_META, NO_STAMP, apply_chunk, apply_shell_output
from chatgate.reference.transcript.timeline import Timeline
from chatgate.reference.transcript.tools import apply_plan, apply_tool_update
from chatgate.wire.messages import Content, Update

_SIDE_CHANNEL = frozenset(
    {
        "available_commands_update",
        "config_option_update",
        "current_mode_update",
        "session_info_update",
        "usage_update",
    }
)


def apply_update(timeline: Timeline, update: Update) -> None:
    match update.session_update:
        case "agent_message_chunk":
            meta = update.meta or NO_META
            if meta.prompt_cancelled is None and meta.source != "background_task_completed":
                apply_chunk(timeline, "assistant", update)
            else:
                _apply_notice(timeline, update)
        case "agent_thought_chunk":
            apply_chunk(timeline, "thought", update)
        case "user_message_chunk":
            apply_chunk(timeline, "user", update)
        case "tool_call" | "tool_call_update":
            apply_tool_update(timeline, update, announces=update.session_update == "tool_call")
        case "plan":
            apply_plan(timeline, update)
        case "shell_output" | "tool_output":
            meta = update.meta or NO_META
            text = _text_of(update) if update.text is None else update.text
            apply_shell_output(
                timeline, text, update.stream, meta.source, (meta.stamp or NO_STAMP).segment_id
            )
        case None:
            timeline.problems["malformed_input"] += 1
        case other if other not in _SIDE_CHANNEL:
            timeline.problems["unknown_input"] += 1


def _apply_notice(timeline: Timeline, update: Update) -> None:
    """History has no events, so it tells of cancellations and background work in marked message chunks."""
    meta = update.meta or NO_META
    if meta.prompt_cancelled is not None:
        prompt_id = meta.prompt_cancelled.get("promptId") if isinstance(meta.prompt_cancelled, dict) else None
        timeline.cancel_turn(prompt_id if isinstance(prompt_id, str) else None)
        return
    segment = (meta.stamp or NO_STAMP).segment_id
    fields = {"text": _text_of(update) or "", "source": meta.source, "segmentId": segment}
    timeline.notice("status", (segment,) if segment else timeline.event_identity(), fields)


def _text_of(update: Update) -> str | None:
    return update.content.text if isinstance(update.content, Content) else None
