"""What an export document holds for its reader: text, Markdown and pictures."""

import base64
import io
import re
import struct
import warnings
from collections.abc import Iterator
from typing import Any, NamedTuple

import pyromark
from PIL import Image

from chatgate.contract.budgets import RASTER_TYPES
from chatgate.contract.jsonio import Json
from chatgate.contract.model import TEXT_KINDS
from chatgate.probes.tree import Keys, objects, strings, walk

# Fields that a reader sees as prose, code or output. Ids, enumerations and short labels are not counted.
_VISIBLE_FIELDS = frozenset(
    "text title label description command question oldText newText patch url argsSummary code query top "  # noqa: SIM905
    "columns rows prompt task value content summary reason".split()
)
_OPTIONS = pyromark.Options.ENABLE_MATH | pyromark.Options.ENABLE_TABLES
_DATA_URI = re.compile(r"data:([^;,]*);base64,", re.IGNORECASE)


class Raster(NamedTuple):
    size: tuple[int, int]
    animated: bool


class Picture(NamedTuple):
    keys: Keys
    mime_type: str
    """Empty for a picture that is not embedded."""
    data: str

    def inspect(self) -> Raster | None:
        """None unless the bytes are a picture of the declared type."""
        if self.mime_type not in RASTER_TYPES:
            return None
        declared = self.mime_type.removeprefix("image/").upper()
        try:
            with warnings.catch_warnings(action="ignore"):
                image = Image.open(io.BytesIO(base64.b64decode(self.data, validate=True)), formats=[declared])
                # A camera's JPEG may carry a second picture, which no browser plays.
                return Raster(image.size, declared != "JPEG" and getattr(image, "is_animated", False))
        except Image.DecompressionBombError:
            return Raster((0, 0), animated=False)
        except (OSError, ValueError, SyntaxError, IndexError, struct.error):
            return None


class Prose(NamedTuple):
    """A Markdown text, taken apart."""

    text: str
    links: list[str]
    images: list[str]
    diagrams: int


def field_of(keys: Keys) -> str:
    return next((key for key in reversed(keys) if isinstance(key, str)), "")


def visible_texts(value: Any) -> Iterator[tuple[Keys, str]]:
    return ((keys, text) for keys, text in strings(value) if field_of(keys) in _VISIBLE_FIELDS)


def markdown_texts(document: Json) -> Iterator[tuple[Keys, str]]:
    for index, block in enumerate(objects(document.get("blocks"))):
        if block.get("kind") in TEXT_KINDS and isinstance(block.get("text"), str):
            yield ("blocks", index, "text"), block["text"]


def read_markdown(source: str) -> Prose:
    """`text` is what any renderer shows: not maths, raw HTML, diagrams or the text of a picture."""
    parts: list[str] = []
    targets: dict[str, list[str]] = {"Link": [], "Image": []}
    drawn = diagrams = 0
    events: Any = pyromark.events(source, options=_OPTIONS)
    for event in events:
        name, value = next(iter(event.items())) if isinstance(event, dict) else (event, None)
        tag, details = next(iter(value.items())) if isinstance(value, dict) else (value, None)
        if name == "Start" and tag in targets and details:
            targets[tag].append(details["dest_url"])
        if name == "Start" and (tag == "Image" or details == {"Fenced": "mermaid"}):
            drawn, diagrams = drawn + 1, diagrams + (tag != "Image")
        elif name == "End" and tag in ("Image", "CodeBlock") and drawn:
            drawn -= 1
        parts.append(value if name in ("Text", "Code") and not drawn and value else " ")
    return Prose("".join(parts), targets["Link"], targets["Image"], diagrams)


def pictures(document: Json) -> Iterator[Picture]:
    for keys, value in walk(document):
        if isinstance(value, dict) and field_of(keys) == "images":
            yield Picture(keys, str(value.get("mimeType")), str(value.get("data")))
        elif isinstance(value, str) and field_of(keys) == "thumbnailUrl":
            yield _at_url(keys, value)
    for keys, text in markdown_texts(document):
        if "![" in text:
            yield from (_at_url(keys, url) for url in read_markdown(text).images if url)


def _at_url(keys: Keys, url: str) -> Picture:
    match = _DATA_URI.match(url)
    return Picture(keys, match[1].lower(), url[match.end() :]) if match else Picture(keys, "", "")
