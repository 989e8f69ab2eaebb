"""A case: wire messages, and partial assertions about what they must give."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any, Literal

from chatgate.contract.jsonio import Json
from chatgate.contract.model import Candidate, Source

Wire = Literal["daemon", "acp", "acp-log", "acp-history", "records"]

WIRE_FILES: dict[Wire, str] = {
    "daemon": "daemon-events.jsonl",
    "acp": "acp-session-updates.jsonl",
    "acp-log": "acp-log.jsonl",
    "acp-history": "acp-history.jsonl",
    "records": "chat-records.jsonl",
}
CANDIDATE_OF_WIRE: dict[Wire, Candidate | None] = {
    "daemon": "directDaemon",
    "acp": "acp",
    "acp-log": "acp",
    "acp-history": "acp",
    "records": None,
}
LIVE_WIRES: tuple[Wire, ...] = ("daemon", "acp", "acp-log")
EXPECTED = ("model", "render-items", "export", "gate")


def source_of_wire(wire: Wire) -> Source:
    return wire if wire in ("daemon", "records") else "acp"


@dataclass(frozen=True)
class Stream:
    """One wire of a case, with the assertions that hold for it."""

    case: str
    wire: Wire
    messages: list[Json]
    expected_blocks: list[Json]
    """Each has the key `entry`: its place in expected-model.json."""
    model: Json
    render_items: Json
    has_identity: bool
    """False where a conforming target must fail closed."""
    history: list[Json] | None

    @property
    def source(self) -> Source:
        return source_of_wire(self.wire)

    def expects(self, name: str) -> Any:
        """A value of expected-model.json, which may be given for each wire."""
        value = self.model.get(name)
        return value.get(self.wire) if isinstance(value, dict) else value


@dataclass(frozen=True)
class Case:
    name: str
    wires: dict[Wire, list[Json]]
    expected: dict[str, Json]
    """By the middle of the file's name: model, render-items, export, gate."""
    digest: str = ""

    @cached_property
    def streams(self) -> list[Stream]:
        return [self._stream(wire) for wire in self.wires]

    def stream(self, wire: Wire) -> Stream:
        return next(stream for stream in self.streams if stream.wire == wire)

    def _stream(self, wire: Wire) -> Stream:
        model = self.expected["model"]
        blocks = [
            {name: value for name, value in block.items() if name != "wires"} | {"entry": entry}
            for entry, block in enumerate(model["blocks"])
            if wire in block.get("wires", (wire,))
        ]
        candidates = self.expected["gate"]["candidates"]
        verdict = candidates.get(CANDIDATE_OF_WIRE[wire], {"status": "pass"})
        render_items = self.expected.get("render-items", {})
        history = self.wires.get("acp-history")
        return Stream(
            self.name,
            wire,
            self.wires[wire],
            blocks,
            model,
            render_items,
            verdict["status"] == "pass",
            history,
        )
