import pytest

from chatgate import __version__
from chatgate.contract.errors import BlockedError
from chatgate.suite.context import Context
from chatgate.suite.hosts import test_release as release
from chatgate.suite.judge import Judge
from chatgate.targets.reference import ReferenceChannel
from chatgate.targets.target import Target

PASSED = '<testcase name="opens"/>'


def junit(tests=PASSED, version=__version__, totals=""):
    properties = f'<properties><property name="version" value="{version}"/></properties>' if version else ""
    return f"<testsuites><testsuite {totals}>{properties}{tests}</testsuite></testsuites>"


def judged(folder, job="tauri"):
    judge, target = Judge([release.JOBS[job]]), Target(ReferenceChannel())
    release.test_release_evidence(judge, Context(target, [], [], 0, 1, False, folder), target, job)
    [result] = judge.results()
    return result


@pytest.mark.parametrize("job", release.JOBS)
def test_each_job_is_judged_on_its_own_file(tmp_path, job):
    for other in release.JOBS:
        (tmp_path / f"{other}.xml").write_text(junit() if other == job else junit(""))
    assert [other for other in release.JOBS if judged(tmp_path, other).status == "pass"] == [job]


@pytest.mark.parametrize(
    ("content", "says"),
    [
        (
            junit(PASSED + '<testcase name="csp"><failure/></testcase>'),
            "1 of 2 tests failing",
        ),
        (junit('<testcase name="csp"><error/></testcase>'), "failing"),
        (junit(totals='errors="1"'), "error in the suite"),
        (junit(PASSED + "<error/>"), "error in the suite"),
        (junit(""), "no test that ran"),
        (junit("<testcase><skipped/></testcase>"), "no test that ran"),
        (junit('<testcase status="notrun"/>'), "no test that ran"),
        (junit(version="0.0.0-other"), "is for version '0.0.0-other'"),
        (junit(version=""), "does not say what it tested"),
        ("", "cannot be read"),
        (junit()[:-20], "cannot be read"),
        ("<html/>", "not JUnit"),
    ],
)
def test_bad_evidence_fails_even_beside_good(tmp_path, content, says):
    (tmp_path / "tauri.xml").write_text(junit())
    (tmp_path / "job").mkdir()
    (tmp_path / "job" / "Tauri-arm64.XML").write_text(content)
    result = judged(tmp_path)
    assert result.status == "fail"
    assert says in result.message


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_files_as_windows_saves_them(tmp_path, encoding):
    (tmp_path / "tauri.xml").write_text(junit(), encoding=encoding, newline="\r\n")
    assert judged(tmp_path).status == "pass"


def test_missing_evidence_is_blocked(tmp_path):
    for folder in (None, tmp_path):
        with pytest.raises(BlockedError, match=r"tauri\.xml"):
            judged(folder)
