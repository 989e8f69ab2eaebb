"""Applying the URL and image policies to Markdown source, and changing nothing else in it."""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import Any
from urllib.parse import quote

import pyromark

from chatgate.reference.export import urls
from chatgate.reference.export.notes import Notes

PARSER = pyromark.Markdown(
    options=pyromark.Options.ENABLE_TABLES
    | pyromark.Options.ENABLE_FOOTNOTES
    | pyromark.Options.ENABLE_STRIKETHROUGH
    | pyromark.Options.ENABLE_TASKLISTS
    | pyromark.Options.ENABLE_MATH
    | pyromark.Options.ENABLE_GFM
)

_MAY_HOLD_A_TARGET = re.compile(r"\][(:]|<[A-Za-z][A-Za-z0-9+.-]{1,31}+:")
# CommonMark reads `vector<std::string>` and `<xsl:template>` as links. The page shows them as written.
_QUALIFIED_NAME = re.compile(
    r"(?!(?:javascript|vbscript|data|file|blob):)\w++(?:::[\w:*&,]++|:[\w-]++/?)", re.I
)
_ROUNDS = 4

_Edit = tuple[int, int, bytes]
# Gives the URI under which an image may stay, or nothing.
ImagePolicy = Callable[[str], str | None]


@dataclass
class _Target:
    is_image: bool
    url: str
    reference: str
    is_autolink: bool
    start: int
    end: int
    label_end: int


def fenced(text: str, language: str = "") -> str:
    fence = "`" * max(3, 1 + max(map(len, re.findall("`+", text)), default=0))
    return f"{fence}{language}\n{text}\n{fence}"


def reference_key(label: str) -> str:
    return " ".join(label.casefold().split())


def targets(text: str) -> list[_Target]:
    """The links and images of `text`, with their places in its UTF-8 form."""
    if not _MAY_HOLD_A_TARGET.search(text):
        return []
    found: list[_Target] = []
    unclosed: list[_Target] = []
    event: Any
    for event, place in PARSER.events_with_range(text):
        is_tag = isinstance(event, dict)
        if is_tag and event.get("End") in ("Link", "Image"):
            found.append(unclosed.pop())
        if unclosed:
            unclosed[-1].label_end = max(unclosed[-1].label_end, place["end"])
        if (
            is_tag
            and isinstance(tag := event.get("Start"), dict)
            and (link := tag.get("Link") or tag.get("Image"))
        ):
            is_image, start = "Image" in tag, place["start"]
            unclosed.append(
                _Target(
                    is_image,
                    link["dest_url"],
                    reference_key(link["id"]),
                    link["link_type"] in ("Autolink", "Email"),
                    start,
                    # The parser leaves the brackets of `[label][]` out of the range.
                    place["end"] + 2 * (link["link_type"] == "Collapsed"),
                    start + 1 + is_image,
                )
            )
    return found


def apply(text: str, admit_image: ImagePolicy, notes: Notes) -> str:
    """Taking a link apart can make a new one of what stood around it, so this repeats until all is still."""
    for _ in range(_ROUNDS):
        if not _MAY_HOLD_A_TARGET.search(text):
            return text
        edits = sorted(_edits(text, admit_image, notes), key=lambda edit: (edit[0], -edit[1]))
        if not edits:
            return text
        source, parts, done = text.encode(), [], 0
        for start, end, replacement in edits:
            if start >= done:
                parts += [source[done:start], replacement]
                done = end
        text = b"".join([*parts, source[done:]]).decode()
    notes["source_shown"] += 1
    return fenced(text)


def _edits(text: str, admit_image: ImagePolicy, notes: Notes) -> Iterator[_Edit]:
    source = text.encode()
    kept: set[str] = set()
    refused: set[str] = set()
    for target in targets(text):
        if target.is_autolink and _QUALIFIED_NAME.fullmatch(target.url):
            continue
        url = admit_image(target.url) if target.is_image else urls.cleaned(target.url)
        (kept if url == target.url else refused).add(target.reference)
        if url is None:
            notes["image_refused" if target.is_image else "link_refused"] += 1
            yield from _refusal(target, source)
        elif url != target.url:
            notes["image_metadata_removed" if target.is_image else "link_cleaned"] += 1
            if target.is_autolink:
                yield target.start, target.end, f"<{_written(url)}>".encode()
            else:
                yield target.label_end, target.end, f"]({_written(url)})".encode()
    for label, definition in PARSER.reference_definitions(text).items():
        key, span, url = reference_key(label), definition["span"], definition["dest"]
        # An unused definition is mere text, unless it holds what a link could not.
        if key in kept or (key not in refused and not _is_unsafe_alone(url)):
            continue
        safe = None if key in refused else urls.cleaned(url)
        if key not in refused:
            notes["link_cleaned" if safe else "link_refused"] += 1
        yield span["start"], span["end"], f"[{label}]: {_written(safe)}".encode() if safe else b""


def _is_unsafe_alone(url: str) -> bool:
    return ":" in url and urls.cleaned(url) != url


def _refusal(target: _Target, source: bytes) -> Iterator[_Edit]:
    if target.is_autolink:
        yield target.start, target.end, b"(link removed)"
    elif target.is_image:
        has_label = source[target.start + 2 : target.label_end].strip()
        yield target.start, target.start + 2, b"(image omitted: " if has_label else b"(image omitted"
        yield target.label_end, target.end, b")"
    else:
        yield target.start, target.start + 1, b""
        yield target.label_end, target.end, b" (link removed)"


def _written(url: str) -> str:
    return re.sub(r"[\x00-\x20()<>\\|`]", lambda unsafe: quote(unsafe[0]), url)
