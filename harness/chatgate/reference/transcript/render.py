"""Render items: what a timeline shows, which blocks each item stands for, and what a host can do with it."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from hashlib import blake2b

from chatgate.contract import jsonio
from chatgate.contract.budgets import MAX_RICH_TASKS
from chatgate.contract.jsonio import Json
from chatgate.contract.model import Block
from chatgate.reference.transcript.display import document_text, file_path, runtime_text, written_file
from chatgate.reference.transcript.projection import UNSTABLE_PREFIX

_DIAGRAM = re.compile(r"^```mermaid", re.MULTILINE)


@dataclass(frozen=True)
class Mode:
    text_of: Callable[[Block], str]
    interactive: bool = False
    is_document: bool = False
    diagram_limit: int | None = None


MODES = {
    "interactive": Mode(runtime_text, interactive=True),
    "readonly": Mode(runtime_text),
    "document": Mode(document_text, is_document=True, diagram_limit=MAX_RICH_TASKS),
}


def render(blocks: list[Block], mode: Mode, scope_key: str = "", *, folded: bool = True) -> Json:
    groups: dict[str, list[Block]] = {}
    for block in blocks:
        groups.setdefault(item_id(block, scope_key), []).append(block)
    replies = [
        block for block in blocks if block["kind"] == "assistant" and not block.get("parentToolCallId")
    ]
    special = {"copy-last-reply": replies[-1:], "copy-all": blocks[-1:]}
    items = [_item(name, members, mode, special, folded) for name, members in groups.items()]
    diagrams = sum(len(_DIAGRAM.findall(block.get("text", ""))) for block in blocks)
    return {
        "items": items,
        "composer": mode.interactive,
        "answersPermissions": mode.interactive,
        "virtualized": not mode.is_document,
        "diagramsDrawn": diagrams if mode.diagram_limit is None else min(diagrams, mode.diagram_limit),
    }


def item_id(block: Block, scope_key: str) -> str:
    """Calls share an item only by their producer's batch: neighbours change when history is prepended."""
    if block["kind"] == "tool" and block.get("batchId") and not block["id"].startswith(UNSTABLE_PREFIX):
        batch = (scope_key, block["batchId"], block.get("promptId"), block.get("parentToolCallId"))
        return f"batch-{blake2b(jsonio.dumps(batch), digest_size=10).hexdigest()}"
    return f"item-{block['id']}"


def capabilities_of(block: Block, special: dict[str, list[Block]]) -> list[str]:
    if block["id"].startswith(UNSTABLE_PREFIX):
        return []
    capabilities = ["copy", *(name for name, holders in special.items() if holders and holders[0] is block)]
    if block["kind"] == "user":
        capabilities.append("edit-user-message")
    if block["kind"] == "tool" and file_path(block):
        capabilities.append("open-file")
    return capabilities


def _item(name: str, members: list[Block], mode: Mode, special: dict[str, list[Block]], folded: bool) -> Json:
    hosted = [] if mode.is_document else members
    actions = [
        {"capability": capability, "blockId": block["id"], "target": f"{capability}:{block['id']}"}
        for block in hosted
        for capability in capabilities_of(block, special)
    ]
    return {
        "renderedItemId": name,
        "sourceBlockIds": [block["id"] for block in members],
        "sourceToolCallIds": [block["toolCallId"] for block in members if block["kind"] == "tool"],
        "capabilities": list(dict.fromkeys(action["capability"] for action in actions)),
        "actions": actions,
        "copyText": "\n\n".join(map(mode.text_of, members)),
        "collapsed": folded and not mode.is_document and members[0]["kind"] in ("thought", "tool"),
        "fileChanges": list(filter(None, map(written_file, hosted))),
    }
