"""The ACP session update that tells of a beat. Daemon events and ACP logs wrap these."""

from chatgate.contract.jsonio import Json
from chatgate.scenario.beats import PLAN_ID, Beat

SESSION_ID = "session-0001"
START_MILLISECONDS = 1_700_000_000_000
UNKNOWN_PAYLOAD = "payload-of-unknown-input"
SUBAGENT_TYPE = "helper"

_TOOL_KINDS: dict[str | None, str] = {
    "read_file": "read",
    "write_file": "edit",
    "run_shell_command": "execute",
}
_CHUNK = {"user": "user_message_chunk", "assistant": "agent_message_chunk", "thought": "agent_thought_chunk"}


def update_of(beat: Beat, *, stamped: bool) -> Json | None:
    step, detail = beat.step, beat.detail or {}
    call = {"toolCallId": beat.id}
    meta: Json = {}
    stamp: Json = {"batchId": beat.batch} if beat.batch else {"segmentId": beat.id}
    update: Json
    match beat.what:
        case "text" | "usage":
            update = {"sessionUpdate": _CHUNK[beat.kind], "content": {"type": "text", "text": beat.text}}
            meta = {"usage": wire_usage(detail)} if beat.what == "usage" else {}
        case "image":
            update = {"sessionUpdate": _CHUNK[beat.kind], "content": {"type": "image", **detail}}
        case "announce":
            update = {"sessionUpdate": "tool_call", **tool_call(beat)}
            meta = {"toolName": step.tool}
        case "detach":
            update = {"sessionUpdate": "tool_call_update", **call, "status": "in_progress"}
            update["rawOutput"] = {"status": "background"}
        case "result":
            update = {"sessionUpdate": "tool_call_update", **call, "status": step.status, **raw_result(beat)}
        case "plan":
            update = {"sessionUpdate": "plan", "entries": list(map(_plan_entry, step.plan or []))}
            meta = {
                "qwenTodoPlan": {"id": PLAN_ID}
                | ({} if step.revision is None else {"revision": step.revision})
            }
            stamp = {"planToolCallId": beat.id}
        case "output" if beat.kind == "shell":
            update = {"sessionUpdate": "shell_output", "text": beat.text, **detail}
        case "unknown":
            return {"sessionUpdate": step.unknown, "payload": {"note": UNKNOWN_PAYLOAD}}
        case _:
            return None
    if beat.lane:
        meta |= {"parentToolCallId": beat.lane, "subagentType": SUBAGENT_TYPE}
    if stamped or beat.what == "plan":
        meta["qwenTranscript"] = stamp | ({"promptId": beat.prompt_id} if stamped else {})
    return update | ({"_meta": meta} if meta else {})


def tool_call(beat: Beat) -> Json:
    path = beat.step.args.get("file_path")
    return {
        "toolCallId": beat.id,
        "title": f"Call {beat.step.tool}",
        "kind": _TOOL_KINDS.get(beat.step.tool, "other"),
        "status": "pending",
        "rawInput": beat.step.args,
    } | ({"locations": [{"path": path}]} if isinstance(path, str) else {})


def raw_result(beat: Beat) -> Json:
    text = {"type": "content", "content": {"type": "text", "text": beat.step.result}}
    return {"rawOutput": {"durationMs": 12}} | ({"content": [text]} if beat.step.result else {})


def wire_usage(usage: Json) -> Json:
    return {name.replace("cachedTokens", "cachedReadTokens"): count for name, count in usage.items()}


def _plan_entry(entry: Json) -> Json:
    own = {name: entry[name] for name in ("id", "blockedBy") if name in entry}
    return {name: value for name, value in entry.items() if name not in own} | {"_meta": {"qwenTodo": own}}
