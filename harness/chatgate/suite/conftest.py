"""The fixtures of the checks. They are here, and not in the plugin, so that no other test sees them."""

from collections.abc import Iterator
from contextlib import ExitStack

import pytest
from playwright.sync_api import Browser, Error, sync_playwright

from chatgate.contract.chromium import HOW_TO_GET_A_BROWSER, find_chromium, launch
from chatgate.contract.errors import BlockedError
from chatgate.suite.context import CONTEXT, JUDGE, Context
from chatgate.suite.judge import Judge
from chatgate.targets.target import Target


def pytest_generate_tests(metafunc: pytest.Metafunc) -> None:
    """`case` is each case. `stream` is each wire of each case, or of those that `only_streams` picks."""
    cases = metafunc.config.stash[CONTEXT].cases
    if any("case" in mark.args[0] for mark in metafunc.definition.iter_markers("parametrize")):
        return
    if "case" in metafunc.fixturenames:
        metafunc.parametrize("case", cases, ids=lambda case: case.name)
    if "stream" in metafunc.fixturenames:
        mark = metafunc.definition.get_closest_marker("only_streams")
        streams = [
            stream for case in cases for stream in case.streams if not mark or mark.kwargs["where"](stream)
        ]
        metafunc.parametrize("stream", streams, ids=lambda stream: f"{stream.case}-{stream.wire}")


@pytest.fixture(scope="session")
def run(pytestconfig: pytest.Config) -> Context:
    return pytestconfig.stash[CONTEXT]


@pytest.fixture(scope="session")
def target(run: Context) -> Target:
    return run.target


@pytest.fixture
def judge(request: pytest.FixtureRequest) -> Judge:
    judge: Judge = request.node.stash[JUDGE]
    return judge


@pytest.fixture(scope="session")
def chromium(request: pytest.FixtureRequest) -> Iterator[Browser]:
    if not (executable := find_chromium()):
        raise BlockedError(HOW_TO_GET_A_BROWSER)
    with ExitStack() as stack:
        # A thread can run only one Playwright, so pytest-playwright's is used where that plugin is active.
        if request.config.pluginmanager.has_plugin("playwright"):
            playwright = request.getfixturevalue("playwright")
        else:
            playwright = stack.enter_context(sync_playwright())
        try:
            browser = stack.enter_context(launch(playwright, executable))
        except Error as error:
            raise BlockedError(f"Chromium did not start: {error.message}") from error
        yield browser
