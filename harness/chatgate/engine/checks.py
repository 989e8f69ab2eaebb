"""Picks the checks that a run covers, and turns the outcome of each into results."""

import traceback
from collections.abc import Generator
from pathlib import Path

import msgspec
import pytest

import chatgate.suite
from chatgate.contract.errors import BlockedError, TargetError
from chatgate.contract.requirements import requirements
from chatgate.engine.run import Run
from chatgate.gate.evidence import masked
from chatgate.gate.formats.words import describe
from chatgate.gate.results import Result
from chatgate.scenario.case import CANDIDATE_OF_WIRE, Stream
from chatgate.suite.context import JUDGE
from chatgate.suite.judge import MARK, Judge

SUITE = Path(chatgate.suite.__file__).resolve().parent
RESULTS = "chatgate_results"


class CheckRunner:
    def __init__(self, run: Run) -> None:
        self._run = run

    @pytest.hookimpl(trylast=True)
    def pytest_collection_modifyitems(self, config: pytest.Config, items: list[pytest.Item]) -> None:
        for item in items:
            if mark := item.get_closest_marker(MARK):
                item.stash[JUDGE] = _judge_for(item, mark.args)
        left_out = {item for item in items if JUDGE in item.stash and not self._is_wanted(item)}
        items[:] = [item for item in items if item not in left_out]
        config.hook.pytest_deselected(items=list(left_out))

    def _is_wanted(self, item: pytest.Item) -> bool:
        judge, only = item.stash[JUDGE], self._run.settings.only
        names = {*judge.requirement_ids, judge.case, check_name(item), check_name(item).partition("[")[0]}
        covered = any(self._run.coverage.includes(requirements()[one]) for one in judge.requirement_ids)
        return covered and (not only or not names.isdisjoint(only))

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
        results = [
            one for one in judge.results() if self._run.coverage.includes(requirements()[one.requirement])
        ]
        failures = [result for result in results if result.blocks_the_gate]
        for failure in failures:
            failure.repeat = masked(self._run.settings.repeat_command(failure.check))
        if failures:
            self._show_failures(outcome, failures)
        setattr(outcome, RESULTS, msgspec.json.encode(results).decode())
        return outcome

    def _show_failures(self, outcome: pytest.TestReport, failures: list[Result]) -> None:
        entries = self._run.expectations or []
        outcome.outcome = "failed"
        outcome.longrepr = "\n\n".join(f"{one.requirement} {one.status}: {describe(one)}" for one in failures)
        if all(any(entry.excuses(failure) for entry in entries) for failure in failures):
            outcome.outcome, outcome.wasxfail = "skipped", "expected"


def check_name(item: pytest.Item) -> str:
    """A name that does not depend on where the package is installed."""
    return f"{item.path.parent.name}/{item.name.removeprefix('test_')}"


def _judge_for(item: pytest.Item, requirement_ids: tuple[str, ...]) -> Judge:
    """A check's case and candidate follow from its parameters: `stream`, `case` or `wire`."""
    judge = Judge(requirement_ids, check_name(item))
    params = item.callspec.params if hasattr(item, "callspec") else {}
    if isinstance(stream := params.get("stream"), Stream):
        judge.case, judge.candidate = stream.case, CANDIDATE_OF_WIRE[stream.wire]
    if "case" in params:
        judge.case = getattr(params["case"], "name", params["case"])
    if "wire" in params:
        judge.candidate = CANDIDATE_OF_WIRE[params["wire"]]
    return judge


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
            (one for one in reversed(frames) if Path(one.filename).is_relative_to(SUITE)), frames[-1]
        )
        place = f"{Path(frame.filename).name}:{frame.lineno}"
        judge.conclude(
            "fail", f"the check broke off at {place}: {type(error).__name__}: {error}", crashed=True
        )
