"""What a schema cannot say of an export document: budgets, references, pictures, links and paths."""

import re
from collections import Counter
from collections.abc import Iterator
from graphlib import CycleError, TopologicalSorter
from typing import Any

from chatgate.contract import budgets, jsonio
from chatgate.contract.jsonio import Json
from chatgate.contract.secrets import find_secrets
from chatgate.probes import content
from chatgate.probes.finding import Finding
from chatgate.probes.tree import Keys, objects, place, strings, walk

ANIMATION = "holds an animation"

_SCHEME = re.compile(r"([a-z][a-z0-9+.-]*):")
_DANGEROUS_SCHEMES = ("javascript", "vbscript", "data", "file", "blob")
_URL_CREDENTIAL = re.compile(r"[a-z][a-z0-9+.-]*://[^/?#:]*:[^/?#]+@")
_ABSOLUTE_PATH = re.compile(r"/|\\\\|[A-Za-z]:[\\/]|file:")
_BUDGETS = {
    "blocks": ("EXP-BUDGET-BLOCK-COUNT", budgets.MAX_BLOCKS),
    "items": ("EXP-BUDGET-ARRAY", budgets.MAX_ARRAY_ITEMS),
    "properties": ("EXP-BUDGET-SHAPE", budgets.MAX_OBJECT_PROPERTIES),
    "levels of nesting": ("EXP-BUDGET-SHAPE", budgets.MAX_DEPTH),
    "bytes of text": ("EXP-BUDGET-TEXT", budgets.MAX_TEXT_BYTES),
    "bytes of visible text": ("EXP-BUDGET-TOTAL-TEXT", budgets.MAX_VISIBLE_TEXT_BYTES),
    "bytes in one picture": ("EXP-BUDGET-RASTER", budgets.MAX_RASTER_BYTES),
    "bytes of pictures": ("EXP-BUDGET-TOTAL-RASTER", budgets.MAX_TOTAL_RASTER_BYTES),
    "bytes of JSON": ("EXP-BUDGET-ENVELOPE", budgets.MAX_ENVELOPE_BYTES),
}


def over_budget(document: Json) -> list[Finding]:
    return [finding for findings in by_budget(document).values() for finding in findings]


def by_budget(document: Json) -> dict[str, list[Finding]]:
    """Each measure is the lowest that the contract can mean, so that no way of counting is faulted."""
    findings: dict[str, list[Finding]] = {requirement: [] for requirement, _ in _BUDGETS.values()}
    for unit, keys, size in _measures(document):
        requirement, limit = _BUDGETS[unit]
        if size > limit:
            findings[requirement].append(Finding(place(keys), f"has {size:,} {unit}; the limit is {limit:,}"))
    return findings


def _measures(document: Json) -> Iterator[tuple[str, Keys, int]]:
    for keys, value in walk(document):
        if isinstance(value, str) and content.field_of(keys) not in ("data", "thumbnailUrl"):
            yield "bytes of text", keys, _size(value)
        elif isinstance(value, dict):
            yield "properties", keys, len(value)
        elif isinstance(value, list):
            yield "blocks" if keys == ("blocks",) else "items", keys, len(value)
        if len(keys) == budgets.MAX_DEPTH + 1:
            yield "levels of nesting", keys, len(keys)
    rasters = [(each.keys, len(each.data.rstrip("=")) * 3 // 4) for each in content.pictures(document)]
    yield from (("bytes in one picture", keys, size) for keys, size in rasters)
    yield "bytes of pictures", (), sum(size for _, size in rasters)
    yield (
        "bytes of visible text",
        (),
        sum(_size(text) for _, text in content.visible_texts(document.get("blocks"))),
    )
    yield "bytes of JSON", (), len(jsonio.dumps(document))


def _size(text: str) -> int:
    return len(text) if text.isascii() else len(text.encode(errors="replace"))


def bad_references(document: Json) -> list[Finding]:
    """Duplicate ids, and references that dangle or go round in a circle."""
    blocks = objects(document.get("blocks"))
    findings: list[Finding] = []

    def index_by(field: str, kind: str | None = None) -> dict[str, int]:
        first: dict[str, int] = {}
        for index, block in enumerate(blocks):
            known = field in block and kind in (None, block.get("kind"))
            if known and first.setdefault(str(block[field]), index) != index:
                findings.append(
                    Finding(place(("blocks", index, field)), "repeats the id of an earlier block")
                )
        return first

    index_by("requestId", "permission")
    by_field = {"parentBlockId": index_by("id"), "parentToolCallId": index_by("toolCallId", "tool")}
    parents: dict[int, set[int]] = {index: set() for index in range(len(blocks))}
    for index, block in enumerate(blocks):
        for field, targets in by_field.items():
            if field in block and str(block[field]) in targets:
                parents[index].add(targets[str(block[field])])
            elif field in block:
                findings.append(Finding(place(("blocks", index, field)), "refers to nothing in the document"))
        for field in ("preview", "resultPreview"):
            if isinstance(block.get(field), dict) and "entries" in block[field]:
                findings += _bad_plan(objects(block[field]["entries"]), ("blocks", index, field, "entries"))
    return findings + [
        Finding(place(("blocks", index)), "is its own ancestor") for index in _circular(parents)
    ]


def _bad_plan(entries: list[Json], keys: Keys) -> Iterator[Finding]:
    ids = Counter(str(entry.get("id")) for entry in entries)
    blockers = {
        str(entry.get("id")): {name for _, name in strings(entry.get("blockedBy"))} for entry in entries
    }
    if len(ids) < len(entries):
        yield Finding(place(keys), "two steps share an id")
    if not all(names <= ids.keys() for names in blockers.values()):
        yield Finding(place(keys), "a step waits for one that is not in the plan")
    if _circular(blockers):
        yield Finding(place(keys), "steps wait for each other")


def _circular(edges: dict[Any, set[Any]]) -> list[Any]:
    """One node of a cycle, or none."""
    try:
        TopologicalSorter(edges).prepare()
    except CycleError as error:
        return [error.args[1][0]]
    return []


def unsafe_pictures(document: Json) -> list[Finding]:
    faults = ((picture.keys, _picture_fault(picture)) for picture in content.pictures(document))
    return [Finding(place(keys), fault) for keys, fault in faults if fault]


def _picture_fault(picture: content.Picture) -> str | None:
    if not picture.mime_type:
        return "shows a picture that is not embedded as base64"
    if picture.mime_type not in budgets.RASTER_TYPES:
        return "holds a picture that is not PNG, JPEG, GIF or WebP"
    if not (raster := picture.inspect()):
        return f"holds a picture whose bytes are not {picture.mime_type}"
    return ANIMATION if raster.animated else None


def link_fault(url: str) -> str | None:
    # A browser drops control characters and white space from a scheme.
    url = re.sub(r"[\x00-\x20]", "", url).lower()
    if (scheme := _SCHEME.match(url)) and scheme[1] in _DANGEROUS_SCHEMES:
        return f"links to a {scheme[1]}: URL"
    return "links to a URL with a password" if _URL_CREDENTIAL.match(url) and any(find_secrets(url)) else None


def unsafe_links(document: Json) -> list[Finding]:
    links = [
        (keys, url)
        for keys, text in content.markdown_texts(document)
        if "](" in text or "]:" in text or "<" in text
        for url in content.read_markdown(text).links
    ]
    return [Finding(place(keys), fault) for keys, url in links if (fault := link_fault(url))]


def absolute_paths(document: Json) -> list[Finding]:
    """The two fields that the contract confines to the workspace."""
    return [
        Finding(place(keys), "is an absolute path")
        for keys, text in strings(document)
        if (keys == ("metadata", "projectName") or keys[2:] == ("cwd",)) and _ABSOLUTE_PATH.match(text)
    ]


def untrue_flags(document: Json) -> list[Finding]:
    metadata = document.get("metadata")
    if not isinstance(metadata, dict):
        return [Finding("metadata", "is missing, so the document does not say whether it is complete")]
    counted = [each for each in objects(document.get("diagnostics")) if each.get("count")]
    findings = []
    if metadata.get("complete") and metadata.get("truncated"):
        findings.append(Finding("metadata", "is both complete and truncated"))
    if not counted and (metadata.get("truncated") or not metadata.get("complete")):
        findings.append(Finding("diagnostics", "none says why the document is incomplete"))
    return findings
