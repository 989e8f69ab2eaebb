import pytest

from chatgate.probes import live_and_history, producer
from chatgate.probes.recorded import recorded
from chatgate.scenario.case import LIVE_WIRES, source_of_wire
from chatgate.suite.generated import generated_cases


def say(text, segment=None, kind="agent_message", **meta):
    meta |= {"qwenTranscript": {"segmentId": segment}} if segment else {}
    return {"sessionUpdate": f"{kind}_chunk", "content": {"type": "text", "text": text}, "_meta": meta}


def ask(text, segment):
    return say(text, segment, "user_message")


def call(name, update="tool_call", status="completed"):
    return {"sessionUpdate": update, "toolCallId": name, "status": status}


def event(number, text):
    return {"id": number, "type": "session_update", "data": {"update": say(text, "s")}}


def record(uuid, parent):
    return {"uuid": uuid, "parentUuid": parent, "type": "user", "message": {"parts": [{"text": uuid}]}}


def faults(source, *messages):
    stream = recorded(source, messages)
    return [f"{name} {each.where}" for name, probe in producer.PROBES.items() for each in probe(stream) or ()]


def differences(live, history):
    found = {
        name: probe(live.live, history.history or history.live)
        for name, probe in live_and_history.PROBES.items()
    }
    return [f"{name} {each.where}" for name, findings in found.items() for each in findings or ()]


def test_a_sound_producer_has_no_finding():
    for _, case in generated_cases(seed=0, examples=60):
        streams = {wire: recorded(source_of_wire(wire), messages) for wire, messages in case.wires.items()}
        for wire, messages in case.wires.items():
            assert faults(source_of_wire(wire), *messages) == []
        for wire in LIVE_WIRES:
            assert differences(streams[wire], streams["records"]) == []
            assert differences(streams[wire], streams["acp-history"]) == []


@pytest.mark.parametrize(
    ("source", "messages", "expected"),
    [
        ("acp", [say("a", "s"), say(""), say("b")], ["PROD-LIVE-SEGMENTS line 3"]),
        ("acp", [say("a") | {"messageId": "m"}, call("c"), say("b") | {"messageId": "m"}], []),
        (
            "acp",
            [{"id": 1, "method": "session/load"}, say("a"), {"id": 1, "result": {}}],
            ["PROD-REPLAY-SEGMENTS line 2"],
        ),
        ("acp", [say("a", "s"), say("b", "s", "agent_thought")], ["PROD-SEGMENTS-APART line 2"]),
        ("acp", [say("a", "s"), call("c"), say("b", "s")], ["PROD-SEGMENTS-APART line 3"]),
        ("acp", [ask("q", "p"), say("a", "s"), ask("q", "p"), say("a", "s")], []),
        ("acp", [ask("q", "p"), call("c", "tool_call_update")], ["PROD-TOOL-CALLS line 2"]),
        ("acp", [call("c", "tool_call_update"), ask("q", "p")], []),
        ("daemon", [event(4, "a"), event(5, "b"), event(4, "a"), event(5, "b"), event(6, "c")], []),
        ("daemon", [event(40, "a"), event(1, "b"), event(2, "c"), event(1, "d")], []),
        ("daemon", [event(1, "a"), event(3, "b")], ["PROD-EVENT-IDS line 2"]),
        ("daemon", [event(1, "a"), event(2, "b"), event(2, "c")], ["PROD-EVENT-IDS line 3"]),
        ("records", [record("a", None), record("c", "b")], ["PROD-RECORD-CHAIN line 2"]),
        ("records", [record("a", None), record("b", None)], ["PROD-RECORD-CHAIN line 2"]),
        ("records", [record("a", "a")], ["PROD-RECORD-CHAIN line 1"]),
        ("records", [record("a", None), record("b", "a"), record("c", "a")], []),
    ],
)
def test_one_recording(source, messages, expected):
    assert faults(source, *messages) == expected


LIVE = [ask("go", "p"), say("one ", "s"), say("two", "s"), call("c"), say("three", "t")]


@pytest.mark.parametrize(
    ("history", "expected"),
    [
        ([ask("go", "p"), say("one two", "s"), *LIVE[3:]], []),
        ([ask("hi", "o"), say("old", "r"), *LIVE, ask("more", "q"), say("new", "u")], []),
        ([*LIVE[:4], say("three", "other")], ["PROD-SAME-IDENTITY line 5"]),
        (
            [LIVE[0], say("one two", "t"), LIVE[3], say("three", "s")],
            ["PROD-SAME-IDENTITY line 2", "PROD-SAME-IDENTITY line 5"],
        ),
        ([LIVE[0], say("one twothree", "s"), LIVE[3]], ["PROD-SAME-IDENTITY line 5"]),
        ([*LIVE[:2], *LIVE[3:]], ["PROD-SAME-CONTENT line 3"]),
        ([*LIVE, LIVE[4]], ["PROD-SAME-CONTENT line 5"]),
        ([*LIVE[:3], LIVE[4]], ["PROD-SAME-CONTENT line 4"]),
        ([*LIVE[:3], call("c", status="failed"), LIVE[4]], ["PROD-SAME-CONTENT line 4"]),
    ],
)
def test_live_against_history(history, expected):
    assert differences(recorded("acp", LIVE), recorded("acp", history)) == expected
