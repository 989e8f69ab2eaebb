"""Gathers the results of all workers, writes the report, and makes pytest's exit status follow it."""

from collections.abc import Generator
from typing import Any

import msgspec
import pytest

from chatgate.contract.requirements import requirements
from chatgate.engine.checks import RESULTS
from chatgate.engine.run import HANDSHAKE, Run
from chatgate.gate.formats import write_reports
from chatgate.gate.formats.plain import COLOURS, summary_lines
from chatgate.gate.report import Report, build_report
from chatgate.gate.results import Result


class Reporter:
    def __init__(self, run: Run) -> None:
        self._run = run
        self._results: dict[str, list[Result]] = {}
        self._unfinished: set[str] = set()
        self._other_failures = 0
        self.trouble: list[str] = []
        """Why the run cannot be trusted to have judged all that it should."""
        self.report: Report | None = None

    @pytest.hookimpl(optionalhook=True)
    def pytest_configure_node(self, node: Any) -> None:
        node.workerinput[HANDSHAKE] = self._run.handshake

    @pytest.hookimpl(optionalhook=True)
    def pytest_xdist_node_collection_finished(self, ids: list[str]) -> None:
        self._unfinished = set(ids)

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
        elif report.failed:
            self._other_failures += 1
        if report.when == "call" or not report.passed:
            self._unfinished.discard(report.nodeid)

    @pytest.hookimpl(trylast=True)
    def pytest_sessionfinish(self, session: pytest.Session) -> None:
        run = self._run
        if session.config.option.collectonly:
            return
        if self._unfinished and not session.config.option.maxfail:
            self.trouble.append(f"the run ended with {len(self._unfinished)} tests still to go")
        if self.trouble or session.exitstatus in (
            pytest.ExitCode.INTERNAL_ERROR,
            pytest.ExitCode.USAGE_ERROR,
        ):
            session.exitstatus = 2
            return
        self.report = build_report(
            (result for results in self._results.values() for result in results),
            list(requirements().values()),
            run.coverage,
            run.subject,
            seed=run.settings.seed,
            cases={case.name: case.digest for case in run.cases},
            expectations=run.expectations,
        )
        write_reports(self.report, run.settings.out)
        session.exitstatus = 1 if self._other_failures else self.report.exit_status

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
