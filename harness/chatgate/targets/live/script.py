"""A scenario as the replies that a model must give for a product to act it out."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import count
from pathlib import PurePosixPath

from msgspec.structs import replace

from chatgate.contract.errors import BlockedError
from chatgate.contract.jsonio import Json
from chatgate.scenario.model import Chunks, Ending, Scenario, Step, Turn

OUT_OF_SCRIPT = "(The script has no more to say.)"
"""The reply to a product that asks once more than the scenario foresaw, as it may after a refusal."""
MAIN_LANE = ""
PLAN_TOOL = "todo_write"
TOOLS = {
    "read_file": {"file_path"},
    "write_file": {"file_path", "content"},
    "run_shell_command": {"command"},
    "task": {"prompt"},
    PLAN_TOOL: {"todos"},
}
"""The tools that can be played, and the arguments that each needs."""


@dataclass
class Reply:
    """One response of the model: deltas, then calls."""

    deltas: list[Json] = field(default_factory=list)
    calls: list[Step] = field(default_factory=list)
    end: Ending = "complete"


@dataclass
class TurnScript:
    prompt: list[Json]
    end: Ending
    lanes: dict[str, list[Reply]] = field(default_factory=dict)
    """A subagent's lane goes by the prompt that it is given."""

    @property
    def calls(self) -> list[Step]:
        return [call for replies in self.lanes.values() for reply in replies for call in reply.calls]

    def outcome(self, request: Json) -> Json:
        """The user's answer to an ACP request for permission."""
        answers = {call.id: call.permission for call in self.calls}
        # A product may give calls ids of its own.
        unnamed = "rejected" if "rejected" in answers.values() else None
        answer = answers.get(request.get("toolCall", {}).get("toolCallId"), unnamed)
        kind = "reject_once" if answer == "rejected" else "allow_once"
        option = next((one for one in request.get("options", ()) if one.get("kind") == kind), None)
        if option is None or answer == "cancelled":
            return {"outcome": {"outcome": "cancelled"}}
        return {"outcome": {"outcome": "selected", "optionId": option["optionId"]}}


def script_of(scenario: Scenario) -> list[TurnScript]:
    """Raises BlockedError for what no model can bring about."""
    ids = (f"call_{number}" for number in count(1))
    return [_turn(turn, ids) for turn in scenario.turns]


def chunks_of(text: Chunks) -> list[str]:
    return [text] if isinstance(text, str) else text


def _turn(turn: Turn, ids: Iterator[str]) -> TurnScript:
    if turn.end == "open":
        raise BlockedError("a turn that is played must end")
    images = [{"type": "image", **image} for image in turn.images]
    script = TurnScript([{"type": "text", "text": "".join(chunks_of(turn.prompt))}, *images], turn.end)
    _add_lane(script, MAIN_LANE, turn.steps, ids)
    script.lanes[MAIN_LANE][-1].end = turn.end
    return script


def _add_lane(script: TurnScript, lane: str, steps: list[Step], ids: Iterator[str]) -> None:
    if lane in script.lanes:
        raise BlockedError("each subagent of a turn needs a prompt of its own")
    replies = script.lanes[lane] = [Reply()]
    for step in steps:
        if step.say is not None:
            replies[-1].deltas += [{"content": chunk} for chunk in chunks_of(step.say)]
        elif step.think is not None:
            replies[-1].deltas += [{"reasoning_content": chunk} for chunk in chunks_of(step.think)]
        else:
            calls = replies[-1].calls = [_call(one, ids) for one in step.parallel or [step]]
            replies.append(Reply())
            for call in calls:
                if call.tool == "task":
                    _add_lane(script, call.args["prompt"], call.steps, ids)


def _call(step: Step, ids: Iterator[str]) -> Step:
    if step.plan:
        step = replace(step, tool=PLAN_TOOL, args={"todos": step.plan})
    if step.tool not in TOOLS:
        raise BlockedError(f"only say, think, plan and the tools {', '.join(TOOLS)} can be played")
    if missing := TOOLS[step.tool] - step.args.keys():
        raise BlockedError(f"a call of {step.tool} needs the argument {min(missing)}")
    if step.status not in ("completed", "failed") or step.permission in ("pending", "expired", "resolved"):
        raise BlockedError("a call that is played completes or fails, and its permission is answered")
    path = PurePosixPath(str(step.args.get("file_path", "")))
    if path.is_absolute() or ".." in path.parts:
        raise BlockedError("a file_path that is played is relative, and stays inside the workspace")
    return replace(step, id=step.id or next(ids))
