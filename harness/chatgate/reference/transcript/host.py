"""A host: binds scopes to transports, and drops whatever belongs to another scope or generation."""

from dataclasses import dataclass, field
from typing import Any

from chatgate.contract.jsonio import Json
from chatgate.contract.model import Arrival, Source
from chatgate.reference.transcript.display import file_path, runtime_text
from chatgate.reference.transcript.feed import Feed
from chatgate.reference.transcript.projection import model_of, ordinal_ids, stable_ids
from chatgate.reference.transcript.render import MODES, render
from chatgate.reference.transcript.whole import new_feed
from chatgate.wire.recording import recording_of


@dataclass
class Scope:
    feed: Feed
    generation: int
    state: str
    damaged: int = 0
    settled: list[str] = field(default_factory=list)


class Host:
    def __init__(self, source: Source) -> None:
        self.source = source
        self.shared_timeline = True
        self.scopes: dict[str, Scope] = {}
        self.current: str | None = None

    def bind(self, scope_key: str, generation: int, state: str = "active") -> bool:
        """Make the scope current. A binding from an older generation is itself late, and is refused."""
        scope = self.scopes.setdefault(scope_key, Scope(new_feed(self.source), generation, state))
        if generation < scope.generation:
            return False
        if generation > scope.generation:
            scope.settled.clear()
        if state == "removed":
            scope.feed = new_feed(self.source)
        scope.generation, scope.state, self.current = generation, state, scope_key
        return True

    def active(self, scope_key: str) -> Scope | None:
        scope = self.scopes.get(scope_key)
        return scope if scope and scope_key == self.current and scope.state == "active" else None

    def admitted(self, scope_key: str, generation: int) -> Scope | None:
        scope = self.active(scope_key)
        return scope if scope and scope.generation == generation else None

    def deliver(
        self, scope_key: str, generation: int, messages: list[Any], arrival: Arrival, epoch: str | None = None
    ) -> bool:
        if not (scope := self.admitted(scope_key, generation)):
            return False
        recording = recording_of(self.source, messages)
        scope.damaged += len(recording.damaged_lines)
        scope.feed.deliver(recording.messages, arrival, epoch)
        return True

    def view(self, scope_key: str, *, folded: bool = True) -> Json:
        if not (scope := self.active(scope_key)):
            return {"timeline": "none", "blocks": [], "diagnostics": [], "complete": False, "items": []}
        timeline = scope.feed.timeline()
        timeline.problems["damaged_line"] = scope.damaged
        if not self.shared_timeline:
            return {"timeline": "legacy", **model_of(timeline, ordinal_ids), "items": []}
        model = model_of(timeline, stable_ids(scope_key))
        items = render(model["blocks"], MODES["readonly"], scope_key, folded=folded)["items"]
        return {"timeline": "shared", **model, "items": items, "settled": list(scope.settled)}

    def act(self, scope_key: str, generation: int, target: str) -> Json | None:
        """What the host would do for an action's target, or None where it must do nothing."""
        if not self.admitted(scope_key, generation):
            return None
        view = self.view(scope_key)
        action = next(
            (one for item in view["items"] for one in item["actions"] if one["target"] == target), None
        )
        if action is None:
            return None
        if action["capability"] == "copy-all":
            return {"text": "\n\n".join(item["copyText"] for item in view["items"])}
        block = next(block for block in view["blocks"] if block["id"] == action["blockId"])
        return (
            {"path": file_path(block)}
            if action["capability"] == "open-file"
            else {"text": runtime_text(block)}
        )

    def settle(self, scope_key: str, generation: int, target: str) -> bool:
        """Take the asynchronous result of an action."""
        if not (scope := self.admitted(scope_key, generation)):
            return False
        scope.settled.append(target)
        return True
