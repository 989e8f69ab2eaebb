import shlex
import sys

import pytest

from chatgate.faults import producer


@pytest.fixture
def mock_agent():
    return shlex.join(producer.COMMAND)


@pytest.fixture
def python_agent(tmp_path):
    """A command that runs these lines of Python."""

    def command(source):
        (tmp_path / "agent.py").write_text(source)
        return [sys.executable, str(tmp_path / "agent.py")]

    return command
