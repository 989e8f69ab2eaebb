"""Cases, adapters and requirements, as a contributor meets them."""

import json
import re
from pathlib import Path

import pytest

from chatgate.contract.data import SCHEMAS
from chatgate.gate.formats import write_reports

SCENARIO = Path("cases/mine/scenario.yaml")


def edit(path, old, new):
    assert old in path.read_text()
    path.write_text(path.read_text().replace(old, new))


def test_the_round_of_an_edit(chatgate):
    chatgate("case new mine")
    schema = re.search(r"\$schema=(.*)", SCENARIO.read_text())[1]
    assert (SCENARIO.parent / schema).read_bytes() == (SCHEMAS / "scenario.schema.json").read_bytes()

    edit(SCENARIO, "result:", "reslt:")
    line = SCENARIO.read_text().splitlines().index("        reslt: Buy milk") + 1
    said = chatgate("case check mine", status=2)
    assert f"scenario.yaml:{line}: unknown key 'reslt'" in said
    assert "did you mean 'result'?" in said

    edit(SCENARIO, "reslt: Buy milk", "result: Buy oats")
    assert "chatgate case update mine" in chatgate("case check", status=2)
    assert re.search(r'\n  - +"Buy milk"\n  \+ +"Buy oats"\n', chatgate("case update"))
    assert "Nothing to write" in chatgate("case update mine")
    assert "up to date" in chatgate("case check")


def test_what_the_template_suggests_is_a_good_case(chatgate):
    chatgate("case new mine")
    SCENARIO.write_text(
        re.sub(r"# (?= *(permission|status|end|export|present|absent):)", "", SCENARIO.read_text())
    )
    assert "permission" in chatgate("case update mine")
    chatgate("case check mine")


def test_check_shows_where_the_reference_disagrees(chatgate):
    chatgate("case new mine")
    SCENARIO.unlink()
    edit(SCENARIO.with_name("expected-model.json"), "It says: buy milk.", "It says: buy oats.")
    chatgate("case update mine")
    assert 'expected "It says: buy oats."' in chatgate("case check mine", status=1)


@pytest.mark.parametrize("name", ["Mine", "../mine", "mine", "representative", "artifacts", "generated"])
def test_a_new_case_takes_no_others_place(chatgate, name):
    SCENARIO.parent.mkdir(parents=True)
    SCENARIO.write_text("precious")
    chatgate(f"case new {name}", status=2)
    assert (list(Path("cases").iterdir()), SCENARIO.read_text()) == ([SCENARIO.parent], "precious")


def test_a_failure_that_makes_no_case_leaves_nothing(chatgate, report_of, failing):
    failing[1].scenario = "turns: [{promt: a}]"
    write_reports(report_of(failing), Path("reports"))
    assert "SEM-TEXT" in chatgate("case new mine --from-failure ID-PREPEND", status=2)
    assert "promt" in chatgate("case new mine --from-failure SEM-TEXT", status=2)
    assert not [path for path in Path("cases").iterdir() if path.is_dir()]


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"operations": ["projekt"]}, "did you mean 'project'?"),
        ({"source": ["acp"]}, "did you mean 'sources'?"),
        ({"protocol": 2}, "at protocol"),
    ],
)
def test_adapter_check_names_a_slip_in_the_handshake(chatgate, change, cause):
    hello = {"protocol": 1, "name": "x", "version": "1", "contracts": ["transcript"], "consumers": []}
    reply = json.dumps({"id": 1, "result": hello | {"operations": []} | change})
    Path("adapter.py").write_text(f"input(); print({reply!r})")
    assert cause in chatgate("adapter check 'python adapter.py'", status=1)


def test_explain_names_the_cases_that_hold_the_subject(chatgate):
    said = chatgate("explain sem-plan")
    assert "Usual fix" in said
    assert "plan-revised" in said
    assert "text-emoji-split" not in said
    assert "did you mean 'SEM-PLAN'" in chatgate("explain SEM-PLN", status=2)
