"""A host applies an event, an action or a result only under the scope and generation that are current."""

import pytest

from chatgate.contract.errors import BlockedError
from chatgate.contract.jsonio import Json
from chatgate.contract.model import Arrival
from chatgate.scenario.case import Stream, Wire
from chatgate.suite.chat import OTHER_SCOPE, SCOPE, Chat, need_renderer, stream_of, takes, texts
from chatgate.suite.judge import Judge, decides
from chatgate.targets.target import Target

pytestmark = pytest.mark.parametrize("wire", ["daemon", "acp"])

READ = {"tool": "read_file", "args": {"file_path": "a.txt"}, "result": "alpha", "permission": "approved"}
TURN = {"prompt": "Chat A", "steps": [{"say": ["Early", " late"]}, READ]}
CHANGES = pytest.mark.parametrize("change", ["reconnect", "second-reconnect", "switch", "switch-and-back"])
ARRIVALS: tuple[Arrival, ...] = ("append", "replay", "prepend")


def start(judge: Judge, target: Target, wire: Wire, count: int | None = None) -> tuple[Stream, Chat]:
    takes(judge, target, wire)
    if not target.offers("bind"):
        raise BlockedError("the target has no host: it does not offer the operation 'bind'")
    stream = stream_of(wire, TURN)
    chat = Chat(target, stream)
    chat.deliver(stream.messages[:count])
    return stream, chat


def move_on(chat: Chat, held: list[Json], change: str) -> Json:
    """Leave a context behind, and return it. The new one holds the same chat."""
    if change == "second-reconnect":
        chat.bind(SCOPE, 2)
    left = chat.context
    if change.startswith("switch"):
        chat.bind(OTHER_SCOPE, 1)
    if change != "switch":
        chat.bind(SCOPE, left["generation"] + 1)
    chat.deliver(held, "replay")
    return left


def targets_in(view: Json) -> list[str]:
    return [action["target"] for item in view.get("items", ()) for action in item["actions"]]


@decides("HOST-LATE-EVENT")
@CHANGES
def test_late_events(judge: Judge, target: Target, wire: Wire, change: str) -> None:
    stream, chat = start(judge, target, wire, 1)
    left = move_on(chat, stream.messages[:1], change)
    before = chat.view()
    for number, message in enumerate(stream.messages[1:], 2):
        for arrival in ARRIVALS:
            accepted = chat.deliver([message], arrival, left)
            judge.that("HOST-LATE-EVENT", not accepted, f"a late {arrival} of message {number} is accepted")
            judge.equal("HOST-LATE-EVENT", before, chat.view(), f"a late {arrival} of message {number} shows")
    chat.deliver(stream.messages[1:])
    judge.equal(
        "HOST-LATE-EVENT", ["Chat A", "Early late"], texts(chat.view()), "the same events, now in time"
    )


@decides("HOST-SWITCH")
def test_switch_shows_nothing_of_the_old_scope(judge: Judge, target: Target, wire: Wire) -> None:
    _, chat = start(judge, target, wire)
    chat.bind(OTHER_SCOPE, 1)
    judge.equal("HOST-SWITCH", [], chat.view()["blocks"], "a new scope starts with the old one's blocks")
    chat.deliver(stream_of(wire, {"prompt": "Chat B", "steps": [{"say": "Other"}]}).messages)
    judge.equal("HOST-SWITCH", ["Chat B", "Other"], texts(chat.view()), "the same source ids in a new scope")


@decides("HOST-LATE-BIND")
def test_late_binding(judge: Judge, target: Target, wire: Wire) -> None:
    stream, chat = start(judge, target, wire, 1)
    left = move_on(chat, stream.messages[:1], "reconnect")
    target.call("bind", **left, state="active")
    judge.that(
        "HOST-LATE-BIND", not chat.deliver(stream.messages[1:], context=left), "an old generation came back"
    )
    ahead = left | {"generation": 9}
    judge.that(
        "HOST-LATE-BIND", not chat.deliver(stream.messages[1:], context=ahead), "an unbound generation counts"
    )
    judge.that(
        "HOST-LATE-BIND", chat.deliver(stream.messages[1:]), "a late binding ended the current generation"
    )


@decides("HOST-LATE-ACTION")
@CHANGES
def test_late_actions(judge: Judge, target: Target, wire: Wire, change: str) -> None:
    need_renderer(target)
    stream, chat = start(judge, target, wire)
    offered = targets_in(chat.view())
    left = move_on(chat, stream.messages, change)
    for name in (*offered, *targets_in(chat.view())):
        done = target.call("act", **left, target=name)
        judge.that(
            "HOST-LATE-ACTION", _did_nothing(done), "an action from a context that was left is carried out"
        )
    for name in ("no-such-target", *(offered if change == "switch" else ())):
        done = target.call("act", **chat.context, target=name)
        judge.that(
            "HOST-LATE-ACTION", _did_nothing(done), "an action that this scope never offered is carried out"
        )
    for name in targets_in(chat.view()):
        done = target.call("act", **chat.context, target=name)
        judge.that("HOST-LATE-ACTION", done["accepted"], "an action of the current context is refused")


@decides("HOST-LATE-RESULT")
@CHANGES
def test_late_results(judge: Judge, target: Target, wire: Wire, change: str) -> None:
    need_renderer(target)
    stream, chat = start(judge, target, wire)
    for name in (asked := targets_in(chat.view())):
        target.call("act", **chat.context, target=name)
    left = move_on(chat, stream.messages, change)
    before = chat.view()
    for name in asked:
        accepted = target.call("settle", **left, target=name)["accepted"]
        judge.that("HOST-LATE-RESULT", not accepted and chat.view() == before, "a late result is applied")
    for name in targets_in(before)[:1]:
        target.call("act", **chat.context, target=name)
        target.call("settle", **chat.context, target=name)
        judge.equal("HOST-LATE-RESULT", [name], chat.view().get("settled"), "a result in time is not applied")


@decides("HOST-FAIL-CLOSED")
@pytest.mark.parametrize("state", ["unknown", "bootstrapping", "draining", "removed"])
@pytest.mark.parametrize("scope_key", [SCOPE, OTHER_SCOPE], ids=["same-scope", "new-scope"])
def test_scope_that_is_not_active(
    judge: Judge, target: Target, wire: Wire, state: str, scope_key: str
) -> None:
    stream, chat = start(judge, target, wire, 2)
    offered = targets_in(chat.view())
    context = {"scopeKey": f"{scope_key}-unknown" if state == "unknown" else scope_key, "generation": 1}
    if state != "unknown":
        chat.bind(scope_key, 1, state)
    accepted = chat.deliver(stream.messages[2:], context=context)
    judge.that("HOST-FAIL-CLOSED", not accepted, f"a scope that is {state} takes events")
    shown = texts(target.call("view", scopeKey=context["scopeKey"]))
    # A draining scope may go on showing what it had.
    allowed = ([], ["Chat A", "Early"]) if context["scopeKey"] == SCOPE and state != "removed" else ([],)
    judge.that(
        "HOST-FAIL-CLOSED",
        shown in allowed,
        f"a scope that is {state} shows text that is not its own to show",
    )
    for name in offered:
        for operation in ("act", "settle"):
            done = target.call(operation, **context, target=name)
            judge.that("HOST-FAIL-CLOSED", _did_nothing(done), f"a scope that is {state} takes {operation}")
    chat.bind(SCOPE, 2)
    judge.that(
        "HOST-FAIL-CLOSED", "late" not in str(texts(chat.view())), "refused events landed in the first scope"
    )


def _did_nothing(reply: Json) -> bool:
    return not (reply["accepted"] or reply.get("text") or reply.get("path"))
