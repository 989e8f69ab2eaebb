"""From a model and a bag of metadata to one document, or to as many as hold the whole chat."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from chatgate import __version__
from chatgate.contract import budgets
from chatgate.contract.jsonio import Json
from chatgate.contract.model import Block, Model
from chatgate.reference.export import allowlist, measure, metadata, notes, overflow, references
from chatgate.reference.export.measure import Load
from chatgate.reference.export.notes import Notes
from chatgate.reference.export.sanitizer import Sanitizer

RENDERER_VERSION = __version__

# Ids, metadata and diagnostics join the blocks after these are measured.
_RESERVED = Load(envelope=192 << 10)


class _Entry(NamedTuple):
    """A safe block, or the place of one that stays out."""

    position: int
    block: Json | None
    notes: Notes
    load: Load
    starts_turn: bool


def build_document(model: Model, bag: Json) -> Json:
    """One document. What is past its budget is left out, and the document says so."""
    chat = _Chat(model, bag)
    entries, taken = [], _RESERVED
    for position, block in enumerate(model["blocks"]):
        entry = chat.entry(position, block)
        if not (taken := taken.plus(entry.load)).fits():
            left_out = Notes(blocks_cut=len(model["blocks"]) - position)
            entries.append(_Entry(position, None, left_out, Load(), starts_turn=False))
            break
        entries.append(entry)
    return chat.document(entries)


def build_documents(model: Model, bag: Json) -> list[Json]:
    """The whole chat, in as many documents as that takes."""
    chat = _Chat(model, bag)
    pages = list(_paginate(chat.all_entries()))
    return [chat.document(entries, parts=len(pages)) for entries in pages]


def _paginate(entries: Iterable[_Entry]) -> Iterator[list[_Entry]]:
    page: list[_Entry] = []
    taken = _RESERVED
    for entry in entries:
        while not taken.plus(entry.load).fits():
            turns = [place for place, earlier in enumerate([*page, entry]) if earlier.starts_turn]
            cut = turns[-1] if turns and any(earlier.block for earlier in page[: turns[-1]]) else len(page)
            yield page[:cut]
            page, taken = page[cut:], _RESERVED
            for moved in page:
                taken = taken.plus(moved.load)
        page.append(entry)
        taken = taken.plus(entry.load)
    yield page


class _Chat:
    def __init__(self, model: Model, bag: Json) -> None:
        self._model = model
        self._owners = references.Owners(model["blocks"])
        self._clean = Sanitizer(bag)
        prompts = sum(map(references.starts_turn, model["blocks"]))
        self._metadata = metadata.presentation({"promptCount": prompts, **bag}, self._clean)
        self._metadata_notes = self._clean.take_notes()

    def all_entries(self) -> Iterator[_Entry]:
        for position, block in enumerate(self._model["blocks"]):
            for number, part in enumerate(overflow.split(block, self._clean)):
                self._clean.raster_room = budgets.MAX_TOTAL_RASTER_BYTES
                entry = self.entry(position, part)
                yield entry._replace(starts_turn=False) if number else entry

    def entry(self, position: int, source: Block) -> _Entry:
        block = allowlist.safe_block(source, self._clean)
        load = measure.load(block) if block else Load()
        if not _RESERVED.plus(load).fits():
            block, load = None, Load()
            self._clean.notes = Notes(blocks_cut=1)
        if fault := self._owners.faults.get(position):
            self._clean.notes[fault] += 1
        return _Entry(position, block, self._clean.take_notes(), load, references.starts_turn(source))

    def document(self, entries: list[_Entry], parts: int = 1) -> Json:
        tally = self._metadata_notes + Notes(chat_in_parts=parts if parts > 1 else 0)
        for entry in entries:
            tally.update(entry.notes)
        kept = [(entry.position, entry.block) for entry in entries if entry.block]
        calls = {
            position: number for number, (position, block) in enumerate(kept, 1) if block["kind"] == "tool"
        }
        blocks = []
        for number, (position, block) in enumerate(kept, 1):
            owner = self._owners.of.get(position)
            tally["reference_on_other_page"] += owner is not None and owner not in calls
            blocks.append(references.with_ids(block, number, None if owner is None else calls.get(owner)))
        return {
            "schemaVersion": budgets.SCHEMA_VERSION,
            "rendererVersion": RENDERER_VERSION,
            "blocks": blocks,
            "diagnostics": _source_diagnostics(self._model) + notes.diagnostics(tally),
            "metadata": self._metadata | notes.flags(tally, self._model["complete"]),
        }


def _source_diagnostics(model: Model) -> list[Json]:
    """What the projection says about content. Its errors about live identity mean nothing in a document."""
    return [
        {"code": found["code"], "severity": found["severity"], "count": found["count"]}
        for found in model["diagnostics"]
        if found["affectsCompleteness"] or found["severity"] != "error"
    ]
