"""Render items: their source mapping, grouping, semantic copy and actions."""

from functools import partial

import pytest

from chatgate.contract.jsonio import Json
from chatgate.gate.results import GENERATED
from chatgate.scenario.case import LIVE_WIRES, Stream, Wire
from chatgate.suite.chat import Chat, need_renderer, takes
from chatgate.suite.context import Context
from chatgate.suite.generated import check_generated
from chatgate.suite.judge import Judge, decides
from chatgate.suite.truth import paired
from chatgate.targets.target import Target

RENDER = ("ITEM-SOURCES", "ITEM-GROUPING", "ITEM-COPY", "ITEM-ACTIONS", "ITEM-FOLDING", "HOST-ACTION")


@decides(*RENDER)
@pytest.mark.only_streams(where=lambda stream: stream.wire in LIVE_WIRES)
def test_items(judge: Judge, target: Target, stream: Stream) -> None:
    if takes(judge, target, stream.wire):
        judge_items(target, judge, stream)


@decides(*RENDER)
@pytest.mark.parametrize("wire", LIVE_WIRES)
@pytest.mark.parametrize("case", [GENERATED])
def test_generated_items(run: Context, judge: Judge, target: Target, case: str, wire: Wire) -> None:
    if takes(judge, target, wire):
        check_generated(run, judge, wire, partial(judge_items, target))


def judge_items(target: Target, judge: Judge, stream: Stream) -> None:
    need_renderer(target)
    chat = Chat(target, stream)
    chat.deliver(stream.messages)
    view = chat.view()
    items = view.get("items", [])
    _judge_sources(judge, view["blocks"], items)
    by_entry = paired(stream, view["blocks"])
    side_of = {
        by_entry[entry]["id"]: side
        for side, entries in enumerate(stream.render_items.get("apart", ()))
        for entry in entries
        if entry in by_entry
    }
    for item in items if side_of else ():
        sides = {side_of[source] for source in item["sourceBlockIds"] if source in side_of}
        judge.that(
            "ITEM-GROUPING", len(sides) <= 1, "one item holds blocks from both sides of a turn's boundary"
        )
    unfolded = chat.view(folded=False).get("items", [])
    same = [[item | {"collapsed": None} for item in side] for side in (items, unfolded)]
    judge.equal("ITEM-FOLDING", same[0], same[1], "expanding an item changes its id, its copy or its actions")
    _judge_actions(target, judge, stream, chat, view)


def _judge_sources(judge: Judge, blocks: list[Json], items: list[Json]) -> None:
    by_id = {block["id"]: block for block in blocks}
    place = {block_id: number for number, block_id in enumerate(by_id)}
    visible = sorted(block["id"] for block in blocks if block["kind"] != "debug")
    sources = [source for item in items for source in item["sourceBlockIds"]]
    mapped = sorted(source for source in sources if by_id.get(source, {}).get("kind") != "debug")
    if not judge.equal("ITEM-SOURCES", visible, mapped, "each block must be the source of exactly one item"):
        return
    ids = [item["renderedItemId"] for item in items]
    judge.that("ITEM-SOURCES", len(set(ids)) == len(ids), "two items share one id")
    firsts = [
        min(place[source] for source in item["sourceBlockIds"]) for item in items if item["sourceBlockIds"]
    ]
    judge.that("ITEM-SOURCES", firsts == sorted(firsts), "the items are not in the order of their blocks")
    for item in items:
        members = [by_id[source] for source in item["sourceBlockIds"]]
        calls = sorted(str(block.get("toolCallId")) for block in members if block["kind"] == "tool")
        judge.equal(
            "ITEM-SOURCES", calls, sorted(item["sourceToolCallIds"]), "an item does not name just its calls"
        )
        for block in members:
            for text in _copyable(block):
                problem = f"the copy of an item lacks some text of its {block['kind']} block"
                judge.that("ITEM-COPY", text.strip() in item["copyText"], problem)
        offered = {action["capability"] for action in item["actions"]}
        own = all(action["blockId"] in item["sourceBlockIds"] for action in item["actions"])
        judge.that(
            "ITEM-ACTIONS", own and offered == set(item["capabilities"]), "an item's actions are not its own"
        )


def _copyable(block: Json) -> list[str]:
    """What any renderer shows of a block. How it words a call's arguments is its own affair."""
    if block["kind"] == "tool":
        result = block.get("resultPreview", {})
        return [result.get("text", "")] if result.get("kind") == "text" and block.get("content") else []
    return [] if block["kind"] == "debug" else [block.get("text", ""), block.get("command", "")]


def _judge_actions(target: Target, judge: Judge, stream: Stream, chat: Chat, view: Json) -> None:
    actions = [action for item in view.get("items", ()) for action in item["actions"]]
    by_entry = paired(stream, view["blocks"])
    expected = {block["entry"]: block for block in stream.expected_blocks}
    kinds = {block["id"]: block["kind"] for block in view["blocks"]}
    for action in actions:
        if action["capability"] == "edit-user-message":
            judge.that(
                "ITEM-ACTIONS",
                kinds.get(action["blockId"]) == "user",
                "a block that is no prompt can be edited",
            )
    for wanted in stream.render_items.get("actions", ()):
        if not (block := by_entry.get(wanted["block"])):
            continue
        capability = wanted["capability"]
        offers = [one for one in actions if (one["blockId"], one["capability"]) == (block["id"], capability)]
        if not judge.that("ITEM-ACTIONS", offers, f"a {block['kind']} block does not offer {capability}"):
            continue
        with judge.part("HOST-ACTION"):
            done = target.call("act", **chat.context, target=offers[0]["target"])
            judge.that("HOST-ACTION", done["accepted"], f"the host refuses {capability} in the current scope")
            text = expected[wanted["block"]].get("text")
            if "path" in wanted:
                judge.equal("HOST-ACTION", wanted["path"], done.get("path"), "the host opens another file")
            elif text is not None and capability == "edit-user-message":
                judge.equal("HOST-ACTION", text, done.get("text"), "the host offers another text for editing")
            elif text is not None:
                judge.that(
                    "HOST-ACTION", text.strip() in done.get("text", ""), "the host copies another text"
                )
