"""Gathers the results of all workers, writes the report, and makes pytest's exit status follow it."""

import sys
from collections.abc import Generator
from importlib.metadata import version
from typing import Any

import msgspec
import pytest
from msgspec.structs import replace

from chatgate.contract.errors import InputError
from chatgate.contract.requirements import requirements
from chatgate.engine.checks import RESULTS
from chatgate.engine.run import HANDSHAKE, Run
from chatgate.engine.selection import PLAN, Plan
from chatgate.gate.formats import write_reports
from chatgate.gate.formats.plain import COLOURS, summary_lines
from chatgate.gate.report import Report, Shard, build_report
from chatgate.gate.results import Result

_BROKEN = (pytest.ExitCode.INTERNAL_ERROR, pytest.ExitCode.USAGE_ERROR)


class Reporter:
    def __init__(self, run: Run) -> None:
        self._run = run
        self._results: dict[str, list[Result]] = {}
        self._unfinished: set[str] = set()
        self._failed_checks = 0
        self._plan: Plan | None = None
        self.trouble: list[str] = []
        """Why the run cannot be trusted to have judged all that it should."""
        self.report: Report | None = None

    @pytest.hookimpl(optionalhook=True)
    def pytest_configure_node(self, node: Any) -> None:
        node.workerinput[HANDSHAKE] = self._run.handshake

    @pytest.hookimpl(optionalhook=True)
    def pytest_xdist_node_collection_finished(self, ids: list[str]) -> None:
        self._unfinished = set(ids)

    @pytest.hookimpl(optionalhook=True)
    def pytest_testnodedown(self, node: Any) -> None:
        if plan := getattr(node, "workeroutput", {}).get(PLAN):
            self._plan = msgspec.convert(plan, Plan)

    def pytest_internalerror(self, excrepr: object) -> None:
        self.trouble.append(f"pytest broke off:\n{excrepr}")

    def pytest_collection_finish(self, session: pytest.Session) -> None:
        self._unfinished = {item.nodeid for item in session.items}

    def pytest_collectreport(self, report: pytest.CollectReport) -> None:
        if report.failed:
            self.trouble.append(f"cannot collect {report.nodeid}:\n{report.longreprtext}")

    @pytest.hookimpl(optionalhook=True)
    def pytest_handlecrashitem(self, crashitem: str) -> None:
        self.trouble.append(f"a worker died in {crashitem}")

    def pytest_runtest_logreport(self, report: pytest.TestReport) -> None:
        if hasattr(report, RESULTS):
            self._results[report.nodeid] = msgspec.json.decode(getattr(report, RESULTS), type=list[Result])
            self._failed_checks += report.failed
        if report.when == "call" or not report.passed:
            self._unfinished.discard(report.nodeid)

    @pytest.hookimpl(trylast=True)
    def pytest_sessionfinish(self, session: pytest.Session) -> None:
        plan, maxfail = self._plan or self._run.selection.plan, session.config.option.maxfail
        if plan and not self.trouble:
            self.trouble += plan.problems
        if session.config.option.collectonly:
            return
        gave_up = maxfail and session.testsfailed >= maxfail
        if not self.trouble and (plan is None or (self._unfinished and not gave_up)):
            self.trouble.append("the run was interrupted before all of its checks had run")
        if plan is None or self.trouble or session.exitstatus in _BROKEN:
            session.exitstatus = 2
        elif not plan.is_passed_over:
            self._conclude(session, self._build(plan))

    def _conclude(self, session: pytest.Session, report: Report) -> None:
        try:
            write_reports(report, self._run.settings.out)
        except InputError as error:
            self.trouble.append(str(error))
            session.exitstatus = 2
            return
        self.report = report
        # The project's own tests count too, and so does a plugin that fails a run for too little coverage.
        session.exitstatus = 1 if session.testsfailed > self._failed_checks else report.exit_status

    def _build(self, plan: Plan) -> Report:
        run = self._run
        filtered = run.coverage.filtered or plan.is_narrowed
        return build_report(
            (result for results in self._results.values() for result in results),
            list(requirements().values()),
            replace(run.coverage, filtered=filtered or run.shard is not None),
            run.subject,
            seed=run.settings.seed,
            cases=run.case_digests,
            expectations=run.expectations,
            examples=run.settings.examples,
            versions={"python": "{}.{}".format(*sys.version_info), "hypothesis": version("hypothesis")},
            shard=Shard(*run.shard, plan.digest, filtered) if run.shard else None,
        )

    @pytest.hookimpl(wrapper=True, tryfirst=True)
    def pytest_terminal_summary(self, terminalreporter: pytest.TerminalReporter) -> Generator[None]:
        yield
        if self.report or self.trouble:
            terminalreporter.section("chatgate")
        for trouble in self.trouble:
            terminalreporter.line(f"No report: {trouble}", red=True)
        if self.report:
            *lines, headline = summary_lines(self.report, self._run.settings.out)
            terminalreporter.line("\n".join(lines))
            terminalreporter.line(headline, bold=True, **{COLOURS[self.report.overall]: True})
