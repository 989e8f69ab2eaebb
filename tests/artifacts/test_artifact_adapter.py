"""The service's process, and the requests that the checks send it."""

import subprocess
import sys
import time
from contextlib import suppress
from pathlib import Path

import pytest

from chatgate.contract.errors import TargetError
from chatgate.targets.reference import ReferenceChannel

PARENT = """
import base64, sys
from chatgate.reference.artifacts.adapter.handlers import ArtifactAdapter
adapter = ArtifactAdapter()
call = lambda name, **params: adapter.handlers["artifacts." + name](params)
call("reset", settings={})
ids = {"projectId": call("createProject")["projectId"]}
run = call("beginRun", **ids, **call("createConversation", **ids))
call("write", **ids, files={"a.html": base64.b64encode(b"<body bgcolor=red>").decode()})
call("hold", point="ready")
call("finishRun", **ids, **run, touched=["a.html"])
print(call("awaitHold", point="ready", timeoutMs=50000)["held"], adapter._folder, flush=True)
sys.stdin.readline()
adapter.close()
"""


def living_parents():
    parents = {}
    for path in Path("/proc").glob("[0-9]*/stat"):
        with suppress(OSError):
            state, parent = path.read_text().rpartition(")")[2].split()[:2]
            if state != "Z":
                parents[int(path.parent.name)] = int(parent)
    return parents


@pytest.mark.skipif(sys.platform != "linux", reason="reads /proc")
@pytest.mark.parametrize("end", ["killed", "closed"])
def test_nothing_outlives_the_parent(end):
    command = [sys.executable, "-c", PARENT]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as parent:
        held, folder = parent.stdout.readline().split()
        family, parents = {parent.pid}, living_parents()
        while born := {pid for pid, above in parents.items() if above in family} - family:
            family |= born
        if end == "killed":
            parent.kill()
    assert held == "True"
    assert len(family) >= 4, "the parent, the service, Playwright's driver and Chromium"
    deadline = time.monotonic() + 45
    while family & living_parents().keys() and time.monotonic() < deadline:
        time.sleep(0.1)
    assert not family & living_parents().keys()
    assert not Path(folder).exists()


def test_an_operation_before_the_reset_says_so():
    with pytest.raises(TargetError, match=r"call artifacts\.reset"):
        ReferenceChannel().request("artifacts.inventory", {})
