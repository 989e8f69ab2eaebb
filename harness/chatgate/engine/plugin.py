"""The pytest plugin. It does nothing unless the run includes the gate's checks."""

import pytest

from chatgate.contract.errors import InputError
from chatgate.engine.checks import SUITE, CheckRunner
from chatgate.engine.reporter import Reporter
from chatgate.engine.run import Run
from chatgate.engine.settings import Settings, add_options


def pytest_addoption(parser: pytest.Parser) -> None:
    add_options(parser)


def pytest_configure(config: pytest.Config) -> None:
    config.addinivalue_line("markers", "decides(*ids): the requirements that a chatgate check decides")
    config.addinivalue_line("markers", "only_streams(where): the streams that a chatgate check is run on")
    paths = [
        (config.invocation_params.dir / argument.partition("::")[0]).resolve() for argument in config.args
    ]
    whole_suite = any(SUITE.is_relative_to(path) for path in paths)
    if config.option.help or not (whole_suite or any(path.is_relative_to(SUITE) for path in paths)):
        return
    try:
        run = Run(config, Settings.of(config), whole_suite=whole_suite)
    except InputError as error:
        raise pytest.UsageError(str(error)) from error
    config.pluginmanager.register(CheckRunner(run))
    if not hasattr(config, "workerinput"):
        config.pluginmanager.register(Reporter(run), "chatgate-reporter")
