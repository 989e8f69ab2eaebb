"""Typed previews: what a call did and what came of it, in a form that needs no raw field."""

import re
from collections.abc import Callable
from typing import Any

from chatgate.contract.jsonio import Json

_SECRET_NAME = re.compile(
    r"passw|secret|credential|authorization|cookie|token$|(api|private|access).?key", re.I
)
_PATH = ("file_path", "path", "absolute_path", "filePath")


def tool_preview(call: Json) -> Json:
    """The first reading that fits the call's arguments, from the most specific to the least."""
    arguments = call["rawInput"] if isinstance(call.get("rawInput"), dict) else {}
    name = call.get("toolName", "")
    for reading in _READINGS:
        if preview := reading(name, arguments):
            return _present(preview)
    for part in _objects(call.get("content")):
        if part.get("type") == "diff" and (path := _text(part, "path")):
            return _diff(path, part.get("oldText"), part.get("newText"), None)
    rows = _rows(arguments)
    return {"kind": "key_value", "rows": rows} if rows else {"kind": "generic", "summary": call["title"]}


def result_preview(status: str, content: Any, raw_output: Any) -> Json:
    """Only output that is known to be for display counts. Any other raw output gives a bare summary."""
    is_shell = isinstance(raw_output, dict) and raw_output.get("type") == "shell_result"
    text = _text(raw_output, "text", "output") if is_shell else None
    text = text or "\n".join(filter(None, map(_text_of_part, _objects(content))))
    return {"kind": "text", "text": text} if text else {"kind": "generic", "summary": status.capitalize()}


def plan_preview(entries: Any, plan_id: Any = None, revision: Any = None) -> Json:
    steps = []
    for number, entry in enumerate(_objects(entries), 1):
        meta = entry.get("_meta")
        stamped = meta.get("qwenTodo") if isinstance(meta, dict) else None
        entry = entry | stamped if isinstance(stamped, dict) else entry
        status, blocked_by = entry.get("status"), entry.get("blockedBy")
        step = {
            "id": _text(entry, "id") or f"step-{number}",
            "content": _text(entry, "content") or "",
            "status": status if status in ("in_progress", "completed") else "pending",
            "priority": entry.get("priority") if entry.get("priority") in ("high", "medium", "low") else None,
            "blockedBy": list(map(str, blocked_by)) if isinstance(blocked_by, list) and blocked_by else None,
        }
        steps.append(_present(step))
    plan_id = plan_id if isinstance(plan_id, str) else None
    revision = revision if type(revision) is int else None
    return _present({"kind": "todo_list", "entries": steps, "planId": plan_id, "revision": revision})


def _questions(name: str, arguments: Json) -> Json | None:
    if "questions" not in arguments:
        return None
    questions = [
        _present({"header": _text(asked, "header"), "question": _text(asked, "question") or ""})
        | {"options": [_option(option) for option in _objects(asked.get("options"))], "raw": asked}
        for asked in _objects(arguments.get("questions"))
    ]
    return {"kind": "ask_user_question", "questions": questions} if questions else None


def _option(option: Json) -> Json:
    return _present(
        {"label": _text(option, "label") or "", "description": _text(option, "description"), "raw": option}
    )


def _named_tool(name: str, arguments: Json) -> Json | None:
    """Tools that only their name tells from others."""
    lowered = name.lower()
    prompt, query = _text(arguments, "prompt"), _text(arguments, "query", "pattern")
    if lowered in ("todo_write", "todowrite") and "todos" in arguments:
        return plan_preview(arguments["todos"])
    if len(parts := name.split("__", 2)) == 3 and parts[0] == "mcp":
        summary = ", ".join(f"{row['label']}={row['value']}" for row in _rows(arguments))
        return {
            "kind": "mcp_invocation",
            "serverId": parts[1],
            "toolName": parts[2],
            "argsSummary": summary or None,
        }
    if prompt and (agent := _text(arguments, "subagent_type")):
        return {"kind": "subagent_delegation", "agentName": agent, "task": prompt}
    if query and any(word in lowered for word in ("grep", "search", "glob")):
        return {"kind": "search", "query": query}
    if prompt and "image" in lowered:
        return {"kind": "image_generation", "prompt": prompt, "model": _text(arguments, "model")}
    return None


def _file(name: str, arguments: Json) -> Json | None:
    if not (path := _text(arguments, *_PATH)):
        return None
    lowered = name.lower()
    written = arguments.get("content") if "write" in lowered or "edit" in lowered else None
    changes = (arguments.get("old_string"), arguments.get("new_string", written), arguments.get("patch"))
    if str in map(type, changes):
        return _diff(path, *changes)
    if "read" not in lowered:
        return None
    offset, limit = arguments.get("offset", 0), arguments.get("limit")
    lines = [offset + 1, offset + limit] if type(offset) is int and type(limit) is int else None
    return {"kind": "file_read", "path": path, "range": lines}


def _by_shape(name: str, arguments: Json) -> Json | None:
    if url := _text(arguments, "url"):
        return {"kind": "web_fetch", "url": url, "method": _text(arguments, "method")}
    if code := _text(arguments, "code"):
        return {"kind": "code_block", "code": code, "language": _text(arguments, "language")}
    columns, rows = arguments.get("columns"), arguments.get("rows")
    if isinstance(columns, list) and isinstance(rows, list) and all(isinstance(row, list) for row in rows):
        cells = [list(map(_scalar, row)) for row in rows]
        return {"kind": "tabular", "columns": list(map(_scalar, columns)), "rows": cells}
    if command := _text(arguments, "command"):
        return {"kind": "command", "command": command, "cwd": _text(arguments, "cwd", "directory")}
    return None


_READINGS: tuple[Callable[[str, Json], Json | None], ...] = (_questions, _named_tool, _file, _by_shape)


def _rows(arguments: Json) -> list[Json]:
    return [
        {"label": label, "value": "[redacted]" if _SECRET_NAME.search(label) else _scalar(value)}
        for label, value in arguments.items()
        if isinstance(value, str | int | float)
    ]


def _diff(path: str, old: Any, new: Any, patch: Any) -> Json:
    texts = {"oldText": old, "newText": new, "patch": patch}
    return {"kind": "file_diff", "path": path} | {
        key: text for key, text in texts.items() if isinstance(text, str)
    }


def _text(fields: Json, *names: str) -> str | None:
    for name in names:
        if (value := fields.get(name)) and isinstance(value, str):
            return value
    return None


def _text_of_part(part: Json) -> str | None:
    return _text(content, "text") if isinstance(content := part.get("content"), dict) else None


def _objects(values: Any) -> list[Json]:
    return [value for value in values if isinstance(value, dict)] if isinstance(values, list) else []


def _scalar(value: Any) -> str:
    if isinstance(value, bool):
        return str(value).lower()
    return str(value) if isinstance(value, str | int | float) else ""


def _present(fields: Json) -> Json:
    return {name: value for name, value in fields.items() if value is not None}
