"""Artifact cases as contributors write them."""

import pytest
from click.testing import CliRunner

from chatgate.cli import main
from chatgate.contract.errors import InputError
from chatgate.scenario.artifact_cases import load_artifact_cases

CASE = """\
mine:
  title: A picture stays
  requirement: ART-IMAGE-KEPT
  steps:
    - turn: {name: first, writes: {hero.png: red}}
    - write: {hero.png: blue}
    - expect: {card: first/hero.png, face: red}
"""


def save(folder, text, name="mine.yaml"):
    (folder / "artifacts").mkdir(parents=True, exist_ok=True)
    (folder / "artifacts" / name).write_bytes(text.encode())
    return folder


def test_a_file_from_windows_reads_the_same(tmp_path):
    clean = load_artifact_cases([save(tmp_path, CASE)])
    (tmp_path / "artifacts/mine.yaml").unlink()
    assert (
        load_artifact_cases([save(tmp_path, "\ufeff" + CASE.replace("\n", "\r\n\r\n"), "MINE.YML")]) == clean
    )
    assert [case.name for case in clean] == ["mine"]


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("KEPT", "KEEP", r":3: .*\n.*'ART-IMAGE-KEPT'"),
        ("- write:", "- wirte:", r":6: .*\n.*'write'"),
        ("blue", "Blue", r":6: .*\n.*'blue'"),
        ("{hero.png: blue}", "{../hero.png: blue}", r":6: .*\n.*inside the workspace"),
        ("card: first/", "card: frist/", r":7: .*\n.*'first/hero.png'"),
        (", face: red", "", r":7: .*\n.*say something"),
        ("- write: {hero.png: blue}", "- deleteTurn: first", r":7: no earlier step"),
        ("- expect: {card: first/hero.png, face: red}", "- maintain", "judges nothing"),
        (
            "- expect: {card: first/hero.png, face: red}",
            "- see: {card: first/hero.png, reload: true}",
            "judges nothing",
        ),
    ],
)
def test_a_slip_is_named_by_its_line(tmp_path, old, new, message):
    with pytest.raises(InputError, match=message):
        load_artifact_cases([save(tmp_path, CASE.replace(old, new))])


def test_a_name_is_used_once(tmp_path):
    with pytest.raises(InputError, match="two artifact cases"):
        load_artifact_cases([save(save(tmp_path, CASE), CASE, "other.yaml")])


def test_a_slip_stops_the_run_with_a_message(tmp_path):
    cases = save(tmp_path / "cases", CASE.replace("blue", "bleu"))
    result = CliRunner().invoke(
        main, ["run", "--cases", str(cases), "--out", str(tmp_path / "out"), "-n", "0"]
    )
    assert result.exit_code == 2
    assert result.stderr.startswith("Error: ")
    assert "mine.yaml:6" in result.stderr.splitlines()[0]
