"""Requirements, checks and faults, held against each other."""

import json
import subprocess
import sys

import pytest

from chatgate.contract.requirements import requirements
from chatgate.faults.catalogue import faults

COLLECT = """
import json, sys, pytest
from chatgate.engine import SUITE
from chatgate.engine.selection import check_name
found = []
class Collector:
    def pytest_itemcollected(self, item):
        found.append([check_name(item), [one for mark in item.iter_markers("decides") for one in mark.args]])
pytest.main([str(SUITE), "--collect-only", "-qq"], [Collector()])
json.dump(found, sys.stderr)
"""


@pytest.fixture(scope="module")
def checks(pytestconfig):
    command = [sys.executable, "-c", COLLECT]
    return json.loads(
        subprocess.run(command, cwd=pytestconfig.rootpath, capture_output=True, check=True).stderr
    )


def test_every_check_decides_a_requirement_under_a_name_of_its_own(checks):
    assert [name for name, decided in checks if not decided] == []
    assert len({name for name, _ in checks}) == len(checks)


def test_every_requirement_has_a_check_and_every_marked_id_is_a_requirement(checks):
    assert {one for _, decided in checks for one in decided} == set(requirements())


def test_every_requirement_on_a_target_has_a_fault():
    on_targets = {
        one.id for one in requirements().values() if one.profile == "contract" and not one.needs_producer
    }
    broken = {fault.breaks for fault in faults().values()}
    assert on_targets - broken == set()
    assert broken <= set(requirements())


def test_a_seed_gives_the_same_scenarios_whatever_else_is_loaded(tmp_path):
    (tmp_path / "constants.py").write_text(f"NUMBERS = {list(range(-300, 300))}")
    script = (
        "from chatgate.suite.generated import generated_cases as g; print(ascii([s for s, _ in g({}, 20)]))"
    )
    plain, loaded, other_seed = (
        subprocess.run([sys.executable, "-c", code], cwd=tmp_path, capture_output=True, check=True).stdout
        for code in (script.format(0), "import constants; " + script.format(0), script.format(1))
    )
    assert plain == loaded != other_seed
