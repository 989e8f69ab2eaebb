"""Reports made from fixed results, so that no snapshot moves when the corpus grows."""

import shlex
import subprocess
import sys
from pathlib import Path

import pytest
from click.testing import CliRunner
from msgspec.structs import replace

from chatgate.cli import main
from chatgate.contract.chromium import find_chromium, launch
from chatgate.contract.requirements import Capability, Requirement
from chatgate.gate.report import Subject, build_report
from chatgate.gate.results import Difference, Result
from chatgate.gate.verdict import Coverage

_TEXT = Capability("Text", "Chunks", "Text blocks", ("web",), "sdk")
_IDS = Capability("Stable ids", "Segment ids", "The stable projection", ("vscode",), "sdk")
_EXPORT = Capability("Export", "Blocks", "The document", ("export",), "cli")
_REQUIREMENTS = [
    Requirement("SEM-TEXT", "Text is its chunks, joined.", "5.2", "semantics", "contract", "Append.", _TEXT),
    Requirement("ID-PREPEND", "Older history moves no id.", "7.1", "identity", "contract", "Stamp.", _IDS),
    Requirement("EXP-CSP", "The page has a policy.", "10.9", "export", "contract", "Add one.", _EXPORT),
    Requirement("EXP-PRINT", "All of it prints.", "10.8", "export", "contract", "Unfold.", _EXPORT),
    Requirement("HOST-VSIX", "The VSIX installs.", "9.5", "hosts", "release", "Pack it.", _IDS),
]
_PASSING = [
    Result("SEM-TEXT", "semantics/model[greeting-acp]", "pass", "greeting", "acp", 2),
    Result("SEM-TEXT", "semantics/generated_model[generated-acp]", "pass", "generated", "acp", 40),
    *(
        Result(
            "ID-PREPEND", f"identity/matrix[{case}-{name}]", "pass", case, name, 5, identity_comparisons=20
        )
        for case in ("greeting", "plan")
        for name in ("directDaemon", "acp")
    ),
    Result("EXP-CSP", "export/policy", "pass", judged=1),
    Result("EXP-PRINT", "export/printed", "pass", judged=1),
]
_FAILURES = {
    "semantics/generated_model[generated-acp]": {
        "status": "fail",
        "message": "the text differs",
        "differences": [Difference("['text']", '"haha"', '"ha"')],
        "scenario": "turns:\n- prompt: a\n  steps:\n  - say: [ha, ha]\n",
    },
    "identity/matrix[greeting-acp]": {
        "status": "fail",
        "message": "2 messages come late: ids change for tool, thought",
        "unstable_block_kinds": ["thought", "tool"],
    },
    "identity/matrix[plan-acp]": {
        "status": "fail",
        "message": "7 messages come late: ids change for thought, tool",
    },
    "export/policy": {"status": "blocked", "judged": 0, "message": "no Chromium was found"},
    "export/printed": {"status": "blocked", "judged": 0, "message": "no Chromium was found"},
}


@pytest.fixture
def rules():
    return list(_REQUIREMENTS)


@pytest.fixture
def passing():
    return list(map(replace, _PASSING))


@pytest.fixture
def failing():
    return [
        replace(one, **_FAILURES[one.check], repeat=f"chatgate run --only '{one.check}'")
        if one.check in _FAILURES
        else replace(one)
        for one in _PASSING
    ]


@pytest.fixture
def report_of(rules):
    def build(results, *, rules=rules, coverage=None, target=("acme", "2.1"), **options):
        usual = {"seed": 0, "examples": 40, "cases": {"greeting": "a" * 64, "plan": "b" * 64}}
        coverage = coverage or Coverage(["transcript"], "contract")
        return build_report(results, rules, coverage, Subject(*target), **usual | options)

    return build


@pytest.fixture(scope="module")
def chromium(playwright):
    with launch(playwright, find_chromium()) as browser:
        yield browser


@pytest.fixture
def project(tmp_path, monkeypatch):
    """An empty folder to work in, with this environment's programs first on PATH."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("PATH", str(Path(sys.executable).parent), prepend=":")
    return tmp_path


@pytest.fixture
def chatgate(project):
    """Runs a command in this process, which spares each the imports."""

    def run(command, *, status=0):
        words = shlex.split(command)
        workers = ["-n", "0"] if words[0] == "run" and "-n" not in words else []
        result = CliRunner().invoke(main, [*words, *workers], catch_exceptions=False)
        assert result.exit_code == status, result.output
        return result.output

    return run


@pytest.fixture
def shell(project):
    def run(command, *, status=0, **options):
        done = subprocess.run(command, shell=True, capture_output=True, text=True, timeout=600, **options)
        assert done.returncode == status, done.stdout + done.stderr
        return done.stdout + done.stderr

    return run
