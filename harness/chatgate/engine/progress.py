"""How far a run has come, on stderr."""

import os
import sys
import time

import pytest

_BAR = 24
_SECONDS_BETWEEN_LINES = 30


class Progress:
    """On a terminal, one line that is rewritten in place. In a log, a plain line now and then."""

    def __init__(self) -> None:
        self._total = self._done = self._failed = 0
        self._last_line = time.monotonic()
        self._in_place = sys.stderr.isatty()
        self._stderr = os.dup(2)  # pytest is about to capture the original.

    def pytest_sessionstart(self) -> None:
        self._redraw("Collecting the checks")

    def pytest_collection_finish(self, session: pytest.Session) -> None:
        self._total = len(session.items)

    @pytest.hookimpl(optionalhook=True)
    def pytest_xdist_node_collection_finished(self, ids: list[str]) -> None:
        self._total = len(ids)

    def pytest_runtest_logreport(self, report: pytest.TestReport) -> None:
        self._failed += report.failed

    def pytest_runtest_logfinish(self) -> None:
        self._done += 1
        line = f"{self._done:,} of {self._total:,} checks"
        line += f", {self._failed:,} failed or blocked" if self._failed else ""
        self._redraw(f"{'━' * (_BAR * self._done // self._total):─<{_BAR}} {line}")
        if not self._in_place and time.monotonic() > self._last_line + _SECONDS_BETWEEN_LINES:
            self._last_line = time.monotonic()
            os.write(self._stderr, f"{line}\n".encode())

    def pytest_unconfigure(self) -> None:
        self._redraw("")
        os.close(self._stderr)

    def _redraw(self, line: str) -> None:
        if self._in_place:
            os.write(self._stderr, f"\r{line}\x1b[K".encode())
