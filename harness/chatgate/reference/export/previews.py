"""Typed previews, built anew kind by kind. Nothing here reads a raw field."""

from collections.abc import Callable

from chatgate.contract.jsonio import Json
from chatgate.reference.export import rasters, references
from chatgate.reference.export.sanitizer import Sanitizer, count, one_of, present


def option(source: Json, clean: Sanitizer) -> Json:
    label, description = clean.text(source.get("label")) or "", clean.text(source.get("description"))
    return present(label=label, description=description) | {"raw": None}


def _ask_user_question(source: Json, clean: Sanitizer) -> Json:
    return {
        "questions": [
            present(
                header=clean.text(question.get("header")),
                question=clean.text(question.get("question")) or "",
                options=[option(choice, clean) for choice in clean.objects(question.get("options"))],
            )
            | {"raw": None}
            for question in clean.objects(source.get("questions"))
        ]
    }


def _command(source: Json, clean: Sanitizer) -> Json:
    return present(command=clean.text(source.get("command")) or "", cwd=clean.folder(source.get("cwd")))


def _file_diff(source: Json, clean: Sanitizer) -> Json:
    return present(
        path=clean.path(source.get("path")) or "",
        oldText=clean.text(source.get("oldText")),
        newText=clean.text(source.get("newText")),
        patch=clean.text(source.get("patch")),
    )


def _file_read(source: Json, clean: Sanitizer) -> Json:
    lines = [count(line) for line in clean.items(source.get("range"))]
    is_range = len(lines) == 2 and None not in lines
    return present(path=clean.path(source.get("path")) or "", range=lines if is_range else None)


def _web_fetch(source: Json, clean: Sanitizer) -> Json:
    return present(url=clean.url(source.get("url")) or "", method=clean.label(source.get("method")))


def _mcp_invocation(source: Json, clean: Sanitizer) -> Json:
    return present(
        serverId=clean.label(source.get("serverId")) or "",
        toolName=clean.label(source.get("toolName")) or "",
        argsSummary=clean.text(source.get("argsSummary")),
    )


def _code_block(source: Json, clean: Sanitizer) -> Json:
    return present(
        code=clean.text(source.get("code")) or "",
        language=clean.label(source.get("language")),
        origin=clean.path(source.get("origin")),
    )


def _search(source: Json, clean: Sanitizer) -> Json:
    return present(
        query=clean.text(source.get("query")) or "",
        resultCount=count(source.get("resultCount")),
        top=clean.texts(source.get("top")) or None,
    )


def _tabular(source: Json, clean: Sanitizer) -> Json:
    columns = clean.texts(source.get("columns"))
    names = dict(enumerate(columns))
    rows = [
        [clean.named_text(names.get(column), cell) or "" for column, cell in enumerate(clean.items(row))]
        for row in clean.items(source.get("rows"))
    ]
    return present(columns=columns, rows=rows, totalRows=count(source.get("totalRows")))


def _image_generation(source: Json, clean: Sanitizer) -> Json:
    uri = clean.typed(source.get("thumbnailUrl"), str)
    thumbnail = clean.image(rasters.of_uri(uri)) if uri else None
    return present(
        prompt=clean.text(source.get("prompt")) or "",
        thumbnailUrl=thumbnail.uri if thumbnail else None,
        model=clean.label(source.get("model")),
    )


def _subagent_delegation(source: Json, clean: Sanitizer) -> Json:
    # `parentDelegationId` is a native id. The block's own parent says the same.
    return {
        "agentName": clean.label(source.get("agentName")) or "",
        "task": clean.text(source.get("task")) or "",
    }


def _key_value(source: Json, clean: Sanitizer) -> Json:
    return {
        "rows": [
            {
                "label": clean.text(row.get("label")) or "",
                "value": clean.named_text(row.get("label"), row.get("value")) or "",
            }
            for row in clean.objects(source.get("rows"))
        ]
    }


def _todo_list(source: Json, clean: Sanitizer) -> Json:
    steps = clean.objects(source.get("entries"))
    names, blockers = references.plan_steps(steps, clean.notes)
    ids = [clean.alias("step", name) for name in names]
    plan = source.get("planId")
    was_cut = source.get("truncated") is True
    clean.notes["list_cut"] += was_cut
    return present(
        entries=[
            present(
                id=ids[position],
                content=clean.text(step.get("content")) or "",
                status=one_of(step.get("status"), ("in_progress", "completed")) or "pending",
                priority=one_of(step.get("priority"), ("high", "medium", "low")),
                blockedBy=[ids[blocker] for blocker in blockers[position]] or None,
            )
            for position, step in enumerate(steps)
        ],
        truncated=was_cut or (bool(steps) and len(steps) < len(source["entries"])) or None,
        planId=clean.alias("plan", plan) if isinstance(plan, str) else None,
        revision=count(source.get("revision")),
    )


def _generic(source: Json, clean: Sanitizer) -> Json:
    return present(summary=clean.text(source.get("summary")))


PREVIEWS: dict[str, Callable[[Json, Sanitizer], Json]] = {
    "ask_user_question": _ask_user_question,
    "command": _command,
    "file_diff": _file_diff,
    "file_read": _file_read,
    "web_fetch": _web_fetch,
    "mcp_invocation": _mcp_invocation,
    "code_block": _code_block,
    "search": _search,
    "tabular": _tabular,
    "image_generation": _image_generation,
    "subagent_delegation": _subagent_delegation,
    "key_value": _key_value,
    "todo_list": _todo_list,
    "generic": _generic,
}


def preview(source: object, clean: Sanitizer) -> Json:
    if isinstance(source, dict) and isinstance(kind := source.get("kind"), str) and kind in PREVIEWS:
        return {"kind": kind, **PREVIEWS[kind](source, clean)}
    clean.notes["preview_missing"] += 1
    return {"kind": "generic", "summary": "The details cannot be exported safely."}


def result_preview(source: object, clean: Sanitizer) -> Json | None:
    match source:
        case {"kind": "text" | "question_answers", "text": str(text)} | {
            "kind": "shell_result",
            "result": {"text": str(text)},
        }:
            return {"kind": "text", "text": clean.text(text)}
        case {"kind": "todo_list"}:
            return preview(source, clean)
        case {"kind": "generic", "summary": str(summary)} if summary.replace("\ufeff", "").strip():
            return preview(source, clean)
    return None
