"""JSON as JavaScript producers write it: a string may hold half of a surrogate pair."""

import json
import re
from typing import Any

import msgspec

Json = dict[str, Any]

_SURROGATE = re.compile("[\ud800-\udfff]")


def mend(text: str) -> str:
    """Join the halves of each surrogate pair, and replace a half that stays alone."""
    if text.isascii() or not _SURROGATE.search(text):
        return text
    return text.encode("utf-16", "surrogatepass").decode("utf-16", "replace")


def dumps(value: object) -> bytes:
    """Compact JSON that keeps a lone surrogate, as an escape."""
    try:
        return msgspec.json.encode(value)
    except UnicodeEncodeError:
        return json.dumps(value, separators=(",", ":")).encode()


def loads(data: bytes) -> Any:
    """Parse JSON and keep lone surrogates, since the other half may come in the next chunk."""
    try:
        return msgspec.json.decode(data)
    except msgspec.DecodeError:
        return json.loads(data.decode())


def loads_mended(data: bytes) -> Any:
    """Parse JSON into strings that can all be written as UTF-8."""
    try:
        return msgspec.json.decode(data)
    except msgspec.DecodeError:
        return msgspec.json.decode(mend(json.dumps(loads(data), ensure_ascii=False)))


def pretty(value: object) -> bytes:
    """Indented JSON with a final newline, for files that people read."""
    return json.dumps(value, indent=2, ensure_ascii=False).encode("utf-8", "backslashreplace") + b"\n"
