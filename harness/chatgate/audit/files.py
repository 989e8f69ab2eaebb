"""Telling what a file is by its content, and reading it."""

import re
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from chatgate.contract import jsonio
from chatgate.contract.errors import InputError
from chatgate.contract.files import read_bytes
from chatgate.probes.exported import Export
from chatgate.probes.markup import is_document
from chatgate.probes.recorded import Recorded, recorded
from chatgate.probes.tree import MAX_WALK_DEPTH, walk
from chatgate.wire.lines import json_texts
from chatgate.wire.recording import read_recording

MAX_EXPORT_BYTES = 256 << 20
"""A larger file can only be a recording."""

_START = re.compile(rb"(?:\xef\xbb\xbf)?\s*+")
_UTF_16 = (b"\xff\xfe", b"\xfe\xff")


@dataclass(frozen=True)
class Stream:
    recorded: Recorded
    damaged_lines: list[int]


def read(path: Path) -> Export | Stream:
    return _export(path) or _stream(path)


def _export(path: Path) -> Export | None:
    if path.is_file() and path.stat().st_size > MAX_EXPORT_BYTES:
        return None
    whole = read_bytes(path, MAX_EXPORT_BYTES)
    if whole.startswith(_UTF_16):
        raise InputError("the file is in UTF-16", hint="save it as UTF-8", path=path)
    content = _START.sub(b"", whole, count=1)
    if content.startswith(b"<"):
        export = Export(html=whole)
        export.document = export.markup.document
        return _shallow(export, path)
    with suppress(ValueError, RecursionError):
        if is_document(value := jsonio.loads_mended(content)):
            return _shallow(Export(value), path)
    if content.startswith(b"{") and b'"schemaVersion"' in content[:200]:
        raise InputError("this starts like an export document, but is not valid JSON", path=path)
    return None


def _shallow(export: Export, path: Path) -> Export:
    """What lies deeper would not be searched for secrets."""
    values = [export.document] if export.html is None else export.markup.data
    if any(len(keys) == MAX_WALK_DEPTH for keys, _ in walk(values)):
        raise InputError(f"its JSON is nested past the limit of {MAX_WALK_DEPTH} levels", path=path)
    return export


def _stream(path: Path) -> Stream:
    recording = read_recording(path)
    recording.messages.clear()  # The probes read each message as it stands, and not as typed.
    damaged = set(recording.damaged_lines)
    whole = {line: jsonio.loads(text.encode()) for line, text in json_texts(path) if line not in damaged}
    return Stream(recorded(recording.source, list(whole.values()), whole), recording.damaged_lines)
