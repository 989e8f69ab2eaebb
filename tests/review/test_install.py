"""An installed chatgate needs nothing of the checkout."""

import json
import os
import subprocess
from pathlib import Path
from zipfile import ZipFile

from hatchling.build import build_wheel

ROOT = Path(__file__).parents[2]


def test_a_wheel_runs_from_an_empty_folder(project, shell, monkeypatch):
    with monkeypatch.context() as in_the_checkout:
        in_the_checkout.chdir(ROOT)
        wheel = ZipFile(project / build_wheel(str(project)))
    sources = ("harness/chatgate", "cases", "schemas", "capability_matrix")
    tracked = subprocess.check_output(["git", "ls-files", *sources], cwd=ROOT, text=True).splitlines()
    wanted = {
        name.removeprefix("harness/") if name.startswith("harness/") else f"chatgate/data/{name}"
        for name in tracked
    }
    assert wanted - set(wheel.namelist()) == set()

    wheel.extractall("site-packages")
    Path("empty").mkdir()
    installed = {"cwd": "empty", "env": os.environ | {"PYTHONPATH": str(project / "site-packages")}}
    assert "site-packages" in shell(
        "python -c 'from chatgate.contract.data import *; print(CASES)'", **installed
    )
    shell("python -m chatgate run --only text-emoji-split", **installed)
    assert list(Path("empty").iterdir()) == [Path("empty/reports")]
    assert json.loads(Path("empty/reports/gate-report.json").read_bytes())["overall"] == "partial"
