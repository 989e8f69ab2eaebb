"""The pytest plugin. It has no entry point: a project asks for it with `-p chatgate.engine.plugin`.

Even then it does nothing, unless the run includes the gate's checks.
"""

from collections.abc import Generator
from pathlib import Path

import pytest

from chatgate.contract.errors import InputError
from chatgate.engine import OWN_PYTEST_INI, SUITE
from chatgate.engine.project import project_table
from chatgate.engine.settings import SUBJECTS, Settings, add_options, given_options


def pytest_addoption(parser: pytest.Parser) -> None:
    add_options(parser)


def pytest_configure(config: pytest.Config) -> None:
    config.addinivalue_line("markers", "decides(*ids): the requirements that a chatgate check decides")
    config.addinivalue_line("markers", "only_streams(where): the streams that a chatgate check is run on")
    if not config.option.help:
        try:
            _join_the_run(config)
        except InputError as error:
            raise pytest.UsageError(str(error)) from error


def _join_the_run(config: pytest.Config) -> None:
    folder = config.invocation_params.dir
    paths = [(folder / argument.partition("::")[0]).resolve() for argument in config.args]
    given = given_options(config)
    # pytest does not descend into a virtual environment, though it may lie in the project's folder.
    whole_suite = SUITE in paths or (
        "site-packages" not in SUITE.parts and any(map(SUITE.is_relative_to, paths))
    )
    if not whole_suite and not any(path.is_relative_to(SUITE) for path in paths):
        asked = config.getoption("chatgate") or not given.keys().isdisjoint(SUBJECTS)
        if not asked and not _runs_the_whole_project(config, paths):
            return
        config.pluginmanager.register(_AddsTheSuite())
        whole_suite = True
    from chatgate.engine.checks import CheckRunner
    from chatgate.engine.reporter import Reporter
    from chatgate.engine.run import Run

    settings = Settings(**given) if config.inipath == OWN_PYTEST_INI else Settings.for_project(folder, given)
    config.addinivalue_line("python_files", str(SUITE / "*" / "test_*.py"))
    run = Run(config, settings, whole_suite=whole_suite)
    config.pluginmanager.register(run.selection)
    config.pluginmanager.register(CheckRunner(run))
    if not hasattr(config, "workerinput"):
        config.pluginmanager.register(Reporter(run), "chatgate-reporter")


class _AddsTheSuite:
    """As one more path it would be dropped where it lies inside another, as in a project's .venv."""

    @pytest.hookimpl(wrapper=True, tryfirst=True)
    def pytest_collection_modifyitems(
        self, session: pytest.Session, items: list[pytest.Item]
    ) -> Generator[None]:
        items.extend(session.genitems(pytest.Package.from_parent(session, path=SUITE)))
        return (yield)


def _runs_the_whole_project(config: pytest.Config, paths: list[Path]) -> bool:
    """pytest was given no path but ".", in the folder of a project that has settings for the gate."""
    folder = config.invocation_params.dir
    found = (config.args_source != pytest.Config.ArgsSource.ARGS or folder in paths) and project_table(folder)
    return bool(found and found[0].parent == folder)
