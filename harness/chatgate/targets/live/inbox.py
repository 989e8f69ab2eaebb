"""Messages that a thread reads from a product, so that waiting for one can have a deadline."""

import queue
import threading
import time
from collections.abc import Callable, Iterable, Iterator

from chatgate.contract.errors import TargetError
from chatgate.contract.jsonio import Json
from chatgate.targets.live.model import Performance

QUIET_SECONDS = 0.15
MAX_LINE_BYTES = 64 << 20
MAX_MESSAGES = 200_000

_TICK_SECONDS = 0.05
_LONGEST_HOLD_SECONDS = 10


class Inbox:
    def __init__(self, source: Iterable[Json]) -> None:
        """`source` ends by raising TargetError."""
        self._queue: queue.Queue[Json | TargetError] = queue.Queue(MAX_MESSAGES)
        threading.Thread(target=self._fill, args=(source,), daemon=True).start()

    def take(self, seconds: float = _TICK_SECONDS) -> Json | None:
        try:
            item = self._queue.get(timeout=seconds)
        except queue.Empty:
            return None
        if isinstance(item, TargetError):
            self._queue.put(item)
            raise item
        return item

    def _fill(self, source: Iterable[Json]) -> None:
        try:
            for message in source:
                self._queue.put(message)
        except TargetError as error:
            self._queue.put(error)


def ticks(timeout: float, awaited: str) -> Iterator[None]:
    """For a loop that must be left before the deadline."""
    deadline = time.monotonic() + timeout
    while time.monotonic() < deadline:
        yield
    raise TargetError(f"hang: {awaited} did not come within {timeout:g} s")


class Canceller:
    """Cancels a turn once, when the model's last words have arrived or clearly will not."""

    def __init__(self, performance: Performance, cancel: Callable[[], object]) -> None:
        self._performance, self._cancel = performance, cancel
        self._held_since: float | None = None
        self._done = False

    def consider(self, messages: list[Json]) -> None:
        if self._done or not self._performance.holding.is_set():
            return
        self._held_since = self._held_since or time.monotonic()
        overdue = time.monotonic() - self._held_since > _LONGEST_HOLD_SECONDS
        if overdue or self._performance.is_cancellable(messages):
            self._done = True
            self._cancel()
