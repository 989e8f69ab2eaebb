import pytest

from chatgate.suite.context import Context
from chatgate.suite.export.lab import Lab
from chatgate.suite.judge import Judge


@pytest.fixture(scope="session")
def _session_lab(run: Context) -> Lab:
    return Lab(run.target, run.seed)


@pytest.fixture
def lab(_session_lab: Lab, judge: Judge, request: pytest.FixtureRequest) -> Lab:
    """The browser starts only when a check opens a page, so the others need none."""
    _session_lab.chromium = lambda: request.getfixturevalue("chromium")
    _session_lab.looked_at = []
    judge.camera = _session_lab.screenshot
    return _session_lab
