"""What only the product's own CI can show, read from the JUnit files that it wrote."""

from pathlib import Path
from xml.etree import ElementTree

import pytest

from chatgate.contract.errors import BlockedError, InputError
from chatgate.contract.files import read_bytes
from chatgate.suite.context import Context
from chatgate.suite.judge import Judge, decides
from chatgate.targets.target import Target

MAX_JUNIT_BYTES = 64 << 20
JOBS = {
    "vsix-linux": "HOST-VSIX-LINUX",
    "vsix-macos": "HOST-VSIX-MACOS",
    "vsix-windows": "HOST-VSIX-WINDOWS",
    "tauri": "HOST-TAURI",
}


@pytest.mark.parametrize("job", [pytest.param(job, marks=decides(id_)) for job, id_ in JOBS.items()])
def test_release_evidence(judge: Judge, run: Context, target: Target, job: str) -> None:
    if run.evidence is None:
        raise BlockedError(f"no evidence was given: pass --evidence DIR, a folder that holds {job}.xml")
    if not (files := _files_of(job, run.evidence)):
        raise BlockedError(f"{run.evidence} holds neither {job}.xml nor {job}-*.xml")
    for path in files:
        problem = problem_of(path, target.handshake["version"])
        judge.that(JOBS[job], not problem, f"{path.name} {problem}")


def _files_of(job: str, folder: Path) -> list[Path]:
    """Every file of the job counts, at any depth, since CI systems unpack each artifact into a folder."""
    files = (path for path in sorted(folder.rglob("*")) if path.suffix.lower() == ".xml")
    return [path for path in files if f"{path.stem.lower()}-".startswith(f"{job}-")]


def problem_of(path: Path, version: str) -> str:
    try:
        root = ElementTree.fromstring(read_bytes(path, MAX_JUNIT_BYTES).lstrip())
    except (InputError, ElementTree.ParseError, LookupError, ValueError) as error:
        return f"cannot be read as XML: {error}"
    if root.tag not in ("testsuites", "testsuite"):
        return "is not JUnit: its root is neither <testsuites> nor <testsuite>"
    versions = {
        (one.get("value") or one.text or "").strip()
        for one in root.iter("property")
        if one.get("name") == "version"
    }
    if not versions:
        return f'does not say what it tested: add <property name="version" value="{version}"/> to a suite'
    if others := versions - {version}:
        return f"is for version {min(others)!r}, and the target is {version!r}"
    return _test_problem(root)


def _test_problem(root: ElementTree.Element) -> str:
    tests = list(root.iter("testcase"))
    if failed := [test for test in tests if {child.tag for child in test} & {"failure", "error"}]:
        return f"has {len(failed)} of {len(tests)} tests failing, the first {failed[0].get('name', '')!r}"
    # A suite that dies in its set-up may show that in its totals alone.
    for suite in (root, *root.iter("testsuite")):
        totals = {suite.get("failures") or "0", suite.get("errors") or "0"}
        if totals != {"0"} or suite.find("error") is not None or suite.find("failure") is not None:
            return f"reports a failure or an error in the suite {suite.get('name', '')!r}"
    if all(test.find("skipped") is not None or test.get("status") in _NOT_RUN for test in tests):
        return "holds no test that ran"
    return ""


_NOT_RUN = ("notrun", "skipped", "disabled")
