"""An installed chatgate needs nothing of the checkout."""

import os
from pathlib import Path
from zipfile import ZipFile

from hatchling.build import build_wheel

ROOT = Path(__file__).parents[2]


def test_a_wheel_runs_from_an_empty_folder_and_in_a_project(project, shell, monkeypatch):
    with monkeypatch.context() as in_the_checkout:
        in_the_checkout.chdir(ROOT)
        wheel = ZipFile(project / build_wheel(str(project)))
    sources = {ROOT / "harness" / "chatgate": "chatgate"}
    sources |= {ROOT / name: f"chatgate/data/{name}" for name in ("cases", "schemas", "capability_matrix")}
    wanted = {
        f"{place}/{path.relative_to(folder)}"
        for folder, place in sources.items()
        for path in folder.rglob("[!.]*.*")
        if path.is_file() and "__pycache__" not in path.parts
    }
    assert wanted - set(wheel.namelist()) == set()

    packages = project / "app" / ".venv" / "lib" / "site-packages"
    wheel.extractall(packages)
    Path("empty").mkdir()
    env = os.environ | {"PYTHONPATH": str(packages)}
    assert ".venv" in shell("python -c 'from chatgate.contract.data import *; print(CASES)'", env=env)
    shell("python -m chatgate run --contract transcript --only text-emoji-split", cwd="empty", env=env)
    assert list(Path("empty").iterdir()) == [Path("empty/reports")]

    # pytest does not look into a project's .venv, and the gate must run from there all the same.
    Path("app/pyproject.toml").write_text(
        '[tool.chatgate]\ncontract = "transcript"\nonly = ["text-emoji-split"]\n'
    )
    Path("app/conftest.py").write_text("import pytest\n@pytest.fixture\ndef run(): return 'own'\n")
    Path("app/test_own.py").write_text("def test_own(run): assert run == 'own'\n")
    assert "PARTIAL: reference" in shell("pytest -p chatgate.engine.plugin", cwd="app", env=env)
    alone, joined = (Path(name, "reports/gate-report.json").read_bytes() for name in ("empty", "app"))
    assert alone == joined
