import pytest

from chatgate.suite.context import Context
from chatgate.suite.export.lab import Lab


@pytest.fixture(scope="session")
def _session_lab(run: Context) -> Lab:
    return Lab(run.target, run.seed)


@pytest.fixture
def lab(_session_lab: Lab, request: pytest.FixtureRequest) -> Lab:
    """The browser starts only when a check opens a page, so the others need none."""
    _session_lab.chromium = lambda: request.getfixturevalue("chromium")
    return _session_lab
