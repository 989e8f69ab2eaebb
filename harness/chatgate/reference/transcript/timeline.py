"""The reducer's state: blocks in the making, the turn that is live, and the replay that is under way."""

from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from msgspec import Struct

from chatgate.contract.jsonio import Json
from chatgate.contract.model import TEXT_KINDS

Key = tuple[Any, ...]


class Turn(Struct, eq=False):
    """One prompt and the work that answers it."""

    prompt_id: str | None = None
    prompt_segment: str | None = None
    open_text: dict[str | None, "Node"] = {}
    unfinished_calls: set["Node"] = set()
    last_reply: "Node | None" = None
    cancelled: bool = False

    @property
    def name(self) -> str | None:
        return self.prompt_id or self.prompt_segment

    def end(self, unfinished_as: str) -> None:
        for call in self.unfinished_calls:
            if not call.detached:
                call.abandoned_as = call.abandoned_as or unfinished_as
        self.unfinished_calls.clear()
        self.open_text.clear()
        self.cancelled |= unfinished_as == "cancelled"

    def is_same(self, other: "Turn") -> bool | None:
        """None where the two carry nothing that can be compared."""
        if self.prompt_segment and other.prompt_segment:
            return self.prompt_segment == other.prompt_segment
        return self.prompt_id == other.prompt_id if self.prompt_id and other.prompt_id else None


class Node(Struct, eq=False):
    """A block before it has an id. `key` is its kind and source identity, unless it is not `identified`."""

    kind: str
    key: Key
    identified: bool
    turn: Turn
    lane: str | None
    parent: "Node | None"
    fields: Json
    chunks: list[str] = []
    # The rest is for tool calls.
    announced: bool = False
    detached: bool = False
    abandoned_as: str | None = None
    result: tuple[Any, Any] = (None, None)
    plan: Json | None = None


class Replay(Struct):
    live: Turn
    declared: bool
    """The host said that this is a replay. Otherwise it may be news after a restart."""
    seen: dict[Node, bool] = {}
    """The nodes of this replay in its order, and whether each was there before."""


class Timeline:
    def __init__(self) -> None:
        self.nodes: dict[Key, Node] = {}
        self.calls: dict[str, list[Node]] = {}
        self.problems: Counter[str] = Counter()
        self.turn = Turn()
        self.prompts: list[Node] = []
        self.replay: Replay | None = None
        self.shell_command: Json = {"command": ""}
        # The envelope of the message that is being applied, where the source has one.
        self.epoch: object = None
        self.event_id: int | None = None
        self.prompt_id: str | None = None
        self._unidentified = 0

    def event_identity(self) -> Key | None:
        return None if self.event_id is None else ("event", self.epoch, self.event_id)

    def find(self, kind: str, identity: Key | None) -> Node | None:
        return None if identity is None else self.nodes.get((kind, *identity))

    def add(self, kind: str, identity: Key | None, fields: Json, lane: str | None = None) -> Node:
        """Start a block. It ends the text that was open in its lane."""
        if identity is None:
            self._unidentified += 1
        if self.event_id is not None:
            fields["eventId"] = self.event_id
        if self.prompt_id is not None:
            fields.setdefault("promptId", self.prompt_id)
        key = (kind, *identity) if identity else (None, self._unidentified)
        parent = self.calls[lane][-1] if lane in self.calls else None
        node = self.nodes[key] = Node(kind, key, identity is not None, self.turn, lane, parent, fields)
        self.turn.open_text.pop(lane, None)
        if self.replay:
            self.replay.seen[node] = False
        return node

    def notice(self, kind: str, identity: Key | None, fields: Json) -> None:
        """Add a block that is whole when it arrives."""
        if known := self.find(kind, identity):
            self.revisit(known)
        else:
            self.add(kind, identity, {name: value for name, value in fields.items() if value is not None})

    def revisit(self, node: Node) -> bool:
        """Tell whether a replay reaches this older block for the first time."""
        if self.replay is None or node in self.replay.seen:
            return False
        self.replay.seen[node] = True
        self.turn.open_text.pop(node.lane, None)
        return True

    def start_turn(self, prompt_id: str | None, prompt_segment: str | None) -> None:
        turn = Turn(prompt_id, prompt_segment)
        # A message that the user adds in mid-turn carries the running prompt's id.
        if prompt_id is None or prompt_id != self.turn.prompt_id:
            self.end_turn()
            self.turn = turn

    def end_turn(self, prompt_id: str | None = None, unfinished_as: str = "failed") -> None:
        """A late end of an earlier prompt leaves the running one alone. A replayed end counts live too."""
        if prompt_id is None or self.turn.prompt_id in (None, prompt_id):
            self.turn.end(unfinished_as)
        if self.replay and prompt_id and self.replay.live.prompt_id == prompt_id:
            self.replay.live.end(unfinished_as)

    def cancel_turn(self, prompt_id: str | None, reason: str | None = None) -> None:
        """Several messages may report one cancellation. They make one block, named after its prompt."""
        name = prompt_id or self.turn.name
        if name or not self.turn.cancelled:
            identity = ("prompt", name) if name else self.event_identity()
            self.notice("prompt_cancelled", identity, {"reason": reason, "promptId": name})
        self.end_turn(prompt_id, "cancelled")

    def rewind(self, turns_kept: int) -> None:
        if not 0 <= turns_kept < len(self.prompts):
            return
        first_dropped = self.prompts[turns_kept]
        del self.prompts[turns_kept:]
        while first_dropped.key in self.nodes:
            _, node = self.nodes.popitem()
            if self.replay:
                self.replay.seen.pop(node, None)
            if node.kind == "tool":
                self.calls.pop(node.fields["toolCallId"], None)
        self.turn = Turn()

    def forget_unidentified_text(self) -> None:
        """Make room for a replay of the whole session, which could not tell this text from its own."""
        self.turn.open_text.clear()
        self.nodes = {
            key: node
            for key, node in self.nodes.items()
            if node.identified or node.lane or node.kind not in TEXT_KINDS
        }

    @contextmanager
    def replaying(self, *, declared: bool = True) -> Iterator[None]:
        """Within this, a segment that is already known is replaced and not extended."""
        live, self.turn = self.turn, Turn()
        replay = self.replay = Replay(live, declared)
        yield
        replayed, self.turn, self.replay = self.turn, live, None
        self._place_replayed(replay)
        went_past_the_end = not next(reversed(replay.seen.values()), True)
        reached_the_end = next(reversed(self.nodes.values()), None) in replay.seen
        if replayed.is_same(live) is not False:
            live.unfinished_calls |= replayed.unfinished_calls
            if reached_the_end:
                live.prompt_id = live.prompt_id or replayed.prompt_id
                live.prompt_segment = live.prompt_segment or replayed.prompt_segment
            if went_past_the_end:
                live.open_text, live.last_reply = replayed.open_text, replayed.last_reply or live.last_reply
        elif reached_the_end:
            live.unfinished_calls -= replayed.unfinished_calls
            self.end_turn()
            self.turn = replayed

    def _place_replayed(self, replay: Replay) -> None:
        """The replay's order holds among its blocks. Those that it lacks keep their places between them."""
        runs: list[list[Node]] = [[]]
        for node, was_known in replay.seen.items():
            runs[-1].append(node)
            if was_known:
                runs.append([])
        places, ordered = iter(runs), []
        for node in self.nodes.values():
            if node not in replay.seen:
                ordered.append(node)
            elif replay.seen[node]:
                ordered += next(places)
        self.nodes = {node.key: node for node in (*ordered, *runs[-1])}
