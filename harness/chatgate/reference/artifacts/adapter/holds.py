"""A host whose clock moves and which stops at named points."""

import threading

from chatgate.contract.artifacts import Point
from chatgate.reference.artifacts.host import Host


class HoldingHost(Host):
    def __init__(self) -> None:
        self.offset_ms = 0
        self._armed: set[str] = set()
        self._held: set[str] = set()
        self._changed = threading.Condition()

    def now(self) -> int:
        return super().now() + self.offset_ms

    def reach(self, point: Point) -> None:
        with self._changed:
            if point in self._armed:
                self._armed.remove(point)
                self._held.add(point)
                self._changed.notify_all()
                self._changed.wait_for(lambda: point not in self._held)

    def hold(self, point: str) -> None:
        """The next to reach the point stops there. Later ones pass."""
        with self._changed:
            self._armed.add(point)

    def await_hold(self, point: str, timeout_ms: int) -> bool:
        with self._changed:
            return self._changed.wait_for(lambda: point in self._held, timeout_ms / 1000)

    def release(self, point: str) -> None:
        with self._changed:
            self._armed.discard(point)
            self._held.discard(point)
            self._changed.notify_all()

    def release_all(self) -> None:
        for point in self._armed | self._held:
            self.release(point)
