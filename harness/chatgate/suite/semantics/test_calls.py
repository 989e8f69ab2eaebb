"""Tool calls whose announcement, result or id is not as simple as it could be."""

import pytest

from chatgate.contract.jsonio import Json
from chatgate.scenario.case import Wire
from chatgate.scenario.frames import frame_of, update_in
from chatgate.scenario.live import envelope
from chatgate.suite.chat import Chat, is_blocking, project, stream_of, takes
from chatgate.suite.judge import Judge, decides
from chatgate.suite.truth import state_of
from chatgate.targets.target import Target

READ = {"tool": "read_file", "id": "call-read", "args": {"file_path": "a.txt"}, "result": "alpha"}
STREAMS = pytest.mark.parametrize("wire", ["daemon", "acp"])


def calls(model: Json) -> list[Json]:
    return [block for block in model["blocks"] if block["kind"] == "tool"]


def states(model: Json) -> list[str | None]:
    return list(map(state_of, calls(model)))


@decides("SEM-CALL-LIVE")
@pytest.mark.parametrize("wire", ["records"])
def test_stored_call_of_a_live_chat(judge: Judge, target: Target, wire: Wire) -> None:
    takes(judge, target, wire)
    stream = stream_of(wire, {"prompt": "Read it", "steps": [READ], "end": "open"})
    waiting = stream.messages[:-1]
    judge.equal("SEM-CALL-LIVE", ["failed"], states(project(target, stream, waiting)), "in a finished chat")
    judge.equal(
        "SEM-CALL-LIVE", ["pending"], states(project(target, stream, waiting, live=True)), "in a live chat"
    )
    judge.equal(
        "SEM-CALL-LIVE", ["completed"], states(project(target, stream, live=True)), "once the result is in"
    )


@decides("SEM-CALL-UNANNOUNCED")
@STREAMS
def test_update_of_an_unannounced_call(judge: Judge, target: Target, wire: Wire) -> None:
    takes(judge, target, wire)
    job = {"tool": "task", "id": "job", "args": {"prompt": "Wait"}, "status": "background"}
    stream = stream_of(wire, {"prompt": "Start", "steps": [job, READ]}, {"prompt": "Next"})
    for cut in (index + 1 for index, message in enumerate(stream.messages) if frame_of(message).starts_call):
        chat = Chat(target, stream)
        chat.deliver(stream.messages[cut:])
        window = chat.view()
        invented = "failed" in states(window) or any(block["kind"] == "error" for block in window["blocks"])
        judge.that("SEM-CALL-UNANNOUNCED", not invented, "an update with no announcement shows as a failure")
        chat.deliver(stream.messages[:cut], "prepend")
        joined = [(block.get("toolName"), block.get("rawInput")) for block in calls(chat.view())]
        expected = [(step["tool"], step["args"]) for step in (job, READ)]
        judge.equal("SEM-CALL-UNANNOUNCED", expected, joined, "the update did not join its call")


@decides("SEM-CALL-REANNOUNCED")
@STREAMS
def test_call_announced_twice(judge: Judge, target: Target, wire: Wire) -> None:
    takes(judge, target, wire)
    stream = stream_of(wire, {"prompt": "Read it", "steps": [READ], "end": "open"})
    prompt, announcement, result = (update_in(message) or {} for message in stream.messages)
    model = project(
        target, stream, _on(wire, [prompt, announcement | {"rawInput": {}}, announcement, result])
    )
    found = [(state_of(block), block.get("rawInput")) for block in calls(model)]
    judge.equal(
        "SEM-CALL-REANNOUNCED", [("completed", READ["args"])], found, "a second announcement is an update"
    )


@decides("SEM-CALL-AMBIGUOUS")
@STREAMS
def test_id_reused_with_nothing_to_tell_the_calls_apart(judge: Judge, target: Target, wire: Wire) -> None:
    takes(judge, target, wire)
    turns = ({"prompt": "Go", "steps": [READ | {"result": result}]} for result in ("first", "second"))
    stream = stream_of("acp", *turns, stamped=False)
    updates = [update for update in stream.messages if frame_of(update).kind == "tool"]
    model = target.call("project", source=wire, messages=_on(wire, updates))
    judge.that("SEM-CALL-AMBIGUOUS", is_blocking(model), "two calls with one id got no blocking diagnostic")
    merged = len(calls(model)) == 1 and "first" not in str(calls(model))
    judge.that("SEM-CALL-AMBIGUOUS", not merged, "the second call overwrote the first")


def _on(wire: Wire, updates: list[Json]) -> list[Json]:
    if wire == "acp":
        return updates
    return [
        envelope(number, "session_update", {"update": update}) for number, update in enumerate(updates, 1)
    ]
