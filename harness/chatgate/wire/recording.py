"""A recording: the typed messages of one source, and the lines that could not be read."""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from itertools import chain, islice
from pathlib import Path
from typing import Any

import msgspec

from chatgate.contract import jsonio
from chatgate.contract.errors import InputError
from chatgate.contract.model import Source
from chatgate.wire.lines import json_texts
from chatgate.wire.messages import AcpMessage, ChatRecord, DaemonEvent

MAX_NESTING = 200

_TYPES: dict[Source, type[Any]] = {"daemon": DaemonEvent, "acp": AcpMessage, "records": ChatRecord}
_LINES_TO_RECOGNISE = 100
_TOO_SHORT_TO_BE_DEEP = 2 * MAX_NESTING


class Recording(msgspec.Struct):
    source: Source
    messages: list[Any] = []
    damaged_lines: list[int] = []


def read_recording(path: Path) -> Recording:
    """Read a file of any of the three sources. A damaged line costs that line alone."""
    texts = json_texts(path)
    head = list(islice(texts, _LINES_TO_RECOGNISE))
    recording = Recording(_recognise(path, head))
    message_type = _TYPES[recording.source]
    decode = msgspec.json.Decoder(message_type).decode
    for number, text in chain(head, texts):
        try:
            try:
                message = decode(text)
            except msgspec.DecodeError:
                message = msgspec.convert(jsonio.loads(text.encode()), message_type)
            if len(text) > _TOO_SHORT_TO_BE_DEEP:
                _refuse_deep(text)
        except (ValueError, msgspec.ValidationError, RecursionError):
            recording.damaged_lines.append(number)
        else:
            recording.messages.append(message)
    return recording


def recording_of(source: Source, messages: Iterable[object]) -> Recording:
    """Type messages that are already parsed. Their position stands for a line number."""
    recording = Recording(source)
    for number, message in enumerate(messages, 1):
        try:
            recording.messages.append(msgspec.convert(message, _TYPES[source]))
        except msgspec.ValidationError:
            recording.damaged_lines.append(number)
    return recording


def read_objects(path: Path) -> Iterator[jsonio.Json]:
    """The messages of a file as they stand, for handing to a target. Here a damaged line is an error."""
    for number, text in json_texts(path):
        try:
            message = jsonio.loads(text.encode())
            _refuse_deep(text)
        except (ValueError, RecursionError):
            message = None
        if not isinstance(message, dict):
            hint = f"write one JSON object on each line, in UTF-8, nested {MAX_NESTING} levels at most"
            raise InputError("this is not a JSON object", hint=hint, path=path, line=number)
        yield message


def source_of(message: jsonio.Json) -> Source | None:
    if message.keys() & {"sessionUpdate", "jsonrpc", "method", "update"}:
        return "acp"
    if "type" in message and "uuid" in message:
        return "records"
    return "daemon" if "type" in message and message.keys() & {"data", "v"} else None


def _recognise(path: Path, head: list[tuple[int, str]]) -> Source:
    if not head:
        raise InputError("the file holds no messages", path=path)
    for _, text in head:
        with suppress(ValueError, RecursionError):
            message = jsonio.loads(text.encode())
            if isinstance(message, dict) and (source := source_of(message)):
                return source
    hint = "give daemon events, ACP updates or chat records: one JSON object on each line (or SSE), in UTF-8"
    raise InputError("this is not a chat recording", hint=hint, path=path, line=head[0][0])


def _refuse_deep(text: str) -> None:
    """Deeper values would exhaust the stack later, where no line number is known."""
    if text.count("{") + text.count("[") <= MAX_NESTING:
        return
    level = [jsonio.loads(text.encode())]
    for _ in range(MAX_NESTING):
        children = chain.from_iterable(item.values() if isinstance(item, dict) else item for item in level)
        level = [child for child in children if isinstance(child, dict | list)]
        if not level:
            return
    raise RecursionError
