"""What the service asks of the program around it."""

import time

from chatgate.contract.artifacts import Point


class Host:
    """The real clock. The adapter's host moves it, and stops at named points."""

    def now(self) -> int:
        return time.time_ns() // 1_000_000

    def reach(self, point: Point) -> None:
        """Called, with no lock held, at each place where a crash or a race matters."""
