"""The daemon source. Within one epoch, an event's id tells a repeat and gives the order."""

from collections.abc import Iterator
from math import inf

from msgspec import Struct

from chatgate.contract.model import Arrival
from chatgate.reference.transcript.daemon_events import apply_event
from chatgate.reference.transcript.feed import Feed
from chatgate.reference.transcript.timeline import Timeline
from chatgate.wire.messages import DaemonEvent


class _Epoch(Struct):
    """One life of the daemon. It numbers its events afresh."""

    name: object
    events: list[DaemonEvent] = []
    places: list[float] = []
    by_id: dict[int, DaemonEvent] = {}
    last: float = -inf
    # Events that came in order get their places only when one comes that does not.
    followed: list[DaemonEvent] = []
    followed_from: float = -inf
    # Events up to this place may retell what an earlier epoch told.
    replayed_until: float | None = None
    declared_replay: bool = False

    def place_followed(self) -> None:
        self.admit(self.followed, self.followed_from)
        self.followed.clear()

    def admit(self, events: list[DaemonEvent], start: float) -> None:
        """Keep events that may belong anywhere. One with no id goes after the event before it."""
        place = start
        for event in events:
            if event.id is not None:
                place = event.id
                if event.id in self.by_id:
                    continue
                self.by_id[event.id] = event
            self.last = max(self.last, place)
            self.events.append(event)
            self.places.append(place)
        self.followed_from = self.last

    def is_restarted_by(self, run: list[DaemonEvent]) -> bool:
        """Whether these events, which name no epoch, come from a new life of the daemon."""
        ids = [event.id for event in run if event.id is not None] if self.by_id else []
        if not ids or ids[0] > self.last:
            return False
        pairs = [(self.by_id[event.id], event) for event in run if event.id in self.by_id]
        if not pairs:
            return ids[0] == 1 and ids[-1] + 1 < min(self.by_id)
        return any(
            (old.type, old.prompt_id, old.data) != (new.type, new.prompt_id, new.data) for old, new in pairs
        )


class DaemonFeed(Feed):
    def __init__(self) -> None:
        super().__init__()
        self._epochs: list[_Epoch] = []

    def deliver(
        self, messages: list[DaemonEvent], arrival: Arrival = "append", epoch: str | None = None
    ) -> None:
        if arrival == "append" and not (messages := self._follow(messages, epoch)):
            return
        for run in _rising_runs(messages):
            if self._epochs:
                self._epochs[-1].place_followed()
            known = self._find_epoch(run, arrival, epoch)
            current = known or _Epoch(epoch or len(self._epochs))
            if not known:
                self._epochs.insert(0 if arrival == "prepend" else len(self._epochs), current)
            elif arrival == "append" and current is self._epochs[-1]:
                repeats = next((n for n, event in enumerate(run) if event.id not in current.by_id), len(run))
                if repeats == len(run) or run[repeats].id is not None:
                    run = self._follow(run[repeats:], epoch)
                    current.place_followed()
            kept = len(current.events)
            current.admit(run, -inf if arrival == "prepend" else current.last)
            retells = arrival == "replay" or (not known and epoch is None)
            if retells and current is not self._epochs[0]:
                current.replayed_until = current.last
                current.declared_replay |= arrival == "replay"
            if len(current.events) > kept:
                self._timeline = None

    def _follow(self, events: list[DaemonEvent], name: str | None) -> list[DaemonEvent]:
        """Keep and reduce events for as long as each is later than all before. Returns the rest."""
        if events and not self._epochs:
            self._epochs.append(_Epoch(name or 0))
        if not events or (name is not None and name != self._epochs[-1].name):
            return events
        epoch, timeline = self._epochs[-1], self._timeline
        if timeline is not None:
            timeline.epoch = epoch.name
        rest = iter(events)
        for event in rest:
            if (number := event.id) is not None:
                if number <= epoch.last:
                    return [event, *rest]
                epoch.last = number
            epoch.followed.append(event)
            if timeline is not None:
                apply_event(timeline, event)
        return []

    def _find_epoch(self, run: list[DaemonEvent], arrival: Arrival, name: str | None) -> _Epoch | None:
        if not self._epochs or (arrival == "replay" and all(event.id is None for event in run)):
            return None
        if name is not None:
            return next((epoch for epoch in reversed(self._epochs) if epoch.name == name), None)
        if arrival == "prepend":
            return self._epochs[0]
        return None if self._epochs[-1].is_restarted_by(run) else self._epochs[-1]

    def _reduce_journal(self, timeline: Timeline) -> None:
        for epoch in self._epochs:
            epoch.place_followed()
            timeline.end_turn()
            timeline.epoch = epoch.name
            ordered = sorted(zip(epoch.places, epoch.events, strict=True), key=lambda pair: pair[0])
            retold = 0
            if epoch.replayed_until is not None:
                retold = sum(place <= epoch.replayed_until for place in epoch.places)
                with timeline.replaying(declared=epoch.declared_replay):
                    for _, event in ordered[:retold]:
                        apply_event(timeline, event)
            for _, event in ordered[retold:]:
                apply_event(timeline, event)


def _rising_runs(events: list[DaemonEvent]) -> Iterator[list[DaemonEvent]]:
    start, previous = 0, -inf
    for index, event in enumerate(events):
        if event.id is not None:
            if event.id <= previous:
                yield events[start:index]
                start = index
            previous = event.id
    if events:
        yield events[start:]
