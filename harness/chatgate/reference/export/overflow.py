"""Continuing a block that is too large for one document block in the blocks that follow it."""

import re
from collections.abc import Iterator

from chatgate.contract import budgets
from chatgate.contract.model import SHELL_KINDS, TEXT_KINDS, Block
from chatgate.reference.export.sanitizer import Sanitizer, utf8_head, utf8_size

# Leaves room for a fence, and for the words that stand in for a refused link.
_PIECE_BYTES = budgets.MAX_TEXT_BYTES * 7 // 8
_FENCE = re.compile(r"^(`{3,99}+|~{3,99}+)([^`\n]{0,99}+)$", re.MULTILINE)


def split(block: Block, clean: Sanitizer) -> list[Block]:
    parts = list(_parts(block, clean))
    clean.notes["block_continued"] += len(parts) > 1
    return parts


def _parts(block: Block, clean: Sanitizer) -> Iterator[Block]:
    match block:
        case {"kind": kind, "text": str(text)} if kind in TEXT_KINDS:
            texts = _refenced(_pieces(text, clean))
            first, *later = _albums(block.get("images"))
            yield {**block, "text": texts[0], "images": first}
            yield from ({"kind": kind, "text": text} for text in texts[1:])
            yield from ({"kind": kind, "text": "", "images": album} for album in later)
        case {"kind": kind, "text": str(text)} if kind in SHELL_KINDS:
            texts = _pieces(text, clean)
            yield {**block, "text": texts[0]}
            yield from ({"kind": "shell", "text": text, "stream": block.get("stream")} for text in texts[1:])
        case {"kind": "tool", "resultPreview": {"kind": "text", "text": str(text)}}:
            texts = _pieces(text, clean)
            yield {**block, "resultPreview": {"kind": "text", "text": texts[0]}}
            yield from ({"kind": "shell", "text": text} for text in texts[1:])
        case _:
            yield block


def _pieces(text: str, clean: Sanitizer) -> list[str]:
    if utf8_size(text) <= budgets.MAX_TEXT_BYTES:
        return [text]
    # Masked while whole: a secret that lies across a cut would be found in neither piece.
    text, pieces, done = clean.masked(text), [], 0
    while done < len(text):
        piece = utf8_head(text[done : done + _PIECE_BYTES], _PIECE_BYTES)
        if done + len(piece) < len(text):
            half = len(piece) // 2
            piece = piece[: piece.rfind("\n", half) + 1 or piece.rfind(" ", half) + 1 or None]
        pieces.append(piece)
        done += len(piece)
    return pieces


def _refenced(pieces: list[str]) -> list[str]:
    """Open again, in the next piece, a code fence that a cut left open."""
    for position in range(len(pieces) - 1):
        opening = None
        for fence in _FENCE.finditer(pieces[position]):
            if opening is None:
                opening = fence
            elif fence[1].startswith(opening[1]) and not fence[2].strip():
                opening = None
        if opening:
            pieces[position + 1] = f"{opening[0]}\n{pieces[position + 1]}"
    return pieces


def _albums(images: object) -> list[object]:
    if not isinstance(images, list):
        return [images]
    albums: list[list[object]] = [[]]
    taken = 0
    for image in images:
        size = len(str(image.get("data"))) * 3 // 4 if isinstance(image, dict) else 0
        taken += size
        if albums[-1] and (
            taken > budgets.MAX_TOTAL_RASTER_BYTES or len(albums[-1]) == budgets.MAX_ARRAY_ITEMS
        ):
            albums.append([])
            taken = size
        albums[-1].append(image)
    return [*albums]
