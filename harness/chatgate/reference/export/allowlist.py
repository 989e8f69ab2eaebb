"""For each kind of block, a new object that holds the allowed fields and no others. Ids come later."""

from collections.abc import Callable

from chatgate.contract import budgets
from chatgate.contract.jsonio import Json
from chatgate.contract.model import ERROR_KINDS, TEXT_KINDS, Block
from chatgate.reference.export import previews
from chatgate.reference.export.rasters import Raster
from chatgate.reference.export.sanitizer import Sanitizer, count, one_of, present

_STREAMS = ("stdout", "stderr")
_RESOLUTIONS = ("approved", "rejected", "cancelled", "expired")


def _message(source: Block, clean: Sanitizer) -> Json:
    text = clean.markdown(source.get("text")) or ""
    images = [clean.image(_raster(image)) for image in clean.items(source.get("images"))]
    for attachments in ("files", "resourceLinks"):
        clean.notes["attachment_omitted"] += len(clean.items(source.get(attachments)))
    return present(
        text=text or ("(image omitted)" if images and not any(images) else ""),
        streaming=False,
        collapsed=source.get("collapsed") is True or None,
        images=[{"data": image.data, "mimeType": image.mime_type} for image in images if image] or None,
        usage=_usage(source.get("usage")) if source["kind"] == "assistant" else None,
    )


def _raster(image: object) -> Raster | None:
    match image:
        case {"mimeType": str(mime_type), "data": str(data)}:
            return Raster(mime_type.lower(), data)
    return None


def _usage(source: object) -> Json | None:
    if not isinstance(source, dict):
        return None
    usage = present(
        **{name: count(source.get(name)) for name in ("inputTokens", "outputTokens", "cachedTokens")}
    )
    return usage if usage.keys() >= {"inputTokens", "outputTokens"} else None


def _call(source: Block, clean: Sanitizer) -> Json:
    """What a tool call and the request to allow it have in common."""
    name = clean.label(source.get("toolName"))
    title = source.get("title")
    # A producer that has no title for a call may use its id.
    is_native_id = title in (source.get("toolCallId"), source.get("requestId"))
    return present(
        title=(None if is_native_id else clean.text(title)) or name or "Tool call",
        toolName=name,
        toolKind=clean.label(source.get("toolKind")),
        preview=previews.preview(source.get("preview"), clean),
    )


def _tool(source: Block, clean: Sanitizer) -> Json:
    status = one_of(source.get("status"), ("completed", "failed", "cancelled", "canceled"))
    result = previews.result_preview(source.get("resultPreview"), clean)
    if status is None:
        # A document has no word for a call that is still running.
        clean.notes["tool_unfinished"] += 1
        result = result or {"kind": "generic", "summary": "This call had not finished at the time of export."}
    elif result is None and status in ("completed", "failed"):
        had_output = any(source.get(name) for name in ("resultPreview", "rawOutput", "content", "details"))
        clean.notes["preview_missing" if had_output else "result_empty"] += 1
        result = {
            "kind": "generic",
            "summary": "The result cannot be exported safely." if had_output else "No output.",
        }
    return _call(source, clean) | present(
        status=status or "cancelled",
        resultPreview=result,
        subagentType=clean.label(source.get("subagentType")),
    )


def _permission(source: Block, clean: Sanitizer) -> Json:
    resolved = source.get("resolved")
    return _call(source, clean) | present(
        options=[
            {"optionId": f"option-{number}", **previews.option(option, clean)}
            for number, option in enumerate(clean.objects(source.get("options")), 1)
        ],
        resolved=(one_of(resolved, _RESOLUTIONS) or "resolved") if resolved else None,
    )


def _shell(source: Block, clean: Sanitizer) -> Json:
    return present(text=clean.text(source.get("text")) or "", stream=one_of(source.get("stream"), _STREAMS))


def _user_shell(source: Block, clean: Sanitizer) -> Json:
    command = clean.text(source.get("command")) or ""
    return _shell(source, clean) | present(command=command, cwd=clean.folder(source.get("cwd")))


def _notice(source: Block, clean: Sanitizer) -> Json:
    return present(
        text=clean.text(source.get("text")) or "",
        code=clean.label(source.get("code"), budgets.MAX_CODE_LENGTH),
        errorKind=one_of(source.get("errorKind"), ERROR_KINDS),
        source=clean.label(source.get("source"), budgets.MAX_CODE_LENGTH),
    )


def _prompt_cancelled(source: Block, clean: Sanitizer) -> Json:
    return present(reason=clean.text(source.get("reason")))


FIELDS: dict[str, Callable[[Block, Sanitizer], Json]] = {
    **dict.fromkeys(TEXT_KINDS, _message),
    "tool": _tool,
    "permission": _permission,
    "shell": _shell,
    "user_shell": _user_shell,
    "status": _notice,
    "error": _notice,
    "prompt_cancelled": _prompt_cancelled,
}


def safe_block(source: Block, clean: Sanitizer) -> Json | None:
    kind = source.get("kind")
    if not isinstance(kind, str) or kind not in FIELDS:
        clean.notes["debug_excluded" if kind == "debug" else "block_unknown"] += 1
        return None
    return {
        "kind": kind,
        "clientReceivedAt": 0,
        "createdAt": 0,
        "updatedAt": 0,
        **FIELDS[kind](source, clean),
    }
