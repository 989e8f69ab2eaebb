"""What the reference does where no check of the gate asks."""

import json

import pytest

from chatgate.contract.data import CASES
from chatgate.contract.errors import InputError
from chatgate.reference.transcript import model_of, new_feed, project, stable_ids
from chatgate.scenario.folders import load_cases
from chatgate.suite.chat import stream_of
from chatgate.wire.recording import recording_of


def chunk(text, segment=None, kind="agent_message"):
    stamp = {"_meta": {"qwenTranscript": {"segmentId": segment}}} if segment else {}
    return {"sessionUpdate": f"{kind}_chunk", "content": {"type": "text", "text": text}, **stamp}


def event(number, update, session="a"):
    return {"id": number, "v": 1, "type": "session_update", "data": {"sessionId": session, "update": update}}


def shown(source, messages, **options):
    return [
        block.get("text", block.get("status"))
        for block in project(recording_of(source, messages), **options)["blocks"]
    ]


@pytest.mark.parametrize("first_id", [1, 38], ids=["whole", "window"])
def test_a_restart_inside_a_recording_skips_nothing(first_id):
    running = {"sessionUpdate": "tool_call", "toolCallId": "c", "status": "in_progress"}
    before = [*(event(number, chunk("x", "old")) for number in range(first_id, 40)), event(40, running)]
    after = [event(number, chunk("y", "new")) for number in range(1, 4)]
    assert shown("daemon", before + after) == ["x" * (40 - first_id), "failed", "yyy"]


def test_unstamped_text_after_a_restart_does_not_join_dead_text():
    assert shown("daemon", [event(1, chunk("old")), event(1, chunk("new"))]) == ["old", "new"]


@pytest.mark.parametrize("order", [[1, 3, 2, 4], [2, 1, 3, 4], [3, 4, 1, 2, 3, 4], [1, 2, 2, 3, 4, 4]])
def test_event_ids_give_the_order(order):
    assert shown("daemon", [event(number, chunk(str(number), "s")) for number in order]) == ["1234"]


def test_sessions_in_one_file_are_never_mixed():
    events = [event(1, chunk("A", "s")), event(1, chunk("B", "s"), "b"), event(2, chunk(" late", "s"))]
    assert shown("daemon", events) == ["B"]
    assert not project(recording_of("daemon", events))["complete"]
    assert shown("daemon", events, session="a") == ["A late"]
    with pytest.raises(InputError, match="it has: a, b"):
        shown("daemon", events, session="c")


def test_session_load_replaces_unstamped_live_text():
    def notify(update):
        return {"method": "session/update", "params": {"update": update}}

    prompt = {"id": 1, "method": "session/prompt", "params": {"prompt": [{"type": "text", "text": "Hi"}]}}
    live = [prompt, notify(chunk("Hello")), {"id": 1, "result": {"stopReason": "end_turn"}}]
    history = [notify(chunk("Hi", "u", "user_message")), notify(chunk("Hello", "a"))]
    assert shown("acp", [*live, {"id": 2, "method": "session/load"}, *history, {"id": 2, "result": {}}]) == [
        "Hi",
        "Hello",
    ]


def test_a_rewind_drops_the_turns_after_it():
    turns = [
        chunk("one", "1", "user_message"),
        chunk("1", "2"),
        chunk("two", "3", "user_message"),
        chunk("2", "4"),
    ]
    rewind = {"id": 5, "v": 1, "type": "session_rewound", "data": {"targetTurnIndex": 1}}
    events = [*(event(number, update) for number, update in enumerate(turns, 1)), rewind]
    assert shown("daemon", events) == ["one", "1"]


def test_a_plain_acp_plan_is_replaced_within_its_turn():
    plans = [
        {"sessionUpdate": "plan", "entries": [{"content": "Do", "status": state}]}
        for state in ("pending", "completed")
    ]
    blocks = project(recording_of("acp", [chunk("Go", "u", "user_message"), *plans]))["blocks"]
    assert [block["preview"]["entries"][0]["status"] for block in blocks[1:]] == ["completed"]


def test_a_secret_argument_stays_out_of_the_preview():
    call = {
        "sessionUpdate": "tool_call",
        "toolCallId": "c",
        "rawInput": {"user": "ada", "api_key": "hunter2"},
    }
    assert "hunter2" not in str(project(recording_of("acp", [call]))["blocks"][0]["preview"])


def test_a_long_chain_needs_no_recursion():
    part = {"parts": [{"text": "x"}]}
    records = [
        {"uuid": str(n), "parentUuid": str(n - 1) if n else None, "type": "user", "message": part}
        for n in range(20_000)
    ]
    assert len(shown("records", records)) == 20_000


@pytest.mark.parametrize("case", load_cases([CASES]), ids=lambda case: case.name)
def test_the_reference_reports_what_the_manifest_expects(case):
    stream = case.streams[0]
    codes = {one["code"] for one in project(recording_of(stream.source, stream.messages))["diagnostics"]}
    assert codes >= set(json.loads((CASES / case.name / "manifest.json").read_bytes())["expectedDiagnostics"])


@pytest.mark.parametrize(
    ("ends", "deliveries", "state"),
    [
        (["cancelled", "open"], [("append", 3, 4), ("replay", 1, 4), ("prepend", 0, 1)], "pending"),
        (["complete", "complete"], [("append", 4, 5), ("replay", 0, 5), ("replay", 4, 6)], "failed"),
    ],
    ids=["history-joins-where-a-replay-began", "a-replay-names-the-running-turn"],
)
def test_a_call_ends_with_its_own_turn(ends, deliveries, state):
    steps = [{"tool": "read_file", "status": "pending"}, {"say": "Waiting"}]
    turns = {"prompt": "One", "end": ends[0]}, {"prompt": "Two", "steps": steps, "end": ends[1]}
    messages, feed = recording_of("acp", stream_of("acp-log", *turns).messages).messages, new_feed("acp")
    for arrival, start, end in deliveries:
        feed.deliver(messages[start:end], arrival)
    blocks = model_of(feed.timeline(), stable_ids("scope"))["blocks"]
    assert [block["status"] for block in blocks if block["kind"] == "tool"] == [state]
