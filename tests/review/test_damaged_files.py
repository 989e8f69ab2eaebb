"""Every file that people write or hand over, damaged at random, gives a result or a message that names it."""

import json
import os
import shutil
from functools import reduce
from operator import getitem
from pathlib import Path

import pytest
import yaml
from hypothesis import given, seed
from hypothesis import strategies as st

from chatgate.contract.data import CASES
from chatgate.contract.errors import InputError
from chatgate.gate.diff import compare
from chatgate.gate.expectations import draft, load_expectations
from chatgate.gate.formats import write_reports
from chatgate.gate.formats.plain import diff_lines
from chatgate.gate.stored import load_report, to_json
from chatgate.probes.tree import walk
from chatgate.scenario.artifact_cases import load_artifact_cases
from chatgate.scenario.authoring import update_case
from chatgate.scenario.folders import load_case
from chatgate.suite.generated import hypothesis_settings
from chatgate.suite.hosts.test_release import problem_of

EXAMPLES = int(os.environ.get("CHATGATE_FUZZ_EXAMPLES", "150"))
VALUES = st.sampled_from([None, True, 0, -1, 2.0, 1.5, 10**30, "", "x", "../x", "\ud83d", [], [[]], [{}], {}])
SLIPS = st.sampled_from(
    [
        *(
            b"",
            b"\t",
            b"\n",
            b"\r",
            b": ",
            b"- ",
            b"'",
            b'"',
            b"#",
            b"[",
            b"}",
            b",",
            b"\\",
            b"\x00",
            b"\xe9",
        ),
        *(b" !!bool ", b" !!int ", b" !!timestamp ", b" !!set ", b" !!binary ", b" &a ", b" *a ", b"\n---\n"),
        *(b"<", b"&", b"9" * 5000, b"[" * 5000),
    ]
)
EVIDENCE = b"""<?xml version="1.0" encoding="utf-8"?><testsuite failures="1">
<properties><property name="version" value="1"/></properties>
<testcase name="a"><failure/></testcase></testsuite>"""


@st.composite
def mistyped(draw, content):
    start = draw(st.integers(0, len(content)))
    return content[:start] + draw(SLIPS) + content[start + draw(st.integers(0, 3)) :]


@st.composite
def with_a_wrong_value(draw, parsed):
    value = json.loads(parsed)
    *path, key = draw(st.sampled_from([keys for keys, _ in walk(value) if keys]))
    holder = reduce(getitem, path, value)
    if draw(st.integers(0, 3)):
        holder[key] = draw(VALUES)
    else:
        del holder[key]
    return json.dumps(value, indent=1).encode()


def try_damage(path, read, *, named):
    content = path.read_bytes()
    parsed = json.dumps(
        yaml.load(content, yaml.CSafeLoader) if path.suffix == ".yaml" else json.loads(content)
    )
    messages = []

    @seed(0)
    @hypothesis_settings(EXAMPLES, shrinks=False)
    @given(mistyped(content) | with_a_wrong_value(parsed))
    def read_damaged(damaged):
        path.write_bytes(damaged)
        try:
            read()
        except InputError as error:
            messages.append(str(error))

    read_damaged()
    assert messages
    assert [message for message in messages if str(named) not in message] == []


@pytest.mark.parametrize("name", ["representative", "subagents-nested", "export-metadata-paths"])
def test_scenario(project, name):
    folder = Path(shutil.copytree(CASES / name, project / name))
    try_damage(folder / "scenario.yaml", lambda: (update_case(folder), load_case(folder)), named=folder)


@pytest.mark.parametrize(
    "name",
    ["manifest", "expected-model", "expected-render-items", "expected-export", "expected-gate"],
)
def test_case_file(project, name):
    folder = Path(shutil.copytree(CASES / "permissions-interleaved", project / "case"))
    (folder / "scenario.yaml").unlink()
    update_case(folder)
    try_damage(folder / f"{name}.json", lambda: (update_case(folder), load_case(folder)), named=folder)


def test_artifact_cases(project):
    (project / "artifacts").mkdir()
    path = Path(shutil.copy(CASES / "artifacts" / "damage.yaml", project / "artifacts"))
    try_damage(path, lambda: load_artifact_cases([project]), named=path)


def test_expectations(project, failing):
    (path := project / "known.yaml").write_bytes(draft(failing, []))
    try_damage(path, lambda: load_expectations(path), named=path)


def test_report(project, report_of, failing):
    (path := project / "old.json").write_bytes(to_json(clean := report_of(failing)))

    def use():
        report = load_report(path)
        diff_lines(clean, report, compare(clean, report))
        write_reports(report, project / "out")

    try_damage(path, use, named=path)


def test_failed_evidence_never_passes(project):
    @seed(0)
    @hypothesis_settings(EXAMPLES, shrinks=False)
    @given(mistyped(EVIDENCE))
    def read_damaged(damaged):
        (project / "tauri.xml").write_bytes(damaged)
        assert problem_of(project / "tauri.xml", "1")

    read_damaged()
