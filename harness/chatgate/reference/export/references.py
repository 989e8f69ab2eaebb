"""Native references become positions, and positions become opaque ids. A bad reference is never kept."""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Mapping, Sequence
from itertools import accumulate

from chatgate.contract.jsonio import Json
from chatgate.contract.model import TEXT_KINDS, Block
from chatgate.reference.export.notes import Notes


class RefusedError(Exception):
    """No honest document can be made. The message repeats nothing of the input."""


def cut_cycles(edges: Mapping[int, list[int]]) -> list[int]:
    """Remove each edge that closes a cycle, and give the nodes that lost one."""
    losers: list[int] = []
    on_path: dict[int, bool] = {}
    for root in edges:
        stack = [] if root in on_path else [(root, iter(tuple(edges[root])))]
        while stack:
            node, successors = stack[-1]
            on_path[node] = True
            successor = next(successors, None)
            if successor is None:
                on_path[stack.pop()[0]] = False
            elif on_path.get(successor):
                edges[node].remove(successor)
                losers.append(node)
            elif successor not in on_path:
                stack.append((successor, iter(tuple(edges.get(successor, ())))))
    return losers


class Owners:
    """The tool call to which each block belongs: a subagent's parent, or the subject of a permission."""

    def __init__(self, blocks: Sequence[Block]) -> None:
        ids = [block["id"] for block in blocks if isinstance(block.get("id"), str)]
        if len(set(ids)) < len(ids):
            raise RefusedError("two blocks of the chat have the same id")
        self._turns = list(accumulate(map(starts_turn, blocks)))
        self._tools: dict[str, int] = {}
        self._calls: dict[str, list[int]] = defaultdict(list)
        for position, block in enumerate(blocks):
            if block.get("kind") == "tool":
                self._tools[str(block.get("id"))] = position
                self._calls[str(block.get("toolCallId"))].append(position)
        self.faults: dict[int, str] = {}
        edges = {position: self._owner(position, block) for position, block in enumerate(blocks)}
        edges = {position: owner for position, owner in edges.items() if owner}
        self.faults |= dict.fromkeys(cut_cycles(edges), "reference_refused")
        self.of = {position: owner[0] for position, owner in edges.items() if owner}

    def _owner(self, position: int, block: Block) -> list[int]:
        kind = block.get("kind")
        if kind not in (*TEXT_KINDS, "tool", "permission"):
            return []
        call = block.get("toolCallId" if kind == "permission" else "parentToolCallId")
        parent = None if kind == "permission" else block.get("parentBlockId")
        if parent is not None and str(parent) in self._tools:
            return [self._tools[str(parent)]]
        candidates = [] if call is None else self._calls.get(str(call), [])
        if parent is not None or (call is not None and not candidates):
            self.faults[position] = "permission_unlinked" if kind == "permission" else "reference_refused"
        # A later turn may use an id again. Take the call before, unless only the next is in this turn.
        after = bisect_left(candidates, position)
        near = candidates[max(0, after - 1) : after + 1]
        return sorted(near, key=lambda call: self._turns[call] != self._turns[position])[:1]


def starts_turn(block: Block) -> bool:
    return block.get("kind") == "user" and not block.get("parentToolCallId")


def with_ids(block: Json, number: int, owner: int | None) -> Json:
    """Ids are made of a block's number in its document, so no table leads back to a native one."""
    ids, kind = {"id": f"block-{number}"}, block["kind"]
    if kind == "tool":
        ids["toolCallId"] = f"call-{number}"
    elif kind == "permission":
        ids["requestId"] = f"request-{number}"
    if owner is not None and kind in (*TEXT_KINDS, "tool", "permission"):
        ids["toolCallId" if kind == "permission" else "parentToolCallId"] = f"call-{owner}"
        if kind == "tool":
            ids["parentBlockId"] = f"block-{owner}"
    return ids | block


def plan_steps(steps: list[Json], notes: Notes) -> tuple[list[str], dict[int, list[int]]]:
    """A distinct name for each step, and the positions of the steps that block it."""
    positions: dict[str, int] = {}
    for position, step in enumerate(steps):
        name = f"id {step['id']}" if "id" in step else f"at {position}"
        notes["reference_refused"] += name in positions
        positions[f"at {position}" if name in positions else name] = position
    blockers = {}
    for position, step in enumerate(steps):
        named = step.get("blockedBy")
        wanted = dict.fromkeys(f"id {name}" for name in named) if isinstance(named, list) else {}
        blockers[position] = [positions[name] for name in wanted if name in positions]
        notes["reference_refused"] += len(wanted) - len(blockers[position])
    notes["reference_refused"] += len(cut_cycles(blockers))
    return list(positions), blockers
