"""A conversation as a reader follows it, from the scenario and from a wire, in one form.

Neighbouring text of one kind is joined, since where segments begin is a matter of identity.
"""

from collections.abc import Container, Iterable

from chatgate.contract import jsonio
from chatgate.contract.jsonio import Json
from chatgate.probes.recorded import Piece
from chatgate.scenario.model import Scenario, Step, Turn
from chatgate.targets.live.model import MODEL_ERROR
from chatgate.targets.live.script import OUT_OF_SCRIPT, chunks_of

Outline = list[Json]
"""Entries such as {"thought": "Hmm"} and {"tool": "completed"}."""


def of_steps(steps: list[Step]) -> Outline:
    entries: Outline = []
    for step in steps:
        if (text := step.say or step.think) is not None:
            entries.append({"assistant" if step.say else "thought": "".join(chunks_of(text))})
        entries += [{"tool": call.status} for call in step.parallel or [step] if call.tool]
    return _joined(entries)


def of_turns(turns: list[Turn]) -> Outline:
    return _joined(
        entry
        for turn in turns
        for entry in [{"user": "".join(chunks_of(turn.prompt))}, *of_steps(turn.steps)]
    )


def of_pieces(pieces: Iterable[Piece], plans: Container[str | None], lane: str | None = None) -> Outline:
    """`plans` are the calls that a product may show as a plan, as a call, or as both."""
    entries: Outline = []
    calls: dict[str | None, Json] = {}
    for piece in pieces:
        if piece.kind == "tool" and piece.id in calls:
            calls[piece.id]["tool"] = piece.status or calls[piece.id]["tool"]
        elif piece.lane != lane:
            continue
        elif piece.kind == "tool":
            if piece.id not in plans:
                entries.append(calls.setdefault(piece.id, {"tool": piece.status or "pending"}))
        elif MODEL_ERROR not in piece.text:  # A product may tell of the model's error in a message.
            entries.append({piece.kind: piece.text.replace(OUT_OF_SCRIPT, "")})
    return _joined(entries)


def plan_calls(scenario: Scenario) -> set[str | None]:
    return {step.id for turn in scenario.turns for step in turn.steps if step.plan and step.id}


def without_states(outline: Outline) -> Outline:
    return [{"tool": "a call"} if "tool" in entry else entry for entry in outline]


def first_turn_that_differs(turns: list[Turn], shown: Outline) -> int:
    for number in range(len(turns)):
        due = of_turns(turns[: number + 1])
        if due != shown[: len(due)] and "user" not in due[-1]:
            return number
    return len(turns) - 1


def _joined(entries: Iterable[Json]) -> Outline:
    runs: list[tuple[str, list[str]]] = []
    for entry in entries:
        ((kind, value),) = entry.items()
        if value and runs and runs[-1][0] == kind != "tool":
            runs[-1][1].append(value)
        elif value:
            runs.append((kind, [value]))
    return [{kind: jsonio.mend("".join(values))} for kind, values in runs]
