"""Runs the checks of one requirement on one broken target, until one catches it."""

from collections import Counter
from pathlib import Path
from tempfile import TemporaryDirectory

import msgspec
import pytest

from chatgate.contract.requirements import Gate
from chatgate.engine.checks import RESULTS
from chatgate.engine.settings import Settings
from chatgate.engine.standalone import run_pytest
from chatgate.faults.catalogue import faults
from chatgate.gate.results import Result

# A check that caught earlier faults is likely to catch the next, so it runs first.
_CATCHES: Counter[str] = Counter()


def try_fault(name: str) -> tuple[bool, str]:
    """Whether the fault's own requirement caught it, and how or why not. A crash catches nothing."""
    catcher = _Catcher(faults()[name].breaks)
    with TemporaryDirectory(prefix="chatgate-") as out:
        run_pytest(Settings(f"fault:{name}", only=(faults()[name].breaks,), out=Path(out)), 0, catcher)
    return catcher.caught, catcher.story


def try_field(name: str, gates: tuple[Gate, ...]) -> tuple[bool, str]:
    """Whether any check of these gates notices a dropped or bent field, and which."""
    catcher = _Catcher(None)
    with TemporaryDirectory(prefix="chatgate-") as out:
        for gate in gates:
            if not catcher.caught:
                run_pytest(Settings(f"fault:{name}", gate=(gate,), examples=2, out=Path(out)), 0, catcher)
    return catcher.caught, catcher.story


class _Catcher:
    """Stops a run at the first failure of one requirement or, given none, at any failure."""

    def __init__(self, requirement: str | None) -> None:
        self.requirement, self.caught, self.story = requirement, False, "no check failed"

    def pytest_sessionstart(self, session: pytest.Session) -> None:
        self._session = session

    def pytest_collection_modifyitems(self, items: list[pytest.Item]) -> None:
        items.sort(key=lambda item: -_CATCHES[item.nodeid])

    def pytest_runtest_logreport(self, report: pytest.TestReport) -> None:
        for result in msgspec.json.decode(getattr(report, RESULTS, "[]"), type=list[Result]):
            if self.requirement in (None, result.requirement) and result.blocks_the_gate and not self.caught:
                self.caught = result.status == "fail" and not (result.crashed and self.requirement)
                self.story = f"{result.check}: {result.message}"
        if self.caught and not self._session.shouldstop:
            _CATCHES[report.nodeid] += 1
            self._session.shouldstop = "caught"
