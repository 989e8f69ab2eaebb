"""Where Markdown as models write it differs from CommonMark, which would drop or mangle the text."""

import re
from collections.abc import Iterator
from typing import Any

from chatgate.reference.export.markdown_policy import PARSER

_BRACKETED_MATHS = re.compile(
    rb"\\\( ?(?P<inline>(?:[^\\\n$]|\\[^()\n]){1,999}?) ?\\\)"
    rb"|(?<!\S)\\\[(?P<display>\s(?:[^\\$]|\\[^\[\]]){1,3999}+)\\\]"
)


def events(text: str) -> Iterator[Any]:
    if "\\(" in text or "\\[" in text:
        text = _with_dollars(text)
    return _with_surplus_cells(text) if "|" in text else PARSER.events(text)


def _with_dollars(text: str) -> str:
    r"""Read `\(x\)` and `\[ x \]` as formulas, outside code."""
    source, parts, done = text.encode(), [], 0
    event: Any
    for event, place in PARSER.events_with_range(text):
        tag = event.get("Start", event) if isinstance(event, dict) else event
        name = tag if isinstance(tag, str) else next(iter(tag))
        if name in ("Code", "CodeBlock", "HtmlBlock", "InlineMath", "DisplayMath") and place["start"] >= done:
            parts += [_BRACKETED_MATHS.sub(_dollars, source[done : place["start"]])]
            parts += [source[place["start"] : place["end"]]]
            done = place["end"]
    return b"".join([*parts, _BRACKETED_MATHS.sub(_dollars, source[done:])]).decode()


def _dollars(formula: re.Match[bytes]) -> bytes:
    if formula["display"]:
        return b"$$%s$$" % b" ".join(formula["display"].split())
    return b"$%s$" % formula["inline"].strip()


def _with_surplus_cells(text: str) -> Iterator[Any]:
    """A row with more cells than the table has columns keeps the rest in its last cell."""
    source, row_end = text.encode(), 0
    held: tuple[Any, Any] | None = None
    event: Any
    for event, place in PARSER.events_with_range(text, merge_text=True):
        if held:
            rest = source[held[1]["end"] : row_end] if event == {"End": "TableRow"} else b""
            if surplus := rest.decode().rstrip("| \t\r\n"):
                yield {"Text": surplus}
            yield held[0]
            held = None
        if event == {"End": "TableCell"}:
            held = event, place
            continue
        if event == {"Start": "TableRow"}:
            row_end = place["end"]
        yield event
