"""The live wires of a scenario: daemon events, bare ACP updates, and an ACP JSON-RPC log."""

from collections.abc import Iterator

from chatgate.contract.jsonio import Json
from chatgate.scenario.beats import Beat
from chatgate.scenario.updates import SESSION_ID, START_MILLISECONDS, tool_call, update_of

WORKSPACE = "/home/tester/project"
MODEL_ERROR = "The model's stream was interrupted"
CONNECTION_ERROR = "The connection was reset"
NEXT_MODEL = "model-two"
OPTIONS = (
    {"optionId": "option-a", "name": "Allow once", "kind": "allow_once"},
    {"optionId": "option-b", "name": "Reject", "kind": "reject_once"},
)
OUTCOMES: dict[str | None, Json] = {
    "approved": {"outcome": "selected", "optionId": "option-a"},
    "rejected": {"outcome": "selected", "optionId": "option-b"},
    "resolved": {"outcome": "selected", "optionId": "answered-elsewhere"},
    "cancelled": {"outcome": "cancelled"},
    "expired": {"outcome": "expired"},
}
_NOTICES: dict[str | None, tuple[str, Json]] = {
    "model_switched": ("model_switched", {"modelId": NEXT_MODEL}),
    "connection_error": ("stream_error", {"error": CONNECTION_ERROR, "errorKind": "protocol_error"}),
    "history_truncated": (
        "history_truncated",
        {
            "reason": "replay_window_exceeded",
            "truncatedEvents": 4,
            "retainedEvents": 8,
            "maxBytes": 1024,
            "fullTranscriptAvailable": True,
        },
    ),
}


def daemon_events(beats: list[Beat], *, stamped: bool) -> list[Json]:
    events: list[Json] = []
    running = ""
    for beat in beats:
        running = running if beat.step.finish else beat.prompt_id
        for event_type, data in _events(beat, stamped):
            events.append(envelope(len(events) + 1, event_type, data) | {"promptId": running})
    return events


def envelope(number: int, event_type: str, data: Json) -> Json:
    meta = {"serverTimestamp": START_MILLISECONDS + number}
    return {
        "id": number,
        "v": 1,
        "type": event_type,
        "data": {"sessionId": SESSION_ID, **data},
        "_meta": meta,
    }


def _events(beat: Beat, stamped: bool) -> Iterator[tuple[str, Json]]:
    detail = beat.detail or {}
    stamp = {"_meta": {"qwenTranscript": {"segmentId": beat.id}}} if stamped else {}
    if update := update_of(beat, stamped=stamped):
        yield "session_update", {"update": update}
    elif beat.what == "ask":
        yield "permission_request", {"requestId": detail["requestId"], **_question(beat)}
    elif beat.what == "answer":
        yield (
            "permission_resolved",
            {"requestId": detail["requestId"], "outcome": OUTCOMES[beat.step.permission]},
        )
    elif beat.what == "command":
        yield "user_shell_command", {"command": beat.step.user_shell, "cwd": WORKSPACE, **stamp}
    elif beat.what == "output":
        yield "shell_output", {"text": beat.text, **detail, "source": "user-shell", **stamp}
    elif beat.what == "exit":
        yield "user_shell_result", {"exitCode": beat.step.exit_code}
    elif beat.what == "notice":
        yield _NOTICES[beat.step.notice]
    elif beat.turn.end == "error":
        yield "turn_error", {"message": MODEL_ERROR, "errorKind": "model_stream_interrupted"}
    else:
        if beat.turn.end == "cancelled":
            yield "prompt_cancelled", {"promptId": beat.prompt_id}
        yield "turn_complete", {"promptId": beat.prompt_id, "stopReason": _stop_reason(beat)}


def acp_updates(beats: list[Beat], *, stamped: bool) -> list[Json]:
    return [update for beat in beats if (update := update_of(beat, stamped=stamped))]


def acp_log(beats: list[Beat], *, stamped: bool) -> list[Json]:
    """Both directions in one log. Client and agent both count their requests from 1, as real ones do."""
    log: list[Json] = []
    prompts: dict[str, Json] = {}
    asked: dict[str, int] = {}
    count = 0
    for beat in beats:
        update = update_of(beat, stamped=stamped)
        stamp = {"_meta": {"qwenTranscript": {"promptId": beat.prompt_id}}} if stamped else {}
        if update and beat.kind == "user":
            if beat.prompt_id not in prompts:
                prompts[beat.prompt_id] = _params(
                    {"prompt": []} | ({"_meta": update["_meta"]} if stamped else {})
                )
                log.append(
                    {"id": len(prompts), "method": "session/prompt", "params": prompts[beat.prompt_id]}
                )
            prompts[beat.prompt_id]["prompt"].append(update["content"])
        elif update:
            log.append({"method": "session/update", "params": _params({"update": update})})
        elif beat.what == "ask":
            asked[beat.id] = count = count + 1
            log.append(
                {
                    "id": count,
                    "method": "session/request_permission",
                    "params": _params(_question(beat) | stamp),
                }
            )
        elif beat.what == "answer":
            answer = "cancelled" if beat.step.permission == "expired" else beat.step.permission
            log.append({"id": asked[beat.id], "result": {"outcome": OUTCOMES[answer]}})
        elif beat.what == "end" and beat.turn.end == "error":
            data = {"errorKind": "model_stream_interrupted"} | (
                {"promptId": beat.prompt_id} if stamped else {}
            )
            log.append({"id": len(prompts), "error": {"code": -32603, "message": MODEL_ERROR, "data": data}})
        elif beat.what == "end":
            log.append({"id": len(prompts), "result": {"stopReason": _stop_reason(beat), **stamp}})
    return [{"jsonrpc": "2.0", **message} for message in log]


def _question(beat: Beat) -> Json:
    return {"toolCall": tool_call(beat) | {"_meta": {"toolName": beat.step.tool}}, "options": list(OPTIONS)}


def _params(params: Json) -> Json:
    return {"sessionId": SESSION_ID, **params}


def _stop_reason(beat: Beat) -> str:
    return "cancelled" if beat.turn.end == "cancelled" else "end_turn"
