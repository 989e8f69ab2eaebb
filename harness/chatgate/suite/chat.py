"""How checks talk to a target about a conversation."""

from typing import Any

import msgspec

from chatgate.contract.errors import BlockedError
from chatgate.contract.jsonio import Json
from chatgate.contract.model import TEXT_KINDS, Arrival
from chatgate.scenario.case import Stream, Wire
from chatgate.scenario.expected import case_of
from chatgate.scenario.model import Scenario
from chatgate.suite.judge import Judge
from chatgate.targets.target import Target

SCOPE = "scope-alpha"
OTHER_SCOPE = "scope-beta"


def stream_of(wire: Wire, *turns: Json, stamped: bool = True) -> Stream:
    """A wire of a scenario that a check tells itself."""
    return case_of("-", msgspec.convert({"turns": turns, "stamped": stamped}, Scenario)).stream(wire)


def takes(judge: Judge, target: Target, wire: Wire) -> bool:
    """Whether the check can go on. A target that reads no JSON-RPC is blocked once, in SEM-ACP-LOG."""
    source = "acp" if wire == "acp-history" else wire
    if target.reads(source):
        return True
    if wire != "acp-log":
        raise BlockedError(f"the target does not read the source {source!r}")
    judge.conclude("deferred", "the target reads only bare ACP updates")
    return False


def project(target: Target, stream: Stream, messages: list[Json] | None = None, **options: Any) -> Json:
    messages = stream.messages if messages is None else messages
    return target.call("project", source=stream.source, messages=messages, **options)


def need_renderer(target: Target) -> None:
    if not target.has_consumer("render"):
        raise BlockedError("the target has no renderer")


def texts(view: Json) -> list[str]:
    return [block.get("text", "") for block in view["blocks"] if block["kind"] in TEXT_KINDS]


def is_blocking(model: Json) -> bool:
    return any(diagnostic["severity"] == "error" for diagnostic in model["diagnostics"])


class Chat:
    """One scope on a fresh host."""

    def __init__(self, target: Target, stream: Stream, scope_key: str = SCOPE) -> None:
        self._target, self._is_daemon = target, stream.source == "daemon"
        self.scope_key, self.generation, self.epoch = scope_key, 1, 1
        target.call("open", source=stream.source, scopeKey=scope_key)

    @property
    def context(self) -> Json:
        return {"scopeKey": self.scope_key, "generation": self.generation}

    def deliver(self, messages: list[Json], arrival: Arrival = "append", context: Json | None = None) -> bool:
        epoch = {"epoch": f"epoch-{self.epoch}"} if self._is_daemon else {}
        sent = {**(context or self.context), **epoch, "arrival": arrival, "messages": messages}
        return bool(self._target.call("deliver", **sent)["accepted"])

    def view(self, **options: Any) -> Json:
        return self._target.call("view", scopeKey=self.scope_key, **options)

    def reconnect(self) -> None:
        """A target with no host has no generations, and only sees the messages come again."""
        if self._target.offers("bind"):
            self.bind(self.scope_key, self.generation + 1)

    def bind(self, scope_key: str, generation: int, state: str = "active") -> None:
        self._target.call("bind", scopeKey=scope_key, generation=generation, state=state)
        self.scope_key, self.generation = scope_key, generation
