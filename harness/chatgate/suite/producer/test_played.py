"""Each scenario is played once over each transport, and every probe reads what came of it."""

from collections.abc import Callable
from dataclasses import replace

import pytest

from chatgate.contract.errors import BlockedError
from chatgate.gate.results import GENERATED
from chatgate.probes import live_and_history, producer
from chatgate.probes.finding import Finding, summary
from chatgate.probes.recorded import recorded
from chatgate.scenario.case import Wire
from chatgate.scenario.model import Scenario, Step, Turn
from chatgate.scenario.strategies import HUGE
from chatgate.suite.context import Context
from chatgate.suite.generated import generated_cases
from chatgate.suite.judge import Judge, decides
from chatgate.suite.producer import against_scenario as against
from chatgate.suite.producer.played import SCENARIOS, Played, is_bare_agent, play, scenario_named
from chatgate.targets.live.script import chunks_of
from chatgate.targets.target import Target
from chatgate.wire.recording import recording_of

_WIRES: tuple[Wire, ...] = ("acp-log", "daemon")
_LONG = " ".join(map(str, range(10_000)))
_OF_EVERY_CHAT = (
    *("LIVE-TEXT", "LIVE-ENDING", "LIVE-HISTORY", "LIVE-STORED"),
    *("PROD-WELL-FORMED", "PROD-LIVE-SEGMENTS", "PROD-REPLAY-SEGMENTS", "PROD-SEGMENTS-APART"),
    *("PROD-RECORD-CHAIN", "PROD-SAME-IDENTITY", "PROD-SAME-CONTENT"),
)
_OF_A_DAEMON = ("PROD-EVENT-IDS", "LIVE-EXPORT")
_OF_CALLS = ("LIVE-TOOLS", "PROD-TOOL-CALLS")
_OF_SOME: dict[str, tuple[str, ...]] = {
    "tools": _OF_CALLS,
    "permission-granted": (*_OF_CALLS, "LIVE-PERMISSION"),
    "permission-refused": (*_OF_CALLS, "LIVE-PERMISSION"),
    "subagents": (*_OF_CALLS, "LIVE-SUBAGENTS"),
    "plan": ("LIVE-PLAN",),
}
_JUDGES: dict[str, Callable[[Judge, Played], None]] = {
    "LIVE-TEXT": lambda judge, played: against.live_text(judge, "LIVE-TEXT", played),
    "LIVE-HISTORY": lambda judge, played: against.history(judge, "LIVE-HISTORY", played),
    "LIVE-ENDING": against.endings,
    "LIVE-TOOLS": against.tools,
    "LIVE-PERMISSION": against.permissions,
    "LIVE-SUBAGENTS": against.subagents,
    "LIVE-PLAN": against.plans,
}


def _checks() -> list[object]:
    # The plainest chat comes first, so that it is the example of whatever fails everywhere.
    names = sorted((path.stem for path in SCENARIOS.glob("*.yaml")), key=lambda name: (name != "basic", name))
    return [
        pytest.param(
            name,
            wire,
            marks=decides(
                *_OF_EVERY_CHAT, *_OF_SOME.get(name, ()), *(_OF_A_DAEMON if wire == "daemon" else ())
            ),
        )
        for name in (*names, GENERATED)
        for wire in _WIRES
    ]


@pytest.mark.parametrize(("case", "wire"), _checks())
def test_played(judge: Judge, run: Context, target: Target, case: str, wire: Wire) -> None:
    played = play(judge, target, wire, _generated(run) if case == GENERATED else scenario_named(case))
    against.require_asking(played)
    # ACP itself has no lanes, so an agent that sends none is not asked for them.
    lacks_lanes = is_bare_agent(target) and not any(piece.lane for piece in played.pieces(played.live))
    for requirement in filter(_JUDGES.__contains__, judge.requirement_ids):
        if requirement == "LIVE-SUBAGENTS" and lacks_lanes:
            continue
        with judge.part(requirement):
            _JUDGES[requirement](judge, played)
    _judge_live(judge, played)
    with judge.part("PROD-REPLAY-SEGMENTS", *live_and_history.PROBES):
        _judge_replay(judge, played)
    if not is_bare_agent(target):
        with judge.part("LIVE-STORED", "PROD-RECORD-CHAIN"):
            against.stored(judge, played)
            _hold(
                judge,
                "PROD-RECORD-CHAIN",
                "records",
                producer.broken_chain(recorded("records", played.records or [])),
            )
    if "LIVE-EXPORT" in judge.requirement_ids:
        with judge.part("LIVE-EXPORT"):
            against.exported(judge, target, played)


def _generated(run: Context) -> Scenario:
    """The awkward texts of the generated scenarios, as many turns of one chat."""
    turns = [turn for scenario, _ in generated_cases(run.seed, run.examples) for turn in scenario.turns]
    texts = [chunks_of(step.say or step.think or "") for turn in turns for step in turn.steps]
    # A product may retry a reply that shows nothing, and stop one that says the same over and over.
    visible = [
        [_LONG if chunk == HUGE else chunk for chunk in chunks]
        for chunks in dict.fromkeys(map(tuple, texts))
        if "".join(chunks).strip() and chunks.count(HUGE) < 2
    ]
    if not visible:
        raise BlockedError("the generated scenarios hold no text: raise --examples")
    chosen = visible[-max(run.examples // 2, 1) :]
    return Scenario(
        turns=[
            Turn(f"Turn {number}", steps=[Step(think=thought), Step(say=reply)])
            for number, (thought, reply) in enumerate(zip(chosen[::-1][::2], chosen[::2], strict=True), 1)
        ]
    )


def _judge_live(judge: Judge, played: Played) -> None:
    damaged = recording_of(played.source, played.live).damaged_lines
    _hold(judge, "PROD-WELL-FORMED", "live", [Finding(f"line {line}", "is malformed") for line in damaged])
    stream = recorded(played.source, played.live)
    for requirement, probe in producer.PROBES.items():
        if requirement in judge.requirement_ids:
            _hold(judge, requirement, "live", probe(stream))


def _judge_replay(judge: Judge, played: Played) -> None:
    live, replayed = played.pieces(played.live), played.replayed()
    stream = replace(recorded("acp", []), history=replayed)
    for requirement in ("PROD-REPLAY-SEGMENTS", "PROD-SEGMENTS-APART"):
        _hold(judge, requirement, "history", producer.PROBES[requirement](stream))
    for requirement, compare in live_and_history.PROBES.items():
        _hold(judge, requirement, "live", compare(live, replayed))
    against.keep_scenario(judge, "PROD-SAME-CONTENT", *played.scenario.turns)


def _hold(judge: Judge, requirement: str, wire: str, findings: list[Finding] | None) -> None:
    if findings is not None:
        judge.that(requirement, not findings, f"{wire}, {summary(findings)}")
