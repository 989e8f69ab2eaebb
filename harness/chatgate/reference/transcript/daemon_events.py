"""What each type of daemon event does to the timeline."""

from typing import Any

from chatgate.contract.model import ERROR_KINDS
from chatgate.reference.transcript.permissions import request_permission, resolve_permission
from chatgate.reference.transcript.text import NO_META, NO_STAMP, apply_shell_output
from chatgate.reference.transcript.timeline import Timeline
from chatgate.reference.transcript.updates import apply_update
from chatgate.wire.messages import DaemonEvent, Payload

_ERRORS = {
    "turn_error": "The turn failed",
    "stream_error": "The connection failed",
    "session_died": "The session ended unexpectedly",
    "client_evicted": "The daemon dropped this client",
    "model_switch_failed": "The model could not be switched",
    "state_resync_required": "Some events were missed",
}
_STATUSES = {
    "history_truncated": "Earlier history is not shown",
    "session_branched": "The session was branched",
    "session_closed": "The session was closed",
}
_END_THE_TURN = frozenset({"turn_error", "session_died", "session_closed"})
_LOSE_HISTORY = frozenset({"history_truncated", "state_resync_required"})
# State of the host, which never enters the transcript.
_SIDE_CHANNEL = frozenset(
    """agent_changed approval_mode_changed artifact_changed extensions_changed followup_suggestion
    git_branch_changed git_status_changed github_setup_completed memory_changed replay_complete
    session_metadata_updated session_snapshot settings_changed settings_reloaded slow_client_warning
    source_changed tool_toggled trust_change_requested workspace_initialized""".split()  # noqa: SIM905
)
_SIDE_CHANNEL_FAMILIES = ("auth_device_flow_", "mcp_", "pending_prompt_")
_NO_DATA = Payload()


def apply_event(timeline: Timeline, event: DaemonEvent) -> None:
    timeline.event_id, timeline.prompt_id = event.id, event.prompt_id
    if type(data := event.data) is not Payload:
        data = _NO_DATA
    if event.v != 1:
        timeline.problems["unknown_input"] += 1
    elif event.type == "session_update" and data.update is not None:
        apply_update(timeline, data.update)
    elif event.type.startswith("permission_"):
        _apply_permission(timeline, event.type, data)
    elif event.type in _ERRORS or event.type in _STATUSES:
        _apply_notice(timeline, event.type, data)
    else:
        _apply_other(timeline, event, data)


def _apply_permission(timeline: Timeline, event_type: str, data: Payload) -> None:
    if not isinstance(data.request_id, str):
        timeline.problems["malformed_input"] += 1
    elif event_type == "permission_request":
        request_permission(timeline, (data.request_id,), data)
    elif event_type in ("permission_resolved", "permission_already_resolved"):
        resolve_permission(timeline, timeline.find("permission", (data.request_id,)), data.outcome)
    else:
        timeline.problems["unknown_input"] += 1


def _apply_notice(timeline: Timeline, event_type: str, data: Payload) -> None:
    fields: dict[str, Any] = {"source": event_type, "code": _string(data.code)}
    if event_type in _ERRORS:
        cause = _string(data.message) or _string(data.error) or _string(data.reason)
        fields["text"] = cause or _ERRORS[event_type]
        fields["errorKind"] = data.error_kind if data.error_kind in ERROR_KINDS else None
    else:
        fields["text"] = _STATUSES[event_type]
    timeline.notice("error" if event_type in _ERRORS else "status", timeline.event_identity(), fields)
    if event_type in _END_THE_TURN:
        timeline.end_turn()
    if event_type in _LOSE_HISTORY:
        timeline.problems["history_truncated"] += 1


def _apply_other(timeline: Timeline, event: DaemonEvent, data: Payload) -> None:
    prompt_id = _string(data.prompt_id) or event.prompt_id
    shell_id = ((data.meta or NO_META).stamp or NO_STAMP).segment_id or _string(data.shell_id)
    match event.type:
        case "turn_complete" if data.stop_reason != "cancelled":
            timeline.end_turn(prompt_id)
        case "turn_complete" | "prompt_cancelled":
            timeline.cancel_turn(prompt_id, _string(data.reason))
        case "shell_output":
            text = data.output if data.text is None else data.text
            apply_shell_output(timeline, text, data.stream, data.source, shell_id)
        case "user_shell_command" if isinstance(data.command, str):
            timeline.shell_command = {"command": data.command} | (
                {"cwd": data.cwd} if _string(data.cwd) else {}
            )
            identity = (None, shell_id) if shell_id else timeline.event_identity()
            timeline.notice("user", identity, {"text": f"$ {data.command}", "segmentId": shell_id})
        case "user_shell_result":
            ending = "was stopped" if data.exit_code is None else f"exited with code {data.exit_code}"
            _status(timeline, event, f"Shell command {ending}")
        case "model_switched":
            _status(timeline, event, f"Model switched to {_string(data.model_id) or 'another model'}")
        case "mid_turn_message_injected" if isinstance(data.messages, list):
            _status(timeline, event, "\n".join(filter(None, map(_string, data.messages))))
        case "session_rewound" if type(data.target_turn_index) is int:
            timeline.rewind(data.target_turn_index)
        case other if other not in _SIDE_CHANNEL and not other.startswith(_SIDE_CHANNEL_FAMILIES):
            timeline.problems["unknown_input"] += 1


def _status(timeline: Timeline, event: DaemonEvent, text: str) -> None:
    timeline.notice("status", timeline.event_identity(), {"text": text, "source": event.type})


def _string(value: object) -> str | None:
    return value if isinstance(value, str) else None
