"""The verdict and the expectations, from results made by hand."""

import pytest

from chatgate.contract.requirements import Capability, Requirement
from chatgate.gate.expectations import Expectation
from chatgate.gate.report import Subject, build_report
from chatgate.gate.results import Result
from chatgate.gate.verdict import Coverage


def requirement(name, gate, profile="contract"):
    return Requirement(name, "A rule.", "1", gate, profile, "A fix.", Capability("Name", "", "", (), ""))


REQUIREMENTS = [
    requirement("ID-PREPEND", "identity"),
    requirement("EXP-SAFE", "export"),
    requirement("HOST-VSIX", "hosts", "release"),
    requirement("ART-KEPT", "artifacts"),
]


def result(name, status="pass", candidate=None, case="one", **more):
    return Result(name, f"{name}[{case}-{candidate}]", status, case, candidate, **{"judged": 1} | more)


def results(daemon="pass", acp="pass", export="pass"):
    return [
        result("ID-PREPEND", daemon, "directDaemon"),
        result("ID-PREPEND", acp, "acp"),
        result("EXP-SAFE", export),
    ]


def report(found, expectations=None, **coverage):
    coverage = Coverage(**{"contracts": ["transcript"], "profile": "contract"} | coverage)
    return build_report(found, REQUIREMENTS, coverage, Subject("t", "1"), expectations=expectations)


def outcome(*arguments, **coverage):
    made = report(*arguments, **coverage)
    return made.overall, made.selected_vscode_path


@pytest.mark.parametrize(
    ("found", "dropped", "expected"),
    [
        (results(), [], ("pass", "acp")),
        (results(acp="deferred"), ["acp"], ("pass", "direct-daemon")),
        (results(daemon="deferred"), ["directDaemon"], ("pass", "acp")),
        (results(acp="fail"), [], ("fail", None)),
        (results(daemon="fail"), [], ("fail", None)),
        (results(daemon="blocked"), [], ("fail", None)),
        (results(acp="deferred"), [], ("fail", None)),
        (results(export="fail"), [], ("fail", None)),
        (results(daemon="fail", acp="deferred"), ["acp"], ("fail", None)),
        (results(daemon="deferred", acp="deferred"), ["acp", "directDaemon"], ("fail", None)),
    ],
)
def test_path_selection(found, dropped, expected):
    assert outcome(found, dropped_candidates=dict.fromkeys(dropped, "too costly")) == expected


def test_the_report_says_why_the_other_candidate_lost():
    assert (
        "too costly" in report(results(acp="deferred"), dropped_candidates={"acp": "too costly"}).path_reason
    )


def test_the_path_is_provisional_until_the_release_profile_passes():
    assert report(results()).path_is_provisional
    assert outcome(results(), profile="release") == ("fail", None)
    released = report([*results(), result("HOST-VSIX")], profile="release")
    assert (released.selected_vscode_path, released.path_is_provisional) == ("acp", False)


def test_the_other_contract_fails_the_run_and_not_the_path():
    assert outcome([*results(), result("ART-KEPT", "fail")], contracts=["transcript", "artifacts"]) == (
        "fail",
        "acp",
    )
    assert outcome([result("ART-KEPT")], contracts=["artifacts"]) == ("pass", None)


def test_what_nothing_judged_never_passes():
    assert outcome(results()[:2]) == ("fail", None)
    assert outcome([*results()[:2], result("EXP-SAFE", judged=0)]) == ("fail", None)
    assert outcome([], filtered=True) == ("fail", None)


@pytest.mark.parametrize("coverage", [{"filtered": True}, {"gates": ("identity",)}])
def test_part_of_the_gate_is_at_best_partial(coverage):
    assert outcome(results(), **coverage) == ("partial", None)
    assert outcome(results(acp="fail"), **coverage) == ("fail", None)


def known(case="one", name="ID-PREPEND", **more):
    return Expectation(name, case, "acp", "a reason", **more)


def problems(found, *entries, **coverage):
    made = report(found, list(entries), **coverage)
    assert made.exit_status == bool(made.expectations.problems)
    return [problem.partition(":")[0] for problem in made.expectations.problems]


def test_an_expected_failure_exits_0_and_still_fails():
    made = report(results(acp="fail"), [known()])
    assert (made.exit_status, made.overall, made.selected_vscode_path) == (0, "fail", None)


def test_expectations_are_strict():
    failing = results(acp="fail")
    assert problems(results(), known()) == ["stale"]
    assert problems(failing, known(), known("gone")) == ["unmatched"]
    assert problems(failing, known(), known(name="ID-GONE")) == ["unmatched"]
    assert problems(results(acp="fail", daemon="fail"), known()) == ["unexpected"]
    assert problems(results(acp="blocked"), known()) == ["unexpected"]
    assert problems(failing[:2], known()) == ["unexpected", "no requirement passed"]


def test_every_case_means_every_case():
    both = [*results(acp="fail"), result("ID-PREPEND", "fail", "acp", "two")]
    assert problems(both, known("*")) == []
    assert problems([*both, result("ID-PREPEND", "pass", "acp", "three")], known("*")) == ["stale"]


def test_a_crash_is_never_the_expected_failure():
    crashed = [results()[0], result("ID-PREPEND", "fail", "acp", crashed=True), results()[2]]
    assert problems(crashed, known()) == ["unexpected"]
