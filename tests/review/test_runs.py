"""The engine: shards, a project's own pytest run, and the ways in which a run can be cut short."""

import json
from importlib.metadata import distribution
from pathlib import Path

import pytest
from jsonschema import Draft202012Validator

from chatgate.contract.data import SCHEMAS
from chatgate.contract.errors import InputError
from chatgate.engine.settings import Settings
from chatgate.engine.standalone import run_gate

HOSTS = "--gate hosts --target fault:late-permission-is-applied"
ADAPTER = "chatgate adapter reference"


def report_in(folder):
    report = json.loads(Path(folder, "gate-report.json").read_bytes())
    Draft202012Validator(json.loads((SCHEMAS / "gate-report.schema.json").read_bytes())).validate(report)
    return report


def same_json(one, other):
    return Path(one, "gate-report.json").read_bytes() == Path(other, "gate-report.json").read_bytes()


def test_shards_merge_into_the_unsharded_report(chatgate, shell):
    chatgate(f"run {HOSTS} --out whole", status=1)
    shell(f"chatgate run {HOSTS} --shard 1/2 --out one -n 2 || test $? = 1")
    run_gate(Settings("fault:late-permission-is-applied", gate=("hosts",), shard="2/2", out=Path("two")))
    assert report_in("one")["coverage"]["filtered"]
    assert "filtered" not in report_in("whole")["coverage"]
    assert "a shard is missing: 2/2" in chatgate("report merge one", status=2)
    assert chatgate("report merge two one", status=1).splitlines()[-1].startswith("FAIL: fault:late-")
    assert same_json("reports", "whole")
    assert report_in("reports")["shard"] is None


def test_the_gate_joins_a_projects_own_test_run(chatgate, shell):
    Path("pyproject.toml").write_text(f"""
        [tool.chatgate]
        adapter = "{ADAPTER}"
        cases = "chat-cases"
        contract = "transcript"
        only = ["mine"]
        out = "gate"
        [tool.pytest.ini_options]
        addopts = "-p chatgate.engine.plugin"
        python_files = "check_*.py"
        filterwarnings = "error"
    """)
    Path("check_own.py").write_text("def test_own(request): assert not request.config.getoption('keyword')\n")
    chatgate("case new mine")
    chatgate("run --out alone")
    assert "PARTIAL: reference" in shell("pytest -q")
    assert same_json("gate", "alone")
    assert {result["case"] for result in report_in("gate")["results"]} == {"mine"}

    # The gate holds, and the project's own test fails the run.
    assert "PARTIAL: reference" in shell("pytest -q -k 'own or model'", status=1)
    assert "1 passed in" in shell("pytest -q check_own.py")


def test_installing_adds_nothing_to_pytest(shell):
    assert [one.group for one in distribution("chatgate").entry_points] == ["console_scripts"]
    Path("pyproject.toml").write_text("[tool.chatgate]\n")
    Path("test_own.py").write_text("import sys\ndef test_own(): assert 'chatgate' not in sys.modules\n")
    assert "1 passed in" in shell("pytest -q")


class LeavesOneOut:
    def pytest_collection_modifyitems(self, items):
        items.remove(next(item for item in items if item.path.name == "test_scope.py"))


class IgnoresAFile:
    def pytest_ignore_collect(self, collection_path):
        return collection_path.name == "test_scope.py" or None


@pytest.mark.parametrize("plugin", [LeavesOneOut, IgnoresAFile])
def test_whatever_leaves_a_check_out_makes_a_filtered_run(project, plugin):
    assert run_gate(Settings(gate=("hosts",)), plugins=(plugin(),)).coverage.filtered


class Interrupts:
    def __init__(self, maxfail):
        self.maxfail = maxfail

    def pytest_configure(self, config):
        config.option.maxfail = self.maxfail

    def pytest_runtest_logfinish(self):
        raise KeyboardInterrupt


@pytest.mark.parametrize("maxfail", [0, 1])
def test_an_interrupted_run_leaves_no_report(project, maxfail):
    Path("reports").mkdir()
    Path("reports/gate-report.json").write_text('{"overall": "pass"}')
    with pytest.raises(InputError, match="interrupted"):
        run_gate(Settings(gate=("hosts",)), plugins=(Interrupts(maxfail),))
    assert not list(Path("reports").iterdir())


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ("--gate hosts --only SEM-TEXT --only SEM-PLN", "did you mean 'SEM-PLAN'"),
        ("--shard 0/2", "count from 1"),
        ("--shard 1/2 --write-expect known.yaml", "needs a whole run"),
    ],
)
def test_a_slip_in_the_options_is_named(chatgate, options, cause):
    assert cause in chatgate(f"run {options}", status=2)


@pytest.mark.parametrize(
    ("table", "cause"),
    [
        ("adaptor = 'x'", "did you mean 'adapter'"),
        ("seed = 'one'", "seed"),
        ("cases = 3", "cases"),
        ("gate = ['host']", "'host'"),
        ("examples = 0", "above zero"),
        ("adapter = ", "line 2"),
    ],
)
def test_a_slip_in_the_table_is_named(chatgate, table, cause):
    Path("pyproject.toml").write_text(f"[tool.chatgate]\n{table}\n")
    assert cause in chatgate("run", status=2)


def test_settings_of_a_project(project):
    table = '\ufeff[tool.chatgate]\r\nadapter = "mine"\r\nexpect = "known.yaml"\r\nseed = 3\r\n'
    Path("pyproject.toml").write_bytes(table.encode())
    assert Settings.for_project(project, {"seed": 0}) == Settings(adapter="mine", expect=Path("known.yaml"))
    assert Settings.for_project(project, {"target": "reference"}) == Settings(seed=3)
    # From a folder below, the reference must not pass in the product's place.
    with pytest.raises(InputError, match="run from"):
        Settings.for_project(project / "below", {})
