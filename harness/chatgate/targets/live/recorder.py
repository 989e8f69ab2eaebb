"""What a product made of a scenario, as the files of a case. The scenario still says what is expected."""

from itertools import count

import msgspec

from chatgate.contract import jsonio
from chatgate.contract.errors import BlockedError
from chatgate.contract.jsonio import Json
from chatgate.probes.recorded import recorded
from chatgate.scenario.case import CANDIDATE_OF_WIRE, WIRE_FILES, Wire, source_of_wire
from chatgate.scenario.expected import case_of
from chatgate.scenario.model import Scenario, Step, to_yaml
from chatgate.targets.live import fixed
from chatgate.targets.live.lines import as_lines, messages_in
from chatgate.targets.live.script import OUT_OF_SCRIPT
from chatgate.targets.target import Target

# The rest, such as a tool's title or the wording of its result, is each product's own.
_TOLD_FIELDS = ("kind", "wires", "text", "parentToolCallId", "toolCallId", "status", "resolved")
_NOTICES = ("status", "error", "prompt_cancelled")


def record(target: Target, scenario: Scenario) -> dict[str, bytes]:
    scenario = _with_call_ids(scenario)
    wires: dict[Wire, list[Json]] = {}
    for transport in target.handshake["producer"]:
        reply = target.call("play", transport=transport, scenario=msgspec.to_builtins(scenario))
        played = {"acp-log" if transport == "acp" else "daemon": "".join(reply["turns"])}
        if transport == "acp":
            played |= {"acp-history": reply.get("history", ""), "records": reply.get("records", "")}
        wires |= {
            wire: fixed.without_menus(messages_in(played[wire])) for wire in WIRE_FILES if played.get(wire)
        }
    stamped = all(_is_stamped(wire, wires[wire]) for wire in wires if wire != "records")
    # A case has one verdict for all of ACP, so it cannot hold a stamped history beside unstamped live text.
    if not stamped and _is_stamped("acp-history", wires.get("acp-history", [])):
        wires.pop("acp-history", None)
    told = to_yaml(scenario)
    files = {
        WIRE_FILES[wire]: as_lines(messages).encode()
        for wire, messages in fixed.fixed(wires, reply["home"], told).items()
    }
    expected = _expected(msgspec.structs.replace(scenario, stamped=stamped), wires)
    files |= {f"expected-{name}.json": jsonio.pretty(value) for name, value in expected.items()}
    about = f"Recorded from {target.handshake['name']} {target.handshake['version']}"
    return files | {
        "README.md": f"{about}, which was played this scenario:\n\n~~~~yaml\n{told}~~~~\n".encode()
    }


def _with_call_ids(scenario: Scenario) -> Scenario:
    """The model gives each call the id under which the expected files know it."""
    scenario = msgspec.convert(msgspec.to_builtins(scenario), Scenario)
    numbers = count(1)
    waiting: list[Step] = [step for turn in scenario.turns for step in turn.steps]
    for step in waiting:
        if sum(bool(call.steps) for call in step.parallel or ()) > 1:
            raise BlockedError(
                "subagents that run at once answer in no fixed order, so a case cannot expect one"
            )
        if step.tool or step.plan:
            step.id = step.id or f"recorded_call_{next(numbers)}"
        waiting += [*step.steps, *(step.parallel or ())]
    return scenario


def _is_stamped(wire: Wire, messages: list[Json]) -> bool:
    return all(piece.id for piece in recorded(source_of_wire(wire), messages).live)


def _expected(scenario: Scenario, wires: dict[Wire, list[Json]]) -> dict[str, Json]:
    derived = case_of("", scenario).expected
    blocks = [
        {name: block[name] for name in _TOLD_FIELDS if name in block}
        for block in derived["model"]["blocks"]
        if block["kind"] not in _NOTICES and not wires.keys().isdisjoint(block.get("wires", wires))
    ]
    optional = [
        *({"kind": kind} for kind in (*_NOTICES, "permission")),
        {"kind": "assistant", "text": OUT_OF_SCRIPT},
    ]
    candidates = {CANDIDATE_OF_WIRE[wire] for wire in wires}
    gate = derived["gate"] | {
        "candidates": {name: one for name, one in derived["gate"]["candidates"].items() if name in candidates}
    }
    return {"model": {"blocks": blocks, "mayAlsoShow": optional}, "gate": gate}
