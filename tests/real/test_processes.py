"""A product that misbehaves costs a clear failure, sees nothing of the user's, and leaves nothing behind."""

import json
import signal
import subprocess
import sys
import time
from contextlib import closing
from pathlib import Path

import psutil
import pytest

from chatgate.contract.errors import InputError, TargetError
from chatgate.targets.agent import AgentChannel
from chatgate.targets.qwen_code.release import find_release

# It starts a child in a session of its own, as a shell tool does, says who they are, and hangs.
STUBBORN = """
import json, os, subprocess, sys, time
child = subprocess.Popen([sys.executable, "-c", "import time; time.sleep(600)"], start_new_session=True)
open({draft!r}, "w").write(json.dumps({{"pids": [os.getpid(), child.pid], "environment": dict(os.environ)}}))
os.rename({draft!r}, {note!r})
time.sleep(600)
"""


@pytest.fixture
def stubborn(tmp_path, python_agent):
    note = tmp_path / "note.json"
    return python_agent(STUBBORN.format(draft=f"{note}.tmp", note=str(note))), note


def eventually(holds):
    deadline = time.monotonic() + 60
    while not holds():
        assert time.monotonic() < deadline
        time.sleep(0.05)


def is_gone(pid):
    try:
        return psutil.Process(pid).status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True


def assert_nothing_is_left(note):
    told = json.loads(note.read_text())
    eventually(lambda: all(map(is_gone, told["pids"])) and not Path(told["environment"]["HOME"]).exists())


def test_a_hang_ends_every_process_and_the_environment_was_clean(stubborn, monkeypatch):
    command, note = stubborn
    monkeypatch.setenv("OPENAI_API_KEY", "the-users-own")
    monkeypatch.setenv("SOME_TOKEN", "the-users-own")
    with closing(AgentChannel(command, timeout=0.2)) as channel:
        channel._product.agent()
        eventually(note.exists)
        with pytest.raises(TargetError, match="hang: the response to initialize"):
            channel.request("hello", {})
    assert_nothing_is_left(note)
    assert "the-users-own" not in note.read_text()


@pytest.mark.parametrize("ending", [signal.SIGINT, signal.SIGKILL])
def test_nothing_outlives_chatgate(stubborn, ending):
    command, note = stubborn
    source = f"from chatgate.targets.agent import *; AgentChannel({command!r}, 600).request('hello', {{}})"
    with subprocess.Popen([sys.executable, "-c", source], stderr=subprocess.DEVNULL) as harness:
        eventually(note.exists)
        harness.send_signal(ending)
    assert_nothing_is_left(note)


@pytest.mark.parametrize(
    ("source", "says"),
    [
        ("import sys; sys.exit('no such model')", "crash: .* its stderr ends: no such model"),
        ("print('Starting up'); input(); input()", "'Starting up.*is not JSON-RPC"),
    ],
)
def test_a_broken_agent_is_named_as_such(python_agent, source, says):
    with closing(AgentChannel(python_agent(source), 60)) as channel, pytest.raises(TargetError, match=says):
        channel.request("hello", {})


def test_a_program_or_a_build_that_is_not_there(tmp_path):
    with pytest.raises(InputError, match="cannot find the agent's program"):
        AgentChannel(["no-such-agent"], 1)
    with pytest.raises(InputError, match="no build of Qwen Code"):
        _ = find_release(str(tmp_path)).version
