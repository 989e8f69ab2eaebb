"""One pass, reconcile then sweep, run at the start and on each tick."""

import threading
from dataclasses import dataclass, field

from chatgate.contract.jsonio import Json
from chatgate.reference.artifacts.errors import log_unexpected
from chatgate.reference.artifacts.reconcile import Reconciler
from chatgate.reference.artifacts.sweep import Sweeper
from chatgate.reference.artifacts.telemetry import Telemetry


@dataclass
class Maintenance:
    reconciler: Reconciler
    sweeper: Sweeper
    telemetry: Telemetry
    overlapped_ticks: int = 0
    first_pass_done: threading.Event = field(default_factory=threading.Event)
    stopped: threading.Event = field(default_factory=threading.Event)
    _running: bool = False
    _turn: threading.Condition = field(default_factory=threading.Condition)

    def start(self, interval_ms: int) -> None:
        """Passes run beside the service: verifying a full store takes too long to wait for."""

        def keep_time() -> None:
            while True:
                threading.Thread(target=self._tick_unattended, daemon=True).start()
                if not interval_ms or self.stopped.wait(interval_ms / 1000):
                    return

        threading.Thread(target=keep_time, daemon=True).start()

    def tick(self) -> Json:
        """A tick that meets a running pass is skipped and counted. The next pass starts afresh anyway."""
        with self._turn:
            if self._running or self.stopped.is_set():
                self.overlapped_ticks += self._running
                return {"skipped": True, "overlappedTicks": self.overlapped_ticks}
            self._running = True
        try:
            report = self.run_pass()
            self.telemetry.emit("chat_artifact_maintenance_result", report)
        finally:
            with self._turn:
                self._running = False
                self._turn.notify_all()
            self.first_pass_done.set()
        return {"skipped": False, "overlappedTicks": self.overlapped_ticks, "report": report}

    def run_pass(self) -> Json:
        # In this order: the sweep spares pending rows, which only the reconciler may end.
        return self.reconciler.run() | self.sweeper.run()

    def stop(self) -> None:
        """No pass starts after this, and the running one ends before the database closes."""
        with self._turn:
            self.stopped.set()
            self._turn.wait_for(lambda: not self._running)

    def _tick_unattended(self) -> None:
        try:
            self.tick()
        except Exception as error:
            log_unexpected("a maintenance pass", error)
