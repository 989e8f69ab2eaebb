"""The manual's commands and samples, as they stand on its pages."""

import json
import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
import yaml

from chatgate.contract.data import SCHEMAS
from chatgate.engine.settings import Settings
from chatgate.gate.expectations import load_expectations
from chatgate.gate.formats import write_reports

ROOT = Path(__file__).parents[2]


def blocks(page, language):
    return re.findall(rf"^```{language}\n(.*?)^```", (ROOT / "docs" / page).read_text("utf-8"), re.M | re.S)


@pytest.mark.parametrize("name", ["reports.md", "adapters.md", "cases.md"])
def test_commands(chatgate, name):
    shutil.copytree(ROOT / "examples", "examples")
    if name == "reports.md":  # Its runs are whole ones, which would take minutes.
        Path("pyproject.toml").write_text('[tool.chatgate]\ngate = ["hosts"]\nonly = ["HOST-LATE-EVENT"]\n')
    lines = "".join(blocks(name, "sh")).splitlines()
    assert lines
    for line in lines:
        command, _, remark = line.removeprefix("chatgate ").partition("  # ")
        chatgate(command, status=int(remark == "exits 1"))


def test_sample_files(chatgate, project):
    chatgate("case new sample")
    Path("cases/sample/scenario.yaml").write_text(blocks("cases.md", "yaml")[0])
    chatgate("case update sample")
    chatgate("case check sample")
    Path("known.yaml").write_text(blocks("reports.md", "yaml")[0])
    Path("pyproject.toml").write_text(blocks("reports.md", "toml")[0])
    assert load_expectations(Settings.for_project(project, {}).expect)


def test_sample_messages():
    lines = blocks("adapters.md", "jsonl")[0].splitlines(keepends=True)
    command = [sys.executable, ROOT / "examples" / "adapter.py"]
    assert subprocess.check_output(command, input="".join(lines[::2]), text=True) == "".join(lines[1::2])


def test_every_key_of_a_scenario_is_described():
    schema = json.loads((SCHEMAS / "scenario.schema.json").read_bytes())
    parts = (schema, schema["properties"]["export"], schema["$defs"]["turn"], schema["$defs"]["step"])
    page = (ROOT / "docs" / "cases.md").read_text("utf-8")
    assert [key for part in parts for key in part["properties"] if f"`{key}`" not in page] == []


@pytest.fixture
def stand_in(project, report_of, failing):
    """In place of chatgate: notes its arguments, and ends as STATUS says with a stored report."""
    write_reports(report_of(failing), project / "reports")
    programs = project / "chatgate" / "bin"
    programs.mkdir(parents=True)
    (programs / "python").symlink_to(sys.executable)
    (programs / "chatgate").write_text('#!/bin/sh\nprintf "%s\\n" "$@" >arguments\nexit "$STATUS"\n')
    (programs / "chatgate").chmod(0o755)
    (project / "shards" / "1").mkdir(parents=True)

    def run(script, **variables):
        path = {"PATH": f"{programs}:{os.environ['PATH']}"}
        status = subprocess.call(["bash", "-eo", "pipefail", "-c", script], env=path | variables)
        return status, (project / "arguments").read_text().splitlines()

    return run


@pytest.mark.parametrize(
    ("inputs", "status", "ends", "arguments", "summary"),
    [
        ({}, 0, 0, ["run"], "## FAIL"),
        (
            {"ADAPTER": "node 'my a.js' $(touch x)", "ARGS": "--seed 3"},
            1,
            1,
            ["run", "--adapter", "node 'my a.js' $(touch x)", "--seed", "3"],
            "## FAIL",
        ),
        ({"SHARD": "1/2"}, 1, 0, ["run", "--shard", "1/2"], ""),
        ({"SHARD": "1/2"}, 2, 2, ["run", "--shard", "1/2"], "## chatgate could not run"),
        ({"MERGE": "shards/*"}, 1, 1, ["report", "merge", "shards/1"], "## FAIL"),
    ],
)
def test_github_action(stand_in, project, inputs, status, ends, arguments, summary):
    action = yaml.safe_load((ROOT / "action.yml").read_bytes())
    step = next(step for step in action["runs"]["steps"] if step.get("id") == "gate")
    defaults = {name: action["inputs"][name.lower()]["default"] for name in step["env"]}
    runner = {"RUNNER_TEMP": str(project), "GITHUB_STEP_SUMMARY": "summary", "GITHUB_OUTPUT": "output"}
    Path("summary").touch()
    ran = stand_in(step["run"], **defaults | inputs | runner, STATUS=str(status))
    assert ran == (ends, [*arguments, "--out", "reports"])
    assert re.match(summary or "$", Path("summary").read_text("utf-8"))
    assert status == 2 or Path("output").read_text() == "overall=fail\n"


@pytest.mark.parametrize(
    ("job", "status", "fails", "arguments"),
    [
        (".chatgate", 1, True, "run --out reports"),
        (".chatgate-shard", 1, False, "run --shard 1/3 --out shards/1"),
        (".chatgate-shard", 2, True, "run --shard 1/3 --out shards/1"),
        (".chatgate-merge", 2, True, "report merge shards/1 --out reports"),
    ],
)
def test_gitlab_jobs(stand_in, job, status, fails, arguments):
    (script,) = yaml.safe_load((ROOT / "ci" / "gitlab.yml").read_bytes())[job]["script"]
    ended, given = stand_in(script, STATUS=str(status), CI_NODE_INDEX="1", CI_NODE_TOTAL="3")
    assert (bool(ended), given) == (fails, arguments.split())
