"""Which checks and cases decide a requirement."""

from pathlib import Path
from tempfile import TemporaryDirectory

import msgspec
import pytest

from chatgate.contract.errors import InputError
from chatgate.contract.requirements import Requirement
from chatgate.engine.checks import RESULTS
from chatgate.engine.selection import check_name
from chatgate.engine.settings import Settings
from chatgate.engine.standalone import run_pytest
from chatgate.gate.results import GENERATED, NO_CASE, Result
from chatgate.suite.context import JUDGE


def checks_of(requirement: Requirement, cases: Path | None) -> dict[str, str]:
    """The case of each check, by the check's name."""
    # A check of the semantics judges only the cases that hold its subject, and is quick enough to ask.
    survey = _Survey(runs=requirement.gate == "semantics")
    with TemporaryDirectory(prefix="chatgate-") as out:
        settings = Settings(
            contract=requirement.contract,
            profile=requirement.profile,
            cases=cases,
            only=(requirement.id,),
            out=Path(out),
        )
        run_pytest(settings, 0, survey)
    if not survey.found:
        raise InputError("cannot find its checks", hint=f"`chatgate run --only {requirement.id}` says why")
    return survey.found


class _Survey:
    def __init__(self, *, runs: bool) -> None:
        self._runs = runs
        self.found: dict[str, str] = {}

    @pytest.hookimpl(tryfirst=True)
    def pytest_runtestloop(self, session: pytest.Session) -> None:
        cases = {item: item.stash[JUDGE].case for item in session.items}
        to_ask = [item for item, case in cases.items() if self._runs and case not in (NO_CASE, GENERATED)]
        self.found = {check_name(item): case for item, case in cases.items() if item not in to_ask}
        session.items[:] = to_ask

    def pytest_runtest_logreport(self, report: pytest.TestReport) -> None:
        for result in msgspec.json.decode(getattr(report, RESULTS, "[]"), type=list[Result]):
            self.found[result.check] = result.case
