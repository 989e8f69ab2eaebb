"""Runs the checks of one requirement on one broken target, until one catches it."""

from pathlib import Path
from tempfile import TemporaryDirectory

import msgspec
import pytest

from chatgate.engine.checks import RESULTS
from chatgate.engine.settings import Settings
from chatgate.engine.standalone import run_pytest
from chatgate.faults.catalogue import faults
from chatgate.gate.results import Result


def try_fault(name: str, seed: int) -> tuple[bool, str]:
    """Whether the fault's own requirement caught it, and how or why not. A crash catches nothing."""
    catcher = _Catcher(faults()[name].breaks)
    with TemporaryDirectory(prefix="chatgate-") as out:
        run_pytest(
            Settings(f"fault:{name}", only=(catcher.requirement,), seed=seed, out=Path(out)), 0, catcher
        )
    return catcher.caught, catcher.story


class _Catcher:
    def __init__(self, requirement: str) -> None:
        self.requirement, self.caught, self.story = requirement, False, "no check failed"

    def pytest_sessionstart(self, session: pytest.Session) -> None:
        self._session = session

    def pytest_runtest_logreport(self, report: pytest.TestReport) -> None:
        for result in msgspec.json.decode(getattr(report, RESULTS, "[]"), type=list[Result]):
            if result.requirement == self.requirement and result.blocks_the_gate and not self.caught:
                self.caught = result.status == "fail" and not result.crashed
                self.story = f"{result.check}: {result.message}"
        if self.caught:
            self._session.shouldstop = "caught"
