"""Splits JSON Lines or a server-sent event stream into numbered JSON texts."""

from collections.abc import Iterator
from functools import partial
from pathlib import Path

from chatgate.contract.errors import InputError

MAX_FILE_BYTES = 2 << 30
MAX_LINE_CHARACTERS = 64 << 20

_SSE_FRAMING = ("id:", "event:", "retry:", ":")


def json_texts(path: Path) -> Iterator[tuple[int, str]]:
    """Each message's text and the line where it starts. A byte that is not UTF-8 spoils its line alone."""
    try:
        if path.stat().st_size > MAX_FILE_BYTES:
            raise InputError(f"the file is larger than the limit of {MAX_FILE_BYTES >> 30} GiB", path=path)
        with path.open(encoding="utf-8-sig", errors="surrogateescape") as file:
            yield from _unframed(path, iter(partial(file.readline, MAX_LINE_CHARACTERS + 1), ""))
    except OSError as error:
        raise InputError(f"cannot read it: {error.strerror}", path=path) from error


def _unframed(path: Path, lines: Iterator[str]) -> Iterator[tuple[int, str]]:
    data: list[str] = []
    for number, line in enumerate(lines, 1):
        if len(line) > MAX_LINE_CHARACTERS:
            cause = f"the line is longer than the limit of {MAX_LINE_CHARACTERS:,} characters"
            raise InputError(cause, path=path, line=number)
        is_object = line[0] == "{"
        if not is_object and line.startswith("data:"):
            data.append(line[5:])
            continue
        if data:
            yield number - len(data), "".join(data)
            data.clear()
        if is_object or not (line.isspace() or line.startswith(_SSE_FRAMING)):
            yield number, line
    if data:
        yield number + 1 - len(data), "".join(data)
