"""A live stream against the history of the same session. Only the main lane is stored and compared.

The history may begin earlier and end later than the live recording.
"""

from bisect import bisect_right
from collections.abc import Callable
from itertools import accumulate
from os.path import commonprefix

from chatgate.contract import jsonio
from chatgate.contract.model import TEXT_KINDS
from chatgate.probes.finding import Finding
from chatgate.probes.recorded import Piece


def _main(pieces: list[Piece], kind: str) -> list[Piece]:
    return [piece for piece in pieces if piece.kind == kind and piece.lane is None]


def _segments(pieces: list[Piece]) -> dict[str | None, tuple[int, str]]:
    chunks: dict[str | None, list[Piece]] = {}
    for piece in pieces:
        chunks.setdefault(piece.id, []).append(piece)
    return {segment: (own[0].line, _joined(own)) for segment, own in chunks.items()}


def _joined(pieces: list[Piece]) -> str:
    return jsonio.mend("".join(piece.text for piece in pieces))


def other_identity(live: list[Piece], history: list[Piece]) -> list[Finding] | None:
    findings, judged = [], False
    for kind in TEXT_KINDS:
        # A client sends its prompt before the producer can name it.
        said = _segments([each for each in _main(live, kind) if each.id or not each.from_client])
        stored = _segments(_main(history, kind))
        stored_texts = {text for _, text in stored.values()}
        judged |= bool(said)
        for segment, (line, text) in said.items():
            if segment is None:
                has = "has one" if stored.keys() - {None} else "has none either"
                what = f"live {kind} text has no segment id, and the history {has}"
            elif segment not in stored and (text in stored_texts or None in stored):
                what = f"this {kind} segment has another id, or none, in the history"
            elif segment not in stored:
                what = f"no {kind} segment of the history has this id"
            elif not stored[segment][1].startswith(text) and text in stored_texts:
                what = f"this {kind} segment's id names other text in the history"
            else:
                continue
            findings.append(Finding(f"line {line}", what))
    return findings if judged else None


def other_content(live: list[Piece], history: list[Piece]) -> list[Finding] | None:
    same_turns = 0 < _prompts(live) == _prompts(history)
    findings = [_other_text(_main(live, kind), _main(history, kind), same_turns) for kind in TEXT_KINDS]
    found = [*filter(None, findings), *_other_calls(_main(live, "tool"), _main(history, "tool"))]
    return found if any(piece.lane is None for piece in live) else None


def _prompts(pieces: list[Piece]) -> int:
    kinds = [piece.kind for piece in pieces if piece.lane is None]
    return sum(kind == "user" != before for kind, before in zip(kinds, ["", *kinds], strict=False))


def _other_text(live: list[Piece], history: list[Piece], same_turns: bool) -> Finding | None:
    said, stored = _joined(live), _joined(history)
    if not said:
        return None
    kind, start = live[0].kind, stored.find(said)
    if start >= 0:
        # The live recording may stop within its last turn, but the history must not say its end twice.
        rest = stored[start + len(said) :]
        doubled = same_turns and (start > 0 or (len(rest) > 1 and said.endswith(rest)))
        return (
            Finding(f"line {live[-1].line}", f"the history holds more {kind} text than was sent")
            if doubled
            else None
        )
    start = max(stored.find(live[0].text), 0)
    agreed = len(commonprefix([said, stored[start:]]))  # noqa: RUF071
    ends = list(accumulate(len(piece.text) for piece in live))
    line = live[min(bisect_right(ends, agreed), len(live) - 1)].line
    what = "is missing from" if start + agreed == len(stored) else "is missing or different in"
    return Finding(f"line {line}", f"{kind} text from here on {what} the history")


def _other_calls(live: list[Piece], history: list[Piece]) -> list[Finding]:
    stored = {piece.id for piece in history}
    completed = {piece.id for piece in history if piece.status == "completed"}
    last = {piece.id: piece for piece in live if piece.status in ("completed", "failed")}
    ever_completed = {piece.id for piece in live if piece.status == "completed"}
    findings = []
    for call, piece in last.items():
        if call not in stored:
            findings.append(Finding(f"line {piece.line}", "this tool call is missing from the history"))
        elif (call in ever_completed) != (call in completed):
            findings.append(
                Finding(f"line {piece.line}", "this tool call has another outcome in the history")
            )
    return findings


PROBES: dict[str, Callable[[list[Piece], list[Piece]], list[Finding] | None]] = {
    "PROD-SAME-IDENTITY": other_identity,
    "PROD-SAME-CONTENT": other_content,
}
