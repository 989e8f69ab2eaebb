"""What one block shows, as plain text. Runtime modes read raw fields; document mode reads typed ones."""

import json
from collections.abc import Iterator
from typing import Any

from chatgate.contract.jsonio import Json
from chatgate.contract.model import Block


def runtime_text(block: Block) -> str:
    if block["kind"] == "tool":
        return _lines(
            block.get("title"), *(_raw(block.get(name)) for name in ("rawInput", "content", "rawOutput"))
        )
    if block["kind"] == "permission":
        call = block["toolCall"] if isinstance(block.get("toolCall"), dict) else {}
        return _lines(block.get("title"), _raw(call.get("rawInput")), block.get("resolved"))
    return _plain(block)


def document_text(block: Block) -> str:
    if block["kind"] == "tool":
        ended = block.get("status") in ("completed", "failed")
        result = block.get("resultPreview") or ("[result not available]" if ended else None)
        return _lines(
            block.get("title"), block.get("status"), *_values(block.get("preview")), *_values(result)
        )
    if block["kind"] == "permission":
        labels = (option.get("label") for option in block.get("options", ()))
        return _lines(block.get("title"), *_values(block.get("preview")), *labels, block.get("resolved"))
    return _plain(block)


def file_path(block: Block) -> str | None:
    """The file that a call worked on."""
    sources = [block.get("rawInput"), *_list(block.get("content")), *_list(block.get("locations"))]
    paths = (
        source.get(name) for source in sources if isinstance(source, dict) for name in ("file_path", "path")
    )
    return next((path for path in paths if path and isinstance(path, str)), None)


def written_file(block: Block) -> Json | None:
    """The turn's output for a write: the whole content, which a preview may have cut."""
    if block.get("toolName") != "write_file" or not (path := file_path(block)):
        return None
    arguments = block["rawInput"] if isinstance(block.get("rawInput"), dict) else {}
    diffs = (part.get("newText") for part in _list(block.get("content")) if isinstance(part, dict))
    content = next((text for text in (arguments.get("content"), *diffs) if isinstance(text, str)), None)
    return None if content is None else {"path": path, "content": content}


def _plain(block: Block) -> str:
    if block["kind"] == "prompt_cancelled":
        return _lines("Cancelled", block.get("reason"))
    return _lines(block.get("command"), block.get("text"))


def _raw(value: Any) -> str:
    return "\n".join(_values(value, skip=("type",)))


def _values(value: Any, skip: tuple[str, ...] = ("kind", "raw")) -> Iterator[str]:
    if isinstance(value, dict):
        for name, inner in value.items():
            if name not in skip:
                yield from _values(inner, skip)
    elif isinstance(value, list):
        for inner in value:
            yield from _values(inner, skip)
    elif value is not None:
        yield value if isinstance(value, str) else json.dumps(value)


def _list(value: Any) -> list[Any]:
    return value if isinstance(value, list) else []


def _lines(*parts: Any) -> str:
    return "\n".join(part for part in parts if part and isinstance(part, str))
