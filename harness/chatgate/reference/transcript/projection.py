"""A timeline's blocks, under stable ids or under ordinal ones."""

from collections import Counter
from collections.abc import Callable
from hashlib import blake2b

from chatgate.contract import jsonio
from chatgate.contract.model import FINISHED_STATES, SHELL_KINDS, TEXT_KINDS, Block, Model
from chatgate.reference.transcript.diagnostics import describe
from chatgate.reference.transcript.previews import result_preview, tool_preview
from chatgate.reference.transcript.timeline import Node, Timeline

Naming = Callable[[Node, int], str]
"""Gives a block its id, from its node and its position."""

UNSTABLE_PREFIX = "unstable-"
_ID_VERSION = 1


def ordinal_ids(node: Node, position: int) -> str:
    return f"{node.kind}-{position + 1}"


def stable_ids(scope_key: str) -> Naming:
    def name(node: Node, position: int) -> str:
        if not node.identified:
            return UNSTABLE_PREFIX + ordinal_ids(node, position)
        digest = blake2b(jsonio.dumps((_ID_VERSION, scope_key, node.key)), digest_size=10)
        return f"{node.kind}-{digest.hexdigest()}"

    return name


def model_of(timeline: Timeline, naming: Naming) -> Model:
    ids = {node: naming(node, position) for position, node in enumerate(timeline.nodes.values())}
    problems = timeline.problems.copy()
    blocks = []
    for node, block_id in ids.items():
        block = {"id": block_id, "kind": node.kind, **node.fields}
        if node.kind == "tool":
            _finish_call(block, node, problems)
        elif node.kind in TEXT_KINDS or node.kind in SHELL_KINDS:
            _finish_text(block, node, timeline)
        if node.lane:
            block["parentToolCallId"] = node.lane
            if (parent := _parent(node, timeline)) in ids:
                block["parentBlockId"] = ids[parent]
        if not node.identified:
            problems["missing_source_identity"] += 1
        blocks.append(block)
    diagnostics = describe(problems)
    complete = not any(diagnostic["affectsCompleteness"] for diagnostic in diagnostics)
    return {"blocks": blocks, "diagnostics": diagnostics, "complete": complete}


def _finish_text(block: Block, node: Node, timeline: Timeline) -> None:
    block["text"] = jsonio.mend(block.get("text") or "".join(node.chunks))
    if node.kind in ("assistant", "thought"):
        block["streaming"] = timeline.turn.open_text.get(node.lane) is node
    if node.kind == "thought":
        block["collapsed"] = True
    # The reducer goes on changing these two.
    if "usage" in block:
        block["usage"] = dict(block["usage"])
    if "images" in block:
        block["images"] = list(block["images"])


def _finish_call(block: Block, node: Node, problems: Counter[str]) -> None:
    if node.abandoned_as and block["status"] not in FINISHED_STATES:
        block["status"] = node.abandoned_as
        problems["missing_tool_result"] += node.abandoned_as == "failed"
    if not node.announced:
        problems["unannounced_tool_call"] += 1
    block.setdefault("title", block.get("toolName", "Tool call"))
    block["preview"] = node.plan or tool_preview(block)
    if block["status"] in ("completed", "failed"):
        block["resultPreview"] = node.plan or result_preview(block["status"], *node.result)


def _parent(node: Node, timeline: Timeline) -> Node | None:
    """The call of the stamped prompt, else the one that was running, else one announced just after."""
    if known := timeline.find("tool", (node.lane, node.fields.get("promptId", ""))) or node.parent:
        return known
    later = timeline.calls.get(node.lane or "")
    return later[0] if later and later[0].turn.is_same(node.turn) is not False else None
