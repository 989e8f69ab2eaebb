"""A target that differs from the reference only where the contract allows passes."""

import json
import shlex
import subprocess
import sys
from pathlib import Path

ADAPTER = shlex.join([sys.executable, str(Path(__file__).with_name("fair_adapter.py"))])


def run_gate(out, *options):
    command = [sys.executable, "-m", "chatgate", "run", "--out", out, "-n", "0", "--examples", "12", *options]
    printed = subprocess.run(command, capture_output=True, text=True, check=False)
    assert printed.returncode == 0, printed.stdout + printed.stderr
    return json.loads((out / "gate-report.json").read_bytes())


def test_other_ids_words_and_grouping_pass(tmp_path):
    report = run_gate(tmp_path, "--adapter", ADAPTER, "--gate=semantics", "--gate=identity", "--gate=hosts")
    assert [candidate["status"] for candidate in report["candidates"].values()] == ["pass", "pass"]


def test_a_dropped_candidate_is_deferred_with_its_reason(tmp_path):
    report = run_gate(tmp_path, "--adapter", f"{ADAPTER} drop-acp", "--only=SEM-ACP-LOG", "--only=ID-EPOCH")
    assert [candidate["status"] for candidate in report["candidates"].values()] == ["pass", "deferred"]
    assert "We ship only the daemon." in report["pathReason"]
