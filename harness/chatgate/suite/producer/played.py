"""A scenario, and all that a product made of it."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache, cached_property
from itertools import chain
from pathlib import Path
from typing import Any

import msgspec
import pytest

from chatgate.contract.errors import BlockedError, TargetError
from chatgate.contract.jsonio import Json
from chatgate.contract.model import Source
from chatgate.probes.recorded import Piece, recorded
from chatgate.scenario.case import Wire, source_of_wire
from chatgate.scenario.model import Scenario, Step, load_scenario
from chatgate.suite.judge import Judge
from chatgate.targets.live.lines import messages_in
from chatgate.targets.target import Target

SCENARIOS = Path(__file__).with_name("scenarios")


@dataclass
class Played:
    scenario: Scenario
    source: Source
    reply: Json

    @cached_property
    def turns(self) -> list[list[Json]]:
        return list(map(messages_in, self.reply["turns"]))

    @cached_property
    def live(self) -> list[Json]:
        return list(chain.from_iterable(self.turns))

    @cached_property
    def history(self) -> list[Json] | None:
        return messages_in(self.reply["history"]) if "history" in self.reply else None

    @cached_property
    def records(self) -> list[Json] | None:
        return messages_in(self.reply["records"]) if "records" in self.reply else None

    def pieces(self, messages: list[Json]) -> list[Piece]:
        return recorded(self.source, messages).live

    def replayed(self) -> list[Piece]:
        if self.history is None:
            raise BlockedError(self.reply.get("historyError", "the product cannot replay a session"))
        return recorded("acp", self.history).live


@cache
def scenario_named(name: str) -> Scenario:
    return load_scenario(SCENARIOS / f"{name}.yaml")


def play(judge: Judge, target: Target, wire: Wire, scenario: Scenario, **options: Any) -> Played:
    source = source_of_wire(wire)
    need(judge, target, source in target.handshake.get("producer", ()), f"{source} producer")
    reply = target.call("play", transport=source, scenario=msgspec.to_builtins(scenario), **options)
    if len(reply["turns"]) != len(scenario.turns):
        raise TargetError("malformed reply to 'play': it does not hold one log for each turn")
    return Played(scenario, source, reply)


def is_bare_agent(target: Target) -> bool:
    return not target.handshake["consumers"]


def need(judge: Judge, target: Target, is_there: bool, what: str) -> None:
    """A whole product that lacks a part is blocked. A bare agent is not asked for it."""
    if is_there:
        return
    if not is_bare_agent(target):
        raise BlockedError(f"the target has no {what}")
    judge.conclude("deferred", f"an agent alone has no {what}")
    pytest.skip(what)


def calls_in(steps: list[Step]) -> Iterator[Step]:
    """The calls of one lane, but for plans."""
    return (call for step in steps for call in step.parallel or [step] if call.tool)
