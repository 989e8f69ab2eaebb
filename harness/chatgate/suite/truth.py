"""Holds a target's blocks against a case's partial ones, one requirement for each aspect."""

from collections.abc import Iterator
from typing import Any

from chatgate.contract.jsonio import Json
from chatgate.contract.model import Block
from chatgate.scenario.case import Stream
from chatgate.suite.judge import Judge

_REQUIREMENT_OF_KIND = {
    "user": "SEM-TEXT",
    "assistant": "SEM-TEXT",
    "thought": "SEM-THOUGHT",
    "tool": "SEM-TOOL-STATE",
    "permission": "SEM-PERMISSION",
    "shell": "SEM-SHELL",
    "user_shell": "SEM-SHELL",
    "status": "SEM-NOTICE",
    "error": "SEM-NOTICE",
    "prompt_cancelled": "SEM-NOTICE",
}
_REQUIREMENT_OF_FIELD = {
    "streaming": "SEM-STREAMING",
    "usage": "SEM-USAGE",
    "images": "SEM-IMAGES",
    "toolName": "SEM-TOOL-INPUT",
    "rawInput": "SEM-TOOL-INPUT",
    "title": "SEM-TOOL-INPUT",
    "toolKind": "SEM-TOOL-INPUT",
    "locations": "SEM-TOOL-INPUT",
    "toolCall": "SEM-TOOL-INPUT",
    "content": "SEM-TOOL-RESULT",
    "rawOutput": "SEM-TOOL-RESULT",
    "preview": "SEM-TOOL-PREVIEW",
    "resultPreview": "SEM-TOOL-RESULT",
}
ASPECTS = tuple(
    dict.fromkeys(
        [
            "SEM-ORDER",
            "SEM-SUBAGENT",
            "SEM-PLAN",
            *_REQUIREMENT_OF_KIND.values(),
            *_REQUIREMENT_OF_FIELD.values(),
        ]
    )
)
_SAME_STATE = {"in_progress": "pending", "running": "pending", "canceled": "cancelled"}
_CHOSEN = {"allow": "approved", "reject": "rejected"}

Lane = tuple[str, str | None]


def judge_blocks(judge: Judge, stream: Stream, blocks: list[Block], only: str | None = None) -> None:
    """With `only`, every aspect counts towards that one requirement."""
    shown = _without_optional(stream, blocks)
    told, seen = (list(map(_label, side)) for side in (stream.expected_blocks, shown))
    judge.equal(only or "SEM-ORDER", told, seen, "the blocks are not those of the conversation, in its order")
    for (kind, lane), expected, actual in _by_lane(stream.expected_blocks, shown):
        core = only or ("SEM-SUBAGENT" if lane else _REQUIREMENT_OF_KIND[kind])
        under = f" under {lane}" if lane else ""
        if len(expected) != len(actual):
            judge.equal(
                core,
                list(map(_gist, expected)),
                list(map(_gist, actual)),
                f"{kind} blocks{under}: {len(expected)} expected, {len(actual)} shown",
            )
            continue
        for number, (want, got) in enumerate(zip(expected, actual, strict=True), 1):
            for requirement, fields in _aspects(want, core).items():
                problem = f"{kind} block {number}{under} differs in {_differing(fields, got)}"
                judge.equal(only or requirement, fields, _as_asked(fields, got), problem)


def judge_references(judge: Judge, requirement: str, model: Json) -> None:
    ids = [block["id"] for block in model["blocks"]]
    judge.that(requirement, len(set(ids)) == len(ids), "two blocks share one id")
    calls: dict[str | None, str] = {}
    for block in model["blocks"]:
        parent = calls.get(block.get("parentToolCallId", ""))
        if "parentBlockId" in block or (parent and block["kind"] == "tool"):
            points_right = block.get("parentBlockId") == parent if parent else block["parentBlockId"] in ids
            judge.that(
                requirement,
                points_right,
                f"the parentBlockId of a {block['kind']} block is not its call's id",
            )
        if block["kind"] == "tool":
            calls[block.get("toolCallId")] = block["id"]


def paired(stream: Stream, blocks: list[Block]) -> dict[int, Block]:
    """The target's block for each entry of expected-model.json, where the two can be paired."""
    return {
        want["entry"]: got
        for _, expected, actual in _by_lane(stream.expected_blocks, _without_optional(stream, blocks))
        if len(expected) == len(actual)
        for want, got in zip(expected, actual, strict=True)
    }


def state_of(block: Block) -> str | None:
    return _SAME_STATE.get(block.get("status", ""), block.get("status"))


def is_optional(stream: Stream, block: Block) -> bool:
    """A debug block, or one that the case allows and does not ask for."""
    allowed = any(_matches(pattern, block) for pattern in stream.model.get("mayAlsoShow", ()))
    return block["kind"] == "debug" or allowed


def _without_optional(stream: Stream, blocks: list[Block]) -> list[Block]:
    """Drop the optional blocks, but for those that some expected block still needs."""
    needed, shown = list(stream.expected_blocks), []
    for block in blocks:
        if is_optional(stream, block):
            if not (want := next((one for one in needed if _matches(one, block)), None)):
                continue
            needed.remove(want)
        shown.append(block)
    return shown


def _by_lane(expected: list[Json], actual: list[Block]) -> Iterator[tuple[Lane, list[Json], list[Block]]]:
    lanes: dict[Lane, tuple[list[Json], list[Block]]] = {}
    for side, blocks in enumerate((expected, actual)):
        for block in blocks:
            lanes.setdefault((block["kind"], block.get("parentToolCallId")), ([], []))[side].append(block)
    return ((lane, *sides) for lane, sides in lanes.items())


def _aspects(want: Json, core: str) -> dict[str, Json]:
    is_plan = _is_plan(want.get("preview"))
    aspects: dict[str, Json] = {"SEM-PLAN" if is_plan else core: {"kind": want["kind"]}}
    for name, value in want.items():
        if name not in ("entry", "parentToolCallId"):
            aspects.setdefault("SEM-PLAN" if is_plan else _REQUIREMENT_OF_FIELD.get(name, core), {})[name] = (
                value
            )
    return aspects


def _as_asked(fields: Json, block: Block) -> Json:
    """The block's value for each field that is asked for, with the contract's synonyms evened out."""
    actual: Json = {}
    for name, want in fields.items():
        if name == "textContains":
            actual[name] = want if want in block.get("text", "") else block.get("text")
        elif name == "status":
            actual[name] = want if isinstance(want, list) and state_of(block) in want else state_of(block)
        elif name == "preview" and _is_plan(want):
            previews = filter(_is_plan, (block.get("preview"), block.get("resultPreview")))
            plans = [_cut_to(want, plan) for plan in previews] or [block.get("preview")]
            actual[name] = next((plan for plan in plans if plan != want), want)
        elif name == "resolved":
            actual[name] = _resolution(block)
        elif name in ("streaming", "background"):
            actual[name] = bool(block.get(name))
        else:
            actual[name] = block.get(name) if name == "rawInput" else _cut_to(want, block.get(name))
    return actual


def _is_plan(preview: Json | None) -> bool:
    """A plan is both what a call asks for and its result, so either preview may hold it, or both."""
    return preview is not None and preview.get("kind") == "todo_list"


def _cut_to(want: Any, got: Any) -> Any:
    if isinstance(want, dict) and isinstance(got, dict):
        return {name: _cut_to(value, got[name]) for name, value in want.items() if name in got}
    if isinstance(want, list) and isinstance(got, list) and len(want) == len(got):
        return list(map(_cut_to, want, got))
    return got


def _resolution(block: Block) -> str | None:
    """A runtime block may name the option that was chosen, as `selected:<optionId>`."""
    resolved: str | None = block.get("resolved")
    if not (resolved and resolved.startswith("selected:")):
        return resolved
    for option in block.get("options", ()):
        if f"selected:{option.get('optionId')}" == resolved and isinstance(option.get("raw"), dict):
            return _CHOSEN.get(str(option["raw"].get("kind")).partition("_")[0], "resolved")
    return "resolved"


def _matches(pattern: Json, block: Block) -> bool:
    fields = {name: value for name, value in pattern.items() if name not in ("entry", "wires")}
    return fields == _as_asked(fields, block)


def _differing(fields: Json, block: Block) -> str:
    actual = _as_asked(fields, block)
    return ", ".join(name for name in fields if fields[name] != actual[name])


def _label(block: Json) -> str:
    return str(block["kind"]) + (f" under {lane}" if (lane := block.get("parentToolCallId")) else "")


def _gist(block: Json) -> str:
    return str(block.get("text") or block.get("textContains") or block.get("toolCallId") or block["kind"])
