"""The actions that speak of the whole conversation, and the feature flag."""

import pytest

from chatgate.contract.jsonio import Json
from chatgate.scenario.case import Wire
from chatgate.suite.chat import Chat, need_renderer, stream_of, takes, texts
from chatgate.suite.identity.views import content_of, line_up
from chatgate.suite.judge import Judge, decides
from chatgate.targets.target import Target

pytestmark = pytest.mark.parametrize("wire", ["daemon", "acp"])

TASK = {"tool": "task", "steps": [{"say": "<of a subagent>"}], "permission": "approved"}
TURNS: list[Json] = [
    *({"prompt": f"<ask {number}>", "steps": [{"say": f"<reply {number}>"}]} for number in range(60)),
    {"prompt": "<ask>", "steps": [{"say": ["<last", " reply>"]}, {"think": "<a thought>"}, TASK]},
]


@decides("HOST-COPY-ALL", "HOST-COPY-LAST-REPLY")
def test_copying_beyond_one_item(judge: Judge, target: Target, wire: Wire) -> None:
    takes(judge, target, wire)
    need_renderer(target)
    stream = stream_of(wire, *TURNS)
    chat = Chat(target, stream)
    chat.deliver(stream.messages)
    offers = {
        one["capability"]: one["target"] for item in chat.view().get("items", ()) for one in item["actions"]
    }

    def copied(capability: str) -> str:
        return (
            str(target.call("act", **chat.context, target=offers[capability]).get("text"))
            if capability in offers
            else ""
        )

    said = [block["text"] for block in stream.expected_blocks if block["kind"] in ("user", "assistant")][:-1]
    everything = copied("copy-all")
    found = sorted((text for text in said if text in everything), key=everything.index)
    judge.equal("HOST-COPY-ALL", said, found, "copy-all does not give every message, in order")
    judge.equal("HOST-COPY-LAST-REPLY", "<last reply>", copied("copy-last-reply").strip(), "the last reply")


@decides("HOST-FLAG-OFF", "HOST-LEGACY-PARITY", "HOST-FLAG-KEEPS-DATA")
def test_feature_flag(judge: Judge, target: Target, wire: Wire) -> None:
    takes(judge, target, wire)
    stream = stream_of(wire, *TURNS[-2:])
    whole = Chat(target, stream)
    whole.deliver(stream.messages)
    shared = whole.view()
    judge.equal("HOST-FLAG-OFF", "shared", shared.get("timeline", "shared"), "with the flag on")
    for cut in range(len(stream.messages) + 1):
        chat = Chat(target, stream)
        chat.deliver(stream.messages[:cut])
        target.call("flag", enabled=False)
        chat.deliver(stream.messages[cut:])
        legacy = chat.view()
        judge.equal("HOST-FLAG-OFF", "legacy", legacy.get("timeline"), "with the flag off")
        judge.that(
            "HOST-FLAG-OFF", not legacy.get("items"), "with the flag off, the shared timeline still has items"
        )
        for name in [one["target"] for item in shared.get("items", ()) for one in item["actions"]][:1]:
            accepted = target.call("act", **chat.context, target=name)["accepted"]
            judge.that(
                "HOST-FLAG-OFF", not accepted, "with the flag off, an action of the shared timeline works"
            )
        said = [block["text"] for block in stream.expected_blocks if "text" in block]
        judge.equal("HOST-LEGACY-PARITY", said, texts(legacy), "the legacy timeline shows other text")
        states = [
            [(one["kind"], one["status"]) for one in content_of(line_up(stream, view))]
            for view in (shared, legacy)
        ]
        judge.equal(
            "HOST-LEGACY-PARITY", states[0], states[1], "the legacy timeline shows other blocks or states"
        )
        target.call("flag", enabled=True)
        sides = [[(one["id"], one.get("text")) for one in view["blocks"]] for view in (shared, chat.view())]
        judge.equal(
            "HOST-FLAG-KEEPS-DATA", sides[0], sides[1], "turning the flag off and on changes the session"
        )
