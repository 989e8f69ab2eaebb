"""A scenario played out as the producer lives it: one flat list of beats, each with its stamped ids."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import count, groupby, zip_longest
from typing import Literal

from chatgate.contract.jsonio import Json
from chatgate.scenario.model import Chunks, Scenario, Step, Turn

PLAN_ID = "plan-0001"

What = Literal[
    "text", "image", "usage", "announce", "ask", "answer", "detach", "result", "plan",
    "command", "output", "exit", "notice", "unknown", "end",
]  # fmt: skip


@dataclass(frozen=True)
class Beat:
    what: What
    turn: Turn
    prompt_id: str
    """The prompt that the beat belongs to, which for a late result is not the running one."""
    step: Step
    lane: str | None = None
    id: str = ""
    """The segment's id, or the call's."""
    kind: str = ""
    text: str = ""
    detail: Json | None = None
    batch: str | None = None


def play(scenario: Scenario) -> list[Beat]:
    player = _Player()
    return [beat for number, turn in enumerate(scenario.turns, 1) for beat in player.turn(turn, number)]


class _Player:
    def __init__(self) -> None:
        self._serial = count(1)
        self._background: dict[str, Beat] = {}
        self._turn, self._prompt_id = Turn(""), ""

    def turn(self, turn: Turn, number: int) -> Iterator[Beat]:
        self._turn, self._prompt_id = turn, f"prompt-{number:04}"
        segment, nothing = self._new("segment"), Step()
        yield from self._chunks(nothing, None, "user", turn.prompt, segment)
        for image in turn.images:
            yield self._beat("image", nothing, None, segment, kind="user", detail=image)
        yield from self._steps(turn.steps, None)
        if turn.end != "open":
            yield self._beat("end", nothing, None)

    def _steps(self, steps: list[Step], lane: str | None) -> Iterator[Beat]:
        for step in steps:
            if step.say is not None:
                segment = self._new("segment")
                yield from self._chunks(step, lane, "assistant", step.say, segment)
                if step.usage and "".join(step.say):
                    yield self._beat("usage", step, lane, segment, kind="assistant", detail=step.usage)
            elif step.think is not None:
                yield from self._chunks(step, lane, "thought", step.think, self._new("segment"))
            elif step.tool or step.parallel:
                yield from self._calls(step.parallel or [step], lane)
            elif step.finish:
                call = self._background.pop(step.finish)
                yield Beat("result", call.turn, call.prompt_id, step, call.lane, call.id, batch=call.batch)
            else:
                yield from self._event(step, lane)

    def _event(self, step: Step, lane: str | None) -> Iterator[Beat]:
        if step.plan is not None:
            yield self._beat("plan", step, lane, step.id or self._new("call"))
        elif step.shell is not None:
            yield from self._output(step, "shell", step.shell)
        elif step.user_shell is not None:
            yield self._beat("command", step, None, self._new("segment"))
            yield from self._output(step, "user_shell", step.output)
            yield self._beat("exit", step, None)
        else:
            yield self._beat("notice" if step.notice else "unknown", step, None)

    def _calls(self, steps: list[Step], lane: str | None) -> Iterator[Beat]:
        """Calls of one batch start in order, their subagents take turns, and the last ends first."""
        batch = self._new("batch")
        calls = [
            self._beat("announce", step, lane, step.id or self._new("call"), batch=batch) for step in steps
        ]
        yield from calls
        for call in calls:
            request = {"requestId": self._new("request")} if call.step.permission else None
            if request:
                yield self._beat("ask", call.step, lane, call.id, detail=request)
            if request and call.step.permission != "pending":
                yield self._beat("answer", call.step, lane, call.id, detail=request)
            if call.step.status == "background":
                self._background[call.id] = call
                yield self._beat("detach", call.step, lane, call.id, batch=batch)
        lanes = [list(self._steps(call.step.steps, call.id)) for call in calls]
        yield from (beat for beats in zip_longest(*lanes) for beat in beats if beat)
        for call in reversed(calls):
            if call.step.status not in ("pending", "background"):
                yield self._beat("result", call.step, lane, call.id, batch=batch)

    def _chunks(
        self, step: Step, lane: str | None, kind: str, chunks: Chunks, segment: str
    ) -> Iterator[Beat]:
        for text in [chunks] if isinstance(chunks, str) else chunks:
            yield self._beat("text", step, lane, segment, kind=kind, text=text)

    def _output(self, step: Step, kind: str, pieces: list[dict[str, str]]) -> Iterator[Beat]:
        """Each run of output on one stream is a segment."""
        for stream, run in groupby(
            (pair for piece in pieces for pair in piece.items()), key=lambda pair: pair[0]
        ):
            segment = self._new("segment")
            for _, text in run:
                yield self._beat(
                    "output", step, None, segment, kind=kind, text=text, detail={"stream": stream}
                )

    def _beat(
        self,
        what: What,
        step: Step,
        lane: str | None,
        name: str = "",
        *,
        kind: str = "",
        text: str = "",
        detail: Json | None = None,
        batch: str | None = None,
    ) -> Beat:
        return Beat(what, self._turn, self._prompt_id, step, lane, name, kind, text, detail, batch)

    def _new(self, noun: str) -> str:
        # Unlike any id that an export might make up, so that finding one there is a leak.
        return f"{noun}-x7k2-{next(self._serial):04}"
