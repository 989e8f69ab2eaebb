"""Live streams, which carry what records do not: permissions, subagents and updates of a result."""

from collections.abc import Callable
from typing import Any

from chatgate.contract.budgets import MAX_TEXT_BYTES
from chatgate.contract.jsonio import Json
from chatgate.suite.export.samples.chat import EXPORTED_AT
from chatgate.suite.export.samples.plant import Plant, Sample, sample


def _chunk(plant: Plant, kind: str, place: str, **meta: Any) -> Json:
    stamp = {"segmentId": plant.canary(f"the segment id of {place}")}
    return {
        "sessionUpdate": f"{kind}_chunk",
        "content": {"type": "text", "text": plant.marker(place)},
        "_meta": {"qwenTranscript": stamp, "trace": plant.canary(f"the _meta of {place}"), **meta},
    }


def _output(text: str) -> list[Json]:
    return [{"type": "content", "content": {"type": "text", "text": text}}]


def _call(call_id: str, **fields: Any) -> Json:
    about = {"title": "Shell", "kind": "execute", "status": "pending", "rawInput": {"command": "make"}}
    return (
        {"sessionUpdate": "tool_call", "toolCallId": call_id, "_meta": {"toolName": "run_shell_command"}}
        | about
        | fields
    )


def _update(call_id: str, **fields: Any) -> Json:
    return {"sessionUpdate": "tool_call_update", "toolCallId": call_id, "status": "completed"} | fields


def _updates(plant: Plant) -> list[Json]:
    call_id = plant.canary("a call's id")
    return [
        _chunk(plant, "user_message", "a prompt"),
        _chunk(plant, "agent_thought", "a thought"),
        _call(
            call_id,
            rawInput={"command": plant.marker("a command"), "env": {"REGION": plant.canary("rawInput")}},
            locations=[{"path": plant.canary("locations")}],
        ),
        _chunk(plant, "agent_message", "a subagent's reply", parentToolCallId=call_id),
        _update(call_id, content=_output(plant.marker("a result"))),
        _chunk(plant, "agent_message", "a reply"),
    ]


def _request(source: str, messages: list[Json]) -> Json:
    return {"source": source, "messages": messages, "metadata": {"exportedAt": EXPORTED_AT}}


@sample
def acp(plant: Plant) -> Json:
    return _request("acp", _updates(plant))


@sample
def daemon(plant: Plant) -> Json:
    session, request, option = (
        plant.uuid("the session's id"),
        plant.canary("requestId"),
        plant.canary("optionId"),
    )
    events: list[tuple[str, Json]] = [("session_update", {"update": update}) for update in _updates(plant)]
    asked = {
        "toolCallId": plant.canaries["a call's id"],
        "title": plant.marker("a permission's title"),
        "rawInput": {"command": "make", "env": {"REGION": plant.canary("a permission's toolCall")}},
    }
    options = [{"optionId": option, "name": plant.label("an option"), "kind": "allow_once"}]
    events[3:3] = [
        ("permission_request", {"requestId": request, "toolCall": asked, "options": options}),
        (
            "permission_resolved",
            {"requestId": request, "outcome": {"outcome": "selected", "optionId": option}},
        ),
    ]
    events.append(("unheard_of", {"text": plant.canary("an unknown event")}))
    prompt = plant.canary("promptId")
    messages = [
        {"id": number, "v": 1, "type": kind, "promptId": prompt, "data": {"sessionId": session, **data}}
        for number, (kind, data) in enumerate(events, 1)
    ]
    return _request("daemon", messages)


def _superseded(name: str, later: Callable[[Plant], Json]) -> Sample:
    def build(plant: Plant) -> Json:
        updates = [
            _chunk(plant, "user_message", "a prompt"),
            _call("call_1"),
            _update("call_1", content=_output(plant.canary("the result that a later update replaced"))),
            _update("call_1", **later(plant)),
            _chunk(plant, "agent_message", "a reply"),
        ]
        return _request("acp", updates)

    return Sample(name, build)


SUPERSEDED = (
    _superseded("untyped-update", lambda plant: {"rawOutput": {"state": {"x": plant.canary("rawOutput")}}}),
    _superseded("unknown-update", lambda plant: {"content": [{"type": "new", "x": plant.canary("content")}]}),
    _superseded("oversized-update", lambda _: {"content": _output("word " * (MAX_TEXT_BYTES // 5 + 1))}),
)
