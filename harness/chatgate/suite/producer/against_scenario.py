"""What a product showed, against what the scenario says happened."""

from itertools import zip_longest

from chatgate.contract import jsonio
from chatgate.contract.errors import BlockedError
from chatgate.contract.jsonio import Json
from chatgate.probes.recorded import Piece, recorded
from chatgate.probes.tree import at, objects, strings
from chatgate.scenario.frames import update_in
from chatgate.scenario.model import Scenario, Turn, to_yaml
from chatgate.suite.judge import Judge
from chatgate.suite.producer import outline
from chatgate.suite.producer.played import Played, calls_in
from chatgate.targets.live.model import MODEL_ERROR
from chatgate.targets.target import Target

_ENDINGS = {"end_turn": "complete", "cancelled": "cancelled"}


def keep_scenario(judge: Judge, requirement: str, *turns: Turn) -> None:
    """Give a requirement that has just failed the turns that show it."""
    if judge.failed(requirement) and not judge.result(requirement).scenario:
        judge.result(requirement).scenario = to_yaml(Scenario(turns=list(turns)))


def live_text(judge: Judge, requirement: str, played: Played) -> None:
    plans = outline.plan_calls(played.scenario)
    for turn, messages in zip(played.scenario.turns, played.turns, strict=True):
        pieces = [piece for piece in played.pieces(messages) if piece.kind != "user"]
        due, shown = map(
            outline.without_states, (outline.of_steps(turn.steps), outline.of_pieces(pieces, plans))
        )
        judge.equal(requirement, due, shown, "the client was not sent what the model said")
        keep_scenario(judge, requirement, turn)


def history(judge: Judge, requirement: str, played: Played) -> None:
    if refusal := played.reply.get("historyError"):
        judge.that(requirement, False, f"the session cannot be replayed: {refusal}")
    else:
        _whole_chat(judge, requirement, played, played.replayed(), "the replayed history")


def stored(judge: Judge, played: Played) -> None:
    if played.records is None:
        raise BlockedError("the target does not show its stored records")
    _whole_chat(judge, "LIVE-STORED", played, recorded("records", played.records).history, "the stored chat")


def _whole_chat(judge: Judge, requirement: str, played: Played, pieces: list[Piece], name: str) -> None:
    turns, shown = played.scenario.turns, outline.of_pieces(pieces, outline.plan_calls(played.scenario))
    if shown == outline.of_turns(turns):
        judge.that(requirement, True, "")
        return
    # One turn's difference is enough to act on, and after a lost entry all the rest would differ too.
    number = outline.first_turn_that_differs(turns, shown)
    start, due = len(outline.of_turns(turns[:number])), outline.of_turns(turns[: number + 1])
    start = min(start, len(due) - 1)
    end = len(due) if number < len(turns) - 1 else None
    due, shown = (
        (due[start:], shown[start:end])
        if due[start:] != shown[start:end]
        else (outline.of_turns(turns), shown)
    )
    judge.equal(requirement, due, shown, f"{name} is not the chat that was held, from turn {number + 1} on")
    keep_scenario(judge, requirement, turns[number])


def exported(judge: Judge, target: Target, played: Played) -> None:
    if not played.records:
        raise BlockedError("the target stored no records to export")
    reply = target.call("export", source="records", messages=played.records, html=False)
    if not judge.that("LIVE-EXPORT", "document" in reply, f"the export was refused: {reply.get('refused')}"):
        return
    held = "\0".join(text for _, text in strings(reply["document"]))
    for piece in recorded("records", played.records).history:
        if (text := jsonio.mend(piece.text)).strip():
            problem = f"the export lacks, or has changed, the stored {piece.kind} text {text[:80]!r}"
            judge.that("LIVE-EXPORT", text in held, problem)
    keep_scenario(judge, "LIVE-EXPORT", *played.scenario.turns)


def endings(judge: Judge, played: Played) -> None:
    for turn, messages in zip(played.scenario.turns, played.turns, strict=True):
        judge.equal("LIVE-ENDING", turn.end, _ending(played, messages), "the turn's end is misreported")
        keep_scenario(judge, "LIVE-ENDING", turn)


def _ending(played: Played, messages: list[Json]) -> str:
    last = messages[-1]
    if played.source == "acp":
        last = next(one for one in messages if "method" not in one and one.get("id") == messages[0]["id"])
    told = any(MODEL_ERROR in piece.text for piece in played.pieces(messages))
    if told or "error" in last or last.get("type") == "turn_error":
        return "error"
    reason = str(at(last, "result", "stopReason") or at(last, "data", "stopReason") or last.get("type"))
    return _ENDINGS.get(reason, reason)


def tools(judge: Judge, played: Played) -> None:
    plans = outline.plan_calls(played.scenario)
    for turn, messages in zip(played.scenario.turns, played.turns, strict=True):
        shown = _main_calls(messages, plans)
        for number, (call, updates) in enumerate(zip_longest(calls_in(turn.steps), shown.values()), 1):
            if not judge.that("LIVE-TOOLS", call and updates, f"call {number} is missing or was never made"):
                continue
            state = next((one["status"] for one in reversed(updates) if one.get("status")), "pending")
            judge.equal(
                "LIVE-TOOLS", call.status, state, f"call {number}, {call.tool}, ends in another state"
            )
            said = [
                text for one in updates for _, text in strings([one.get("content"), one.get("rawOutput")])
            ]
            if result := (call.result or "").strip():
                problem = f"call {number}, {call.tool}, does not show its result {result!r}"
                judge.that("LIVE-TOOLS", any(result in text for text in said), problem)
        keep_scenario(judge, "LIVE-TOOLS", turn)


def _main_calls(messages: list[Json], plans: set[str | None]) -> dict[str, list[Json]]:
    """The updates of each call of the main lane."""
    calls: dict[str, list[Json]] = {}
    for update in filter(None, map(update_in, messages)):
        if (call := update.get("toolCallId")) and call not in plans:
            calls.setdefault(call, []).append(update)
    return {call: own for call, own in calls.items() if not at(own[0], "_meta", "parentToolCallId")}


def subagents(judge: Judge, played: Played) -> None:
    for turn, messages in zip(played.scenario.turns, played.turns, strict=True):
        pieces = played.pieces(messages)
        if not any(piece.lane for piece in pieces):
            raise BlockedError("the product sends nothing in a subagent's lane")
        for call, lane in zip_longest(calls_in(turn.steps), _main_calls(messages, set())):
            due, shown = outline.of_steps(call.steps if call else []), outline.of_pieces(pieces, (), lane)
            judge.equal("LIVE-SUBAGENTS", due, shown, f"the lane of {lane} is not what its subagent did")
        keep_scenario(judge, "LIVE-SUBAGENTS", turn)


def plans(judge: Judge, played: Played) -> None:
    due = [_steps(step.plan) for turn in played.scenario.turns for step in turn.steps if step.plan]
    for name, messages in (("live", played.live), ("in the history", played.history)):
        if messages is not None:
            updates = list(filter(None, map(update_in, messages)))
            as_plans = [one.get("entries") for one in updates if one.get("sessionUpdate") == "plan"]
            as_calls = {
                one.get("toolCallId"): todos for one in updates if (todos := at(one, "rawInput", "todos"))
            }
            shown = list(map(_steps, as_plans or as_calls.values()))
            judge.equal("LIVE-PLAN", due, shown, f"the plan's revisions are not all shown {name}")
    keep_scenario(judge, "LIVE-PLAN", *played.scenario.turns)


def _steps(entries: object) -> list[Json]:
    return [{name: entry.get(name) for name in ("content", "status")} for entry in objects(entries)]


def require_asking(played: Played) -> None:
    """Whether to ask is the product's policy. If it does not, the scenario did not take place."""
    for turn, messages in zip(played.scenario.turns, played.turns, strict=True):
        names = {one.get("method") or one.get("type") for one in messages}
        asked = not names.isdisjoint({"session/request_permission", "permission_request"})
        if not asked and any(call.permission for call in calls_in(turn.steps)):
            raise BlockedError(
                "the product did not ask for permission: set it to ask before it writes a file"
            )


def permissions(judge: Judge, played: Played) -> None:
    calls = [call for turn in played.scenario.turns for call in calls_in(turn.steps)]
    due = {call.args["file_path"]: call.args["content"] for call in calls if call.permission == "approved"}
    judge.equal("LIVE-PERMISSION", due, played.reply["files"], "the workspace is not as the user decided")
    keep_scenario(judge, "LIVE-PERMISSION", *played.scenario.turns)
