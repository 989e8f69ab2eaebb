"""What one recording shows of its producer. Each probe gives None if the recording holds nothing for it."""

from collections.abc import Callable, Iterator
from graphlib import CycleError, TopologicalSorter
from itertools import pairwise
from typing import Any

from chatgate.contract.model import TEXT_KINDS
from chatgate.probes.finding import Finding
from chatgate.probes.recorded import Piece, Recorded, fragments_by_uuid
from chatgate.probes.tree import text_at

_ADMITS_A_GAP = ("history_truncated", "state_resync_required")


def _at(line: int, what: str) -> Finding:
    return Finding(f"line {line}", what)


def _without_segment(pieces: list[Piece], how: str) -> list[Finding] | None:
    chunks = [piece for piece in pieces if piece.kind != "tool" and not piece.from_client]
    findings = []
    for kind in TEXT_KINDS:
        own = [piece for piece in chunks if piece.kind == kind]
        if bare := [piece for piece in own if piece.id is None]:
            share = f"{len(bare)} of {len(own)} chunks"
            findings.append(_at(bare[0].line, f"{how} {kind} text has no segment id ({share})"))
    return findings if chunks else None


def live_without_segment(stream: Recorded) -> list[Finding] | None:
    return _without_segment(stream.live, "streamed" if stream.is_bare else "live")


def replay_without_segment(stream: Recorded) -> list[Finding] | None:
    return None if stream.source == "records" else _without_segment(stream.history, "replayed")


def shared_segments(stream: Recorded) -> list[Finding] | None:
    """A segment id that is used for another kind or lane, or again after its segment has ended."""
    if not any(piece.stamped for piece in stream.live + stream.history):
        return None
    return [finding for pieces in (stream.live, stream.history) for finding in _shared(pieces)]


def _shared(pieces: list[Piece]) -> Iterator[Finding]:
    runs: list[list[Piece]] = []
    open_run: dict[str | None, list[Piece]] = {}
    announced: set[str | None] = set()
    for piece in pieces:
        run = open_run.get(piece.lane)
        if piece.kind == "tool":
            # News of a call that is already running does not end the text.
            if piece.announces and piece.id not in announced:
                open_run.pop(piece.lane, None)
            announced.add(piece.id)
        elif run and (run[0].kind, run[0].id) == (piece.kind, piece.id):
            run.append(piece)
        else:
            open_run[piece.lane] = [piece]
            runs.append(open_run[piece.lane])
    first: dict[str | None, tuple[Piece, str]] = {}
    for run in (run for run in runs if run[0].stamped and run[0].id):
        text = "".join(piece.text for piece in run)
        start, said = first.setdefault(run[0].id, (run[0], text))
        if (start.kind, start.lane) != (run[0].kind, run[0].lane):
            yield _at(run[0].line, f"the segment id of line {start.line} is used for another kind or lane")
        elif not (text.startswith(said) or said.startswith(text)):
            yield _at(
                run[0].line, f"the segment id of line {start.line} is used again after its segment ended"
            )


def bad_event_ids(stream: Recorded) -> list[Finding] | None:
    """Events that are missing, and ids that are given twice. Starting again from 1 is a restart."""
    numbered = [(line, event) for line, event in stream.messages if type(event.get("id")) is int]
    if stream.source != "daemon" or not numbered:
        return None
    findings = []
    lives: list[dict[int, tuple[int, Any]]] = [{}]
    for line, event in numbered:
        content = (event.get("type"), event.get("data"))
        if event["id"] == 1 and 1 not in lives[-1] and lives[-1]:
            lives.append({})
        first_line, first = lives[-1].setdefault(event["id"], (line, content))
        if first != content and event["id"] == 1:
            lives.append({event["id"]: (line, content)})
        elif first != content:
            findings.append(_at(line, f"the event id of line {first_line} is given to another event"))
    if not any(event.get("type") in _ADMITS_A_GAP for _, event in stream.messages):
        for life in lives:
            gaps = ((low, high) for low, high in pairwise(sorted(life)) if high > low + 1)
            findings += [_at(life[high][0], f"event {high} follows event {low}") for low, high in gaps]
    return findings


def bad_calls(stream: Recorded) -> list[Finding] | None:
    """Calls with no id, and updates or lanes of a call that nothing announces."""
    pieces = stream.history + stream.live
    if not any(piece.kind == "tool" for piece in pieces):
        return None
    announced = {piece.id for piece in pieces if piece.announces}
    findings = [
        _at(each.line, "a tool call has no id") for each in pieces if each.kind == "tool" and not each.id
    ]
    # A recording that starts within a turn may have missed the announcement.
    if pieces[0].kind == "user":
        named = [(each.line, each.id) for each in pieces if each.kind == "tool"]
        unknown = {call: line for line, call in reversed(named + [(each.line, each.lane) for each in pieces])}
        lines = sorted(line for call, line in unknown.items() if call and call not in announced)
        findings += [_at(line, "belongs to a tool call that is never announced") for line in lines]
    return findings


def broken_chain(stream: Recorded) -> list[Finding] | None:
    if stream.source != "records":
        return None
    records = {uuid: fragments[0] for uuid, fragments in fragments_by_uuid(stream).items()}
    parents = {uuid: text_at(record, "parentUuid") for uuid, (_, record) in records.items()}
    findings = []
    started: set[str | None] = set()
    for uuid, (line, record) in records.items():
        session = text_at(record, "sessionId")
        if parents[uuid] is None and session in started:
            findings.append(_at(line, "has no parent, so the history before it cannot be reached"))
        elif parents[uuid] is not None and parents[uuid] not in records:
            findings.append(_at(line, "its parent record is not in the file"))
        started.add(session)
    try:
        TopologicalSorter({uuid: [parent] for uuid, parent in parents.items() if parent}).prepare()
    except CycleError as error:
        findings.append(_at(records[error.args[1][0]][0], "is its own ancestor"))
    return findings


PROBES: dict[str, Callable[[Recorded], list[Finding] | None]] = {
    "PROD-LIVE-SEGMENTS": live_without_segment,
    "PROD-REPLAY-SEGMENTS": replay_without_segment,
    "PROD-SEGMENTS-APART": shared_segments,
    "PROD-EVENT-IDS": bad_event_ids,
    "PROD-TOOL-CALLS": bad_calls,
    "PROD-RECORD-CHAIN": broken_chain,
}
