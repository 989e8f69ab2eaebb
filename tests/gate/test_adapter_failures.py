"""A crash, hang, flood or malformed reply is a named failure, and never a pass."""

import json
import shlex
import subprocess
import sys
import time

import psutil
import pytest

from chatgate.contract.errors import BlockedError, TargetError
from chatgate.targets import process
from chatgate.targets.process import ProcessChannel
from chatgate.targets.target import Target

HELLO = {
    "protocol": 1,
    "name": "n",
    "version": "1",
    "contracts": ["transcript"],
    "consumers": [],
    "operations": ["project"],
}


def after_hello(misdeed):
    """An adapter that shakes hands, and then does this."""
    greeting = json.dumps({"id": 1, "result": HELLO})
    script = (
        f"import subprocess, sys, time\ninput(); print({greeting!r}, flush=True)\n{misdeed}\ntime.sleep(600)"
    )
    return [sys.executable, "-u", "-c", script]


def ask(command, messages=(), timeout=60):
    target = Target(ProcessChannel(command, timeout))
    try:
        return target.call("project", source="acp", messages=list(messages))
    finally:
        target.close()


@pytest.mark.parametrize(
    ("misdeed", "named"),
    [
        ("sys.exit('out of cheese')", r"crash: the adapter exited with status 1 .* out of cheese"),
        ("print('Debug: starting')", r"malformed reply to 'project': not JSON"),
        ("print('[' * 100000)", r"malformed reply to 'project': not JSON"),
        ("""print('{"id": 7, "result": {}}')""", r"does not carry the request's id"),
        ("""print('{"id": 2}')""", r"needs one of result"),
        ("""print('{"id": 2, "result": {"blocks": "secret"}}'); input()""", r"^(?!.*secret)malformed reply"),
        ("""print('{"id": 2, "error": "no"}'); input(); input()""", r"error in 'project': no"),
        ("while True: sys.stdout.write('x' * 65536)", r"flood: "),
    ],
)
def test_each_failure_is_named(misdeed, named, monkeypatch):
    monkeypatch.setattr(process, "MAX_REPLY_BYTES", 1 << 20)
    with pytest.raises(TargetError, match=named):
        ask(after_hello(misdeed))


def test_unsupported_is_blocked():
    with pytest.raises(BlockedError, match="not today"):
        ask(after_hello("""print('{"id": 2, "unsupported": "not today"}'); input(); input()"""))


def test_a_hang_ends_the_adapter_and_its_children(tmp_path):
    pid_file = tmp_path / "pid"
    command = ["sh", "-c", f"sleep 600 & echo $! > {shlex.quote(str(pid_file))}; wait"]
    channel = ProcessChannel(command, 2)
    # More than a pipe holds, so that the write itself blocks.
    with pytest.raises(TargetError, match="hang: no reply to 'hello' within 2 s"):
        channel.request("hello", {"padding": "x" * (1 << 20)})
    child, deadline = int(pid_file.read_text()), time.monotonic() + 30
    while psutil.pid_exists(child) and psutil.Process(child).status() != psutil.STATUS_ZOMBIE:
        assert time.monotonic() < deadline
        time.sleep(0.05)


def test_noise_on_stderr_is_harmless():
    reply = {"blocks": [], "diagnostics": [], "complete": True}
    line = json.dumps({"id": 2, "result": reply})
    noisy = f"sys.stderr.write('x' * 5_000_000); print({line!r}); input(); input()"
    assert ask(after_hello(noisy)) == reply


def run_gate(tmp_path, *options):
    command = [sys.executable, "-m", "chatgate", "run", "--out", tmp_path, "-n", "0", *options]
    status = subprocess.run(command, capture_output=True, check=False).returncode
    return status, json.loads((tmp_path / "gate-report.json").read_bytes())


@pytest.mark.parametrize("adapter", ["true", "cat"])
def test_a_program_that_is_no_adapter_passes_nothing(tmp_path, adapter):
    status, report = run_gate(tmp_path, "--adapter", adapter)
    assert (status, report["overall"], report["selectedVscodePath"]) == (1, "fail", None)
    assert {row["status"] for row in report["requirements"]} == {"fail", "deferred"}


def test_results_before_and_after_a_crash_are_kept(tmp_path):
    script = (
        "import os, sys; from chatgate.targets.reference import ReferenceChannel\n"
        "from chatgate.targets.serve import serve\n"
        "channel = ReferenceChannel(); channel.handlers['render'] = lambda params: os._exit(9)\n"
        "serve(channel, sys.stdin.buffer, sys.stdout.buffer)"
    )
    only = [f"--only={name}" for name in ("SEM-CALL-LIVE", "MODE-READONLY", "SEM-RECORD-GAP")]
    status, report = run_gate(tmp_path, "--adapter", shlex.join([sys.executable, "-c", script]), *only)
    judged = {row["id"]: row["status"] for row in report["requirements"] if row["status"] != "deferred"}
    assert (status, judged) == (
        1,
        {"SEM-CALL-LIVE": "pass", "MODE-READONLY": "fail", "SEM-RECORD-GAP": "pass"},
    )
