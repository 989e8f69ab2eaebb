"""The suite under a pytest of its own, which the user's configuration and plugins do not reach."""

import os
from collections.abc import Generator
from contextlib import redirect_stdout
from io import StringIO
from pathlib import Path
from tempfile import TemporaryDirectory
from unittest.mock import patch

import pytest

from chatgate.contract.errors import InputError
from chatgate.engine import OWN_PYTEST_INI, SUITE
from chatgate.engine.reporter import Reporter
from chatgate.engine.settings import Settings
from chatgate.gate.report import Report


def run_gate(settings: Settings, *, workers: int = 0, plugins: tuple[object, ...] = ()) -> Report:
    """Run the checks, write the report and return it. Raises InputError if there can be none."""
    observer = _Observer()
    return observer.report(run_pytest(settings, workers, observer, *plugins))


def run_pytest(settings: Settings, workers: int, *plugins: object) -> str:
    """Returns what pytest printed."""
    output = StringIO()
    with TemporaryDirectory(prefix="chatgate-") as scratch:
        arguments = [
            *(str(SUITE), f"--rootdir={SUITE}", f"--confcutdir={SUITE}", "-c", str(OWN_PYTEST_INI)),
            *("-p", "chatgate.engine.plugin", f"--basetemp={Path(scratch) / 'tests'}"),
            *(("-p", "xdist.plugin", f"-n{workers}", "--dist=worksteal") if workers > 1 else ()),
            *settings.as_arguments("chatgate-"),
        ]
        isolation = {"PYTEST_ADDOPTS": "", "PYTEST_PLUGINS": "", "PYTEST_DISABLE_PLUGIN_AUTOLOAD": "1"}
        with patch.dict(os.environ, isolation, HYPOTHESIS_STORAGE_DIRECTORY=scratch), redirect_stdout(output):
            pytest.main(arguments, list(plugins))
    return output.getvalue()


class _Observer:
    """Gets hold of the report, or of the reason why there is none."""

    _reporter: Reporter | None = None

    @pytest.hookimpl(wrapper=True)
    def pytest_cmdline_main(self) -> Generator[None, int, int]:
        try:
            return (yield)
        except pytest.UsageError as error:
            raise InputError(str(error)) from error

    def pytest_sessionfinish(self, session: pytest.Session) -> None:
        self._reporter = session.config.pluginmanager.get_plugin("chatgate-reporter")

    def report(self, output: str) -> Report:
        reporter = self._reporter
        if reporter and reporter.report:
            return reporter.report
        raise InputError("\n".join(reporter.trouble) if reporter and reporter.trouble else output.strip())
