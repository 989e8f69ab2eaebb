"""Lines up the blocks of two views by where they came from, never by their ids, and compares them."""

from collections import Counter
from collections.abc import Hashable
from typing import NamedTuple

from chatgate.contract.jsonio import Json
from chatgate.contract.model import NOTICE_KINDS, SHELL_KINDS, TEXT_KINDS, Block
from chatgate.scenario.case import Stream
from chatgate.scenario.frames import Frame, segment_texts
from chatgate.suite.judge import Judge
from chatgate.suite.truth import is_optional, state_of

ITEMS = "ID-ITEMS-STABLE"
ACTIONS = "ID-ACTIONS-STABLE"

_CONTENT = (
    *("kind", "text", "parentToolCallId", "toolName", "rawInput", "preview", "resultPreview"),
    *("resolved", "usage", "images", "stream", "command", "background", "cwd", "errorKind"),
    *("title", "toolKind", "subagentType", "locations", "content", "rawOutput", "options", "toolCall"),
)
_LASTING_ACTIONS = ("copy", "edit-user-message", "open-file")


class Shown(NamedTuple):
    block: Block
    item: str | None
    targets: dict[str, str]


Lineup = dict[tuple[Hashable, int], Shown]


def line_up(stream: Stream, view: Json, *, from_end: bool = False) -> Lineup:
    """Blocks that nothing else tells apart are counted from the end that both views have in common."""
    item_of: dict[str, str] = {}
    targets: dict[str, dict[str, str]] = {}
    for item in view.get("items", ()):
        item_of |= dict.fromkeys(item["sourceBlockIds"], item["renderedItemId"])
        for action in item["actions"]:
            if action["capability"] in _LASTING_ACTIONS:
                targets.setdefault(action["blockId"], {})[action["capability"]] = action["target"]
    seen: dict[Hashable, int] = {}
    lineup: Lineup = {}
    for block in reversed(view["blocks"]) if from_end else view["blocks"]:
        if is_fallback(stream, block):
            continue
        origin = _origin(block, stream)
        count = seen[origin] = seen.get(origin, 0) + 1
        lineup[origin, count] = Shown(block, item_of.get(block["id"]), targets.get(block["id"], {}))
    return lineup


def _origin(block: Block, stream: Stream) -> Hashable:
    kind = block["kind"]
    if kind == "tool":
        return kind, block.get("toolCallId")
    if kind == "permission":
        return kind, block.get("requestId") if stream.wire == "daemon" else None
    segment = block.get("segmentId") if kind in (*TEXT_KINDS, *SHELL_KINDS) and stream.has_identity else None
    return kind, block.get("parentToolCallId"), segment


def is_fallback(stream: Stream, block: Block) -> bool:
    """A stand-in for unknown input, which may have no identity to keep."""
    return block["kind"] not in TEXT_KINDS and is_optional(stream, block)


def is_notice(shown: Shown) -> bool:
    return shown.block["kind"] in NOTICE_KINDS


def same_ids(judge: Judge, requirement: str, before: Lineup, after: Lineup, story: str) -> None:
    """Each block of `before` is in `after`, under the same id, item id and action targets."""
    pairs = [(shown, after[key]) for key, shown in before.items() if key in after]
    gone = [shown.block["kind"] for key, shown in before.items() if key not in after and not is_notice(shown)]
    moved = [old.block["kind"] for old, new in pairs if old.block["id"] != new.block["id"]]
    result = judge.result(requirement)
    result.identity_comparisons += len(pairs)
    if moved:
        result.unstable_block_kinds = sorted({*result.unstable_block_kinds, *moved})
    if gone or not moved:
        judge.that(requirement, not gone, f"{story}: a {''.join(gone[:1])} block is gone")
    if moved:
        ids = [
            [f"{side.block['kind']} {side.block['id']}" for side in sides]
            for sides in zip(*pairs, strict=True)
        ]
        judge.equal(requirement, ids[0], ids[1], f"{story}: ids change for {', '.join(dict.fromkeys(moved))}")
    if rendered := [(old, new) for old, new in pairs if old.item]:
        olds, news = zip(*rendered, strict=True)
        judge.equal(
            ITEMS, [one.item for one in olds], [one.item for one in news], f"{story}: an item's id changes"
        )
        judge.result(ITEMS).identity_comparisons += len(rendered)
        targets = [target for old in olds for target in old.targets.values()]
        later = [new.targets.get(capability) for old, new in rendered for capability in old.targets]
        if targets:
            judge.equal(ACTIONS, targets, later, f"{story}: an action's target changes")
            judge.result(ACTIONS).identity_comparisons += len(targets)


def same_content(judge: Judge, requirement: str, expected: Lineup, actual: Lineup, story: str) -> None:
    judge.equal(
        requirement, content_of(expected), content_of(actual), f"{story}: the transcript is not the same"
    )


def content_of(lineup: Lineup) -> list[Json]:
    place = {shown.block["id"]: number for number, shown in enumerate(lineup.values())}
    return [
        {name: block[name] for name in _CONTENT if name in block}
        | {"status": state_of(block), "parent": place.get(block.get("parentBlockId"))}
        for block, _, _ in lineup.values()
    ]


def text_is_whole(
    judge: Judge, requirement: str, stream: Stream, frames: list[Frame], view: Json, story: str
) -> None:
    """Each segment shows the chunks that were delivered: none lost, none doubled, none in another's block."""
    expected = segment_texts(frames)
    actual = [
        (block["kind"], block.get("parentToolCallId"), block["text"])
        for block in view["blocks"]
        if block["kind"] in (*TEXT_KINDS, *SHELL_KINDS)
        and block.get("text")
        and not is_optional(stream, block)
    ]
    if Counter(expected) == Counter(actual):
        actual = expected
    judge.equal(requirement, expected, actual, f"{story}: text is lost, doubled or fused")
