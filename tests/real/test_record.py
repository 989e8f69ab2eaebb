import pytest
from click.testing import CliRunner

from chatgate.cli.case import command
from chatgate.contract.errors import InputError
from chatgate.engine.settings import Settings
from chatgate.engine.standalone import run_gate
from chatgate.scenario.folders import load_case

SCENARIO = """
turns:
  - prompt: Look up 11111111-2222-4333-8444-555555555555
    steps:
      - think: [One, " moment"]
      - {tool: read_file, args: {file_path: notes.txt}, result: Milk}
      - {tool: run_shell_command, args: {command: pwd}}
      - say: Found.
"""


@pytest.fixture
def record(tmp_path, mock_agent):
    (tmp_path / "told.yaml").write_text(SCENARIO)

    def run(name, *options):
        given = ["--scenario", tmp_path / "told.yaml", "--cases", tmp_path / "cases", "--agent", mock_agent]
        CliRunner().invoke(command, ["record", name, *map(str, given), *options], catch_exceptions=False)
        return tmp_path / "cases" / name

    return run


def test_two_recordings_are_one_case_that_the_reference_passes(record, tmp_path):
    first, second = (load_case(record(name, "--run-commands")) for name in ("take-one", "take-two"))
    assert first.wires == second.wires
    log = str(first.wires["acp-log"])
    assert "/home/tester/project" in log
    assert "11111111-2222-4333-8444-555555555555" in log
    report = run_gate(Settings(cases=tmp_path / "cases", only=("take-one",), out=tmp_path / "out"))
    assert (report.overall, report.blockers) == ("partial", [])


def test_commands_run_only_when_asked_for(record, tmp_path):
    with pytest.raises(InputError, match="--run-commands"):
        record("take-one")
    assert not (tmp_path / "cases").exists()


def test_no_case_is_overwritten(record, tmp_path):
    (tmp_path / "cases" / "take-one").mkdir(parents=True)
    with pytest.raises(InputError, match="exists already"):
        record("take-one", "--run-commands")
