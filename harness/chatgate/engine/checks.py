"""Turns the outcome of each check into results."""

import traceback
from collections.abc import Generator
from contextlib import suppress
from pathlib import Path

import msgspec
import pytest

from chatgate.contract.errors import BlockedError, TargetError
from chatgate.contract.requirements import requirements
from chatgate.engine import SUITE
from chatgate.engine.run import Run
from chatgate.engine.selection import is_picked
from chatgate.gate.evidence import masked
from chatgate.gate.formats.words import describe
from chatgate.gate.results import Result
from chatgate.suite.context import JUDGE
from chatgate.suite.judge import Judge

RESULTS = "chatgate_results"


class CheckRunner:
    def __init__(self, run: Run) -> None:
        self._run = run

    @pytest.hookimpl(tryfirst=True)
    def pytest_runtest_setup(self, item: pytest.Item) -> None:
        if JUDGE not in item.stash:
            return
        if isinstance(self._run.handshake, str):
            raise TargetError(self._run.handshake)
        if (judge := item.stash[JUDGE]).candidate in self._run.coverage.dropped_candidates:
            judge.conclude("deferred", "the target drops this candidate")
            pytest.skip("the target drops this candidate")

    @pytest.hookimpl(wrapper=True, tryfirst=True)
    def pytest_runtest_makereport(
        self, item: pytest.Item, call: pytest.CallInfo[None]
    ) -> Generator[None, pytest.TestReport, pytest.TestReport]:
        if JUDGE not in item.stash or (call.excinfo is None and call.when != "call"):
            return (yield)
        judge = item.stash[JUDGE]
        if call.excinfo:
            _record_exception(judge, call.excinfo.value)
            call.excinfo = None  # The results say it all, and a traceback could repeat a secret.
            outcome = yield
            outcome.outcome, outcome.longrepr = "skipped", (str(item.path), 0, "deferred")
        else:
            outcome = yield
        results = list(filter(self._was_asked_for, judge.results()))
        failures = [result for result in results if result.blocks_the_gate]
        for failure in failures:
            failure.repeat = masked(self._run.settings.repeat_command(failure.check))
        if failures:
            self._show_failures(outcome, failures)
            if outcome.failed:  # Picturing a known failure again would only cost time.
                _add_screenshot(judge, failures)
        setattr(outcome, RESULTS, msgspec.json.encode(results).decode())
        return outcome

    def _was_asked_for(self, result: Result) -> bool:
        picked = is_picked(self._run.settings.only, result.requirement, result.check, result.case)
        return picked and self._run.coverage.includes(requirements()[result.requirement])

    def _show_failures(self, outcome: pytest.TestReport, failures: list[Result]) -> None:
        entries = self._run.expectations or []
        outcome.outcome = "failed"
        outcome.longrepr = "\n\n".join(f"{one.requirement} {one.status}: {describe(one)}" for one in failures)
        if all(any(entry.excuses(failure) for entry in entries) for failure in failures):
            outcome.outcome, outcome.wasxfail = "skipped", "expected"


def _add_screenshot(judge: Judge, failures: list[Result]) -> None:
    failed = [result for result in failures if result.status == "fail" and not result.crashed]
    if failed and judge.camera:
        with suppress(Exception):  # A picture is a help, and its lack must change no result.
            screenshot = judge.camera()
            for result in failed:
                result.screenshot = screenshot


def _record_exception(judge: Judge, error: BaseException) -> None:
    if isinstance(error, pytest.skip.Exception):
        if not any(result.status == "deferred" for result in judge.results()):
            judge.conclude("blocked", f"the check was skipped: {error.msg}")
    elif isinstance(error, BlockedError):
        judge.conclude("blocked", str(error))
    elif isinstance(error, TargetError):
        judge.conclude("fail", str(error), crashed=True)
    else:
        frames = traceback.extract_tb(error.__traceback__)
        frame = next(
            (one for one in reversed(frames) if Path(one.filename).resolve().is_relative_to(SUITE)),
            frames[-1],
        )
        place = f"{Path(frame.filename).name}:{frame.lineno}"
        judge.conclude(
            "fail", f"the check broke off at {place}: {type(error).__name__}: {error}", crashed=True
        )
