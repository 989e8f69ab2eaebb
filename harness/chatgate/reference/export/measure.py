"""How much of a document's budget some blocks take."""

from collections.abc import Iterator
from typing import NamedTuple

from chatgate.contract import budgets, jsonio
from chatgate.contract.jsonio import Json
from chatgate.contract.model import TEXT_KINDS
from chatgate.reference.export import markdown_policy, rasters
from chatgate.reference.export.rasters import Raster
from chatgate.reference.export.sanitizer import utf8_size

_NOT_TEXT = frozenset(
    ("id", "kind", "status", "stream", "resolved", "priority", "errorKind", "images", "thumbnailUrl")
) | {"toolCallId", "parentToolCallId", "parentBlockId", "requestId", "optionId", "planId", "blockedBy"}


class Load(NamedTuple):
    blocks: int = 0
    text: int = 0
    rasters: int = 0
    envelope: int = 0

    def plus(self, other: "Load") -> "Load":
        return Load(self[0] + other[0], self[1] + other[1], self[2] + other[2], self[3] + other[3])

    def fits(self) -> bool:
        return (
            self.blocks <= budgets.MAX_BLOCKS
            and self.text <= budgets.MAX_VISIBLE_TEXT_BYTES
            and self.rasters <= budgets.MAX_TOTAL_RASTER_BYTES
            and self.envelope <= budgets.MAX_ENVELOPE_BYTES
        )


def envelope(value: Json) -> bytes:
    """JSON as a page carries it: with no `<`, nothing in it can end the script element."""
    return jsonio.dumps(value).replace(b"<", b"\\u003c")


def text_sizes(block: Json) -> Iterator[int]:
    pending: list[object] = [block]
    while pending:
        value = pending.pop()
        if isinstance(value, str):
            yield utf8_size(value)
        elif isinstance(value, dict):
            pending += [child for name, child in value.items() if name not in _NOT_TEXT]
        elif isinstance(value, list):
            pending += value


def attached_rasters(block: Json) -> list[Raster]:
    found = [Raster(image["mimeType"], image["data"]) for image in block.get("images", ())]
    thumbnail = rasters.of_uri(block.get("preview", {}).get("thumbnailUrl", ""))
    return [*found, thumbnail] if thumbnail else found


def raster_bytes(block: Json) -> int:
    found: list[Raster | None] = [*attached_rasters(block)]
    if block["kind"] in TEXT_KINDS and "base64," in block["text"]:
        uris = {target.url for target in markdown_policy.targets(block["text"]) if target.is_image}
        found += map(rasters.of_uri, uris)
    return sum(raster.size for raster in found if raster)


def load(block: Json) -> Load:
    return Load(1, sum(text_sizes(block)), raster_bytes(block), len(envelope(block)))
