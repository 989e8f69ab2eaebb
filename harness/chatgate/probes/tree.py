"""Walking JSON that nobody has validated."""

import re
from collections.abc import Iterable, Iterator
from typing import Any

from chatgate.contract.jsonio import Json

Keys = tuple[str | int, ...]

MAX_WALK_DEPTH = 200

_FIELD_NAME = re.compile(r"[A-Za-z_]{1,40}")


def walk(root: Any) -> Iterator[tuple[Keys, Any]]:
    """Every value with the keys that lead to it, in document order."""
    stack: list[tuple[Keys, Any]] = [((), root)]
    while stack:
        keys, value = stack.pop()
        yield keys, value
        if isinstance(value, dict | list) and len(keys) < MAX_WALK_DEPTH:
            items = value.items() if isinstance(value, dict) else enumerate(value)
            stack.extend(reversed([((*keys, key), item) for key, item in items]))


def strings(root: Any) -> Iterator[tuple[Keys, str]]:
    return ((keys, value) for keys, value in walk(root) if isinstance(value, str))


def objects(value: Any) -> list[Json]:
    """The objects of what should be an array of them."""
    return [item for item in value if isinstance(item, dict)] if isinstance(value, list) else []


def at(value: Any, *names: str) -> Any:
    for name in names:
        value = value.get(name) if isinstance(value, dict) else None
    return value


def text_at(value: Any, *names: str) -> str | None:
    text = at(value, *names)
    return text if isinstance(text, str) and text else None


def place(keys: Iterable[str | int]) -> str:
    """`blocks[3].preview.command`. A key that is no plain name may be content, and is not shown."""
    steps = (
        f"[{key}]" if isinstance(key, int) else f".{key}" if _FIELD_NAME.fullmatch(key) else ".*"
        for key in keys
    )
    return "".join(steps).removeprefix(".") or "the document"
