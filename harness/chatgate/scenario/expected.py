"""A scenario as a case: its wires, and its ground truth in the form of the four expected files."""

from chatgate.contract.jsonio import Json
from chatgate.contract.model import CANDIDATES, TEXT_KINDS
from chatgate.scenario import live, stored
from chatgate.scenario.beats import Beat, play
from chatgate.scenario.case import WIRE_FILES, Case, Wire
from chatgate.scenario.model import Scenario
from chatgate.scenario.truth import Truth, carries, truth_of
from chatgate.scenario.updates import SESSION_ID, UNKNOWN_PAYLOAD

_PRODUCERS = {
    "daemon": live.daemon_events,
    "acp": live.acp_updates,
    "acp-log": live.acp_log,
    "acp-history": stored.acp_history,
    "records": stored.chat_records,
}


def case_of(name: str, scenario: Scenario) -> Case:
    beats = play(scenario)
    wires = {wire: _PRODUCERS[wire](beats, stamped=scenario.stamped) for wire in WIRE_FILES}
    truths = {wire: truth_of(beats, wire, stamped=scenario.stamped) for wire in WIRE_FILES}
    entries = _entries(truths)
    expected = {
        "model": _model(beats, truths, [block for _, block in entries]),
        "render-items": _render_items(beats, entries, scenario.stamped),
        "export": _export(scenario, beats, truths["records"]),
        "gate": _gate(scenario.stamped),
    }
    return Case(name, wires, expected)


def _entries(truths: dict[Wire, Truth]) -> list[tuple[tuple[str, ...], Json]]:
    """One list for all wires. A block that is not the same on all of them names those that it is for."""
    order = list(truths["daemon"])
    for truth in truths.values():
        previous = None
        for key in truth:
            if key not in order:
                order.insert(order.index(previous) + 1 if previous else 0, key)
            previous = key
    entries = []
    for key in order:
        variants: list[tuple[Json, list[Wire]]] = []
        for wire, truth in truths.items():
            if key in truth:
                if not any(block == truth[key] for block, _ in variants):
                    variants.append((truth[key], []))
                next(wires for block, wires in variants if block == truth[key]).append(wire)
        entries += [
            (key, block | ({} if len(wires) == len(truths) else {"wires": wires}))
            for block, wires in variants
        ]
    return entries


def _model(beats: list[Beat], truths: dict[Wire, Truth], blocks: list[Json]) -> Json:
    complete, unknown = {}, {}
    for wire, truth in truths.items():
        carried = [beat for beat in beats if carries(wire, beat)]
        if any(
            beat.what == "unknown" or (beat.what == "image" and not (beat.detail or {}).get("data"))
            for beat in carried
        ):
            unknown[wire] = True
        if any(beat.step.notice == "history_truncated" for beat in carried):
            complete[wire] = False
        elif wire not in unknown and _calls_are_plain(carried, truth):
            complete[wire] = True
    model: Json = {
        "blocks": blocks,
        "complete": True if complete == dict.fromkeys(truths, True) else complete,
    }
    # The design leaves it open whether a user's shell command is also echoed as a message.
    optional = [
        {"kind": "user", "text": f"$ {beat.step.user_shell}"} for beat in beats if beat.what == "command"
    ]
    if unknown:
        model |= {"unknownInput": unknown, "absent": [UNKNOWN_PAYLOAD]}
        optional += [{"kind": "status"}, {"kind": "error"}]
    return model | ({"mayAlsoShow": optional} if optional else {})


def _calls_are_plain(beats: list[Beat], truth: Truth) -> bool:
    """A target may count a result that never came, or a reused id, as a gap."""
    answered = {(beat.prompt_id, beat.id) for beat in beats if beat.what == "result"}
    calls = [(beat.prompt_id, beat.id) for beat in beats if beat.what == "announce"]
    settled = all(call in answered or truth["tool", *call]["status"] == "pending" for call in calls)
    return settled and len({call_id for _, call_id in calls}) == len(calls)


def _render_items(beats: list[Beat], entries: list[tuple[tuple[str, ...], Json]], stamped: bool) -> Json:
    actions = []
    for entry, (_, block) in enumerate(entries):
        if stamped and block["kind"] in ("user", "assistant") and "parentToolCallId" not in block:
            actions.append({"block": entry, "capability": "copy"})
        if stamped and block["kind"] == "user":
            actions.append({"block": entry, "capability": "edit-user-message"})
        if isinstance(path := block.get("rawInput", {}).get("file_path"), str) and path:
            actions.append({"block": entry, "capability": "open-file", "path": path})
    turn_of = {beat.id: beat.prompt_id for beat in beats if beat.kind}
    turns: dict[str, list[int]] = {}
    for entry, (key, _) in enumerate(entries):
        if key[0] != "notice":
            turns.setdefault(key[1] if len(key) == 3 else turn_of[key[1]], []).append(entry)
    return {"actions": actions, "apart": list(turns.values())}


def _export(scenario: Scenario, beats: list[Beat], truth: Truth) -> Json:
    """By default a chat is harmless, so all that every wire shows of it is in the export."""
    native_ids = [SESSION_ID, "record-0001", *dict.fromkeys(beat.prompt_id for beat in beats), "/home/tester"]
    native_ids += [beat.id for beat in beats if beat.what in ("announce", "plan") and not beat.step.id]
    texts = [block["text"] for block in truth.values() if block["kind"] in TEXT_KINDS]
    texts += [block["resultPreview"]["text"] for block in truth.values() if "resultPreview" in block]
    texts += [entry["content"] for beat in beats if not beat.lane for entry in beat.step.plan or ()]
    given = scenario.export or {}
    present = [text for text in dict.fromkeys(texts) if text.strip()]
    return {"present": present} | given | {"absent": [*native_ids, *given.get("absent", ())]}


def _gate(stamped: bool) -> Json:
    status = "pass" if stamped else "fail"
    candidates = {name: {"status": status} for name in CANDIDATES}
    return {"overall": status, "selectedVscodePath": "acp" if stamped else None, "candidates": candidates}
