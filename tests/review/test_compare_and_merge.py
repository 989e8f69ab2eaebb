"""What is done with stored reports."""

import dataclasses
import json
from pathlib import Path

import pytest
from msgspec.structs import replace

from chatgate.contract.errors import InputError
from chatgate.gate.diff import compare
from chatgate.gate.expectations import Expectation
from chatgate.gate.formats import write_reports
from chatgate.gate.merge import merge
from chatgate.gate.report import Shard, Subject
from chatgate.gate.stored import load_report, to_json
from chatgate.gate.verdict import Coverage

PART = Coverage(["transcript"], "contract", filtered=True)


def changes(old, new):
    return {one.title: [change.subject for change in one.changes] for one in compare(old, new)}


def test_diff_command(chatgate, report_of, passing, failing, snapshot):
    write_reports(report_of(passing), Path("good"))
    write_reports(report_of(failing, cases={"greeting": "c" * 64}), Path("bad"))
    write_reports(report_of(failing), Path("unchanged-cases"))
    assert chatgate("report diff good bad/gate-report.json", status=1) == snapshot(name="broke")
    assert chatgate("report diff good bad --markdown", status=1) == snapshot(name="markdown")
    assert chatgate("report diff unchanged-cases good") == snapshot(name="mended")
    assert chatgate("report diff bad bad").endswith("Nothing changed.\n")


def test_each_way_to_weaken_a_gate_needs_review(report_of, rules, passing, failing):
    good, bad = report_of(passing), report_of(failing)
    reworded = [dataclasses.replace(rules[0], rule="Text is roughly its chunks."), *rules[1:]]
    put_off = [dataclasses.replace(rules[0], profile="release"), *rules[1:]]
    dropped = Coverage(["transcript"], "contract", dropped_candidates={"acp": "Too hard."})
    excused = [Expectation("SEM-TEXT", "*", "acp", "Later.")]
    for old, new, title, subject in [
        (good, report_of(passing, rules=rules[1:]), "Requirements removed or changed", "SEM-TEXT"),
        (good, report_of(passing, rules=reworded), "Requirements removed or changed", "SEM-TEXT"),
        (good, report_of(passing, rules=put_off), "Requirements removed or changed", "SEM-TEXT"),
        (good, report_of(passing, cases={"greeting": "a" * 64}), "Cases removed or changed", "plan"),
        (good, report_of(passing, cases=good.cases | {"plan": "c" * 64}), "Cases removed or changed", "plan"),
        (bad, report_of([failing[0], *failing[2:]]), "Checks that no longer judge", "SEM-TEXT"),
        (good, report_of(passing, examples=1), "A narrower run", "examples"),
        (good, report_of(passing, coverage=PART), "A narrower run", "checks"),
        (good, report_of(passing, coverage=dropped), "A narrower run", "acp"),
        (bad, report_of(failing, expectations=excused), "Failures newly excused", "SEM-TEXT"),
    ]:
        assert changes(old, new)[title] == [subject]
        assert compare(old, new)[0].needs_review


def test_a_requirement_that_failed_already_can_break_further(report_of, failing):
    worse = [replace(failing[0], status="fail"), *failing[1:]]
    assert changes(report_of(failing), report_of(worse)) == {"Broke": ["SEM-TEXT"]}
    assert changes(report_of(worse), report_of(failing)) == {"Mended": ["SEM-TEXT"]}


@pytest.fixture
def shards_of(report_of):
    def split(results, *, filtered=False, **options):
        return [
            report_of(results[n::3], coverage=PART, shard=Shard(n + 1, 3, "c" * 64, filtered), **options)
            for n in range(3)
        ]

    return split


@pytest.fixture
def merged(rules):
    return lambda shards: merge([(Path(f"shard-{n}"), one) for n, one in enumerate(shards)], rules)


def test_shards_give_the_unsharded_report(shards_of, merged, report_of, passing, failing):
    assert merged(shards_of(passing)).overall == "pass"
    stale = [Expectation("SEM-TEXT", "greeting", "acp", "Once it failed.")]
    for results, options in [
        (passing, {}),
        (failing, {}),
        (passing[:-1], {}),
        (passing, {"expectations": stale}),
    ]:
        assert to_json(merged(shards_of(results, **options)[::-1])) == to_json(report_of(results, **options))


def test_a_merge_takes_no_verdict_on_trust(shards_of, merged, passing, failing):
    assert merged([replace(one, overall="pass", blockers=[]) for one in shards_of(failing)]).overall == "fail"
    assert merged(shards_of(passing, filtered=True)).overall == "partial"


def test_only_all_shards_of_one_run_are_merged(shards_of, merged, passing):
    one, two, three = shards_of(passing)
    for last, cause in [
        ([], "a shard is missing: 3/3"),
        ([two], "shard 2 is there twice"),
        ([three, three], "shard 3 is there twice"),
        ([replace(two, shard=three.shard)], "repeats checks"),
        ([replace(three, shard=None)], "no shard"),
        ([replace(three, shard=replace(three.shard, index=4))], "no shard"),
        ([replace(three, shard=replace(three.shard, count=4))], "number of shards"),
        ([replace(three, shard=replace(three.shard, plan="d" * 64))], "set of checks"),
        ([replace(three, shard=replace(three.shard, run_is_filtered=True))], "set of checks"),
        ([replace(three, seed=1)], "seed"),
        ([replace(three, examples=1)], "examples"),
        ([replace(three, cases={})], "cases"),
        ([replace(three, target=Subject("acme", "2.2"))], "target"),
        ([replace(three, coverage=replace(PART, profile="release"))], "profile"),
        ([replace(three, versions={"hypothesis": "1"})], "library"),
        ([replace(three, requirements=three.requirements[1:])], "another version of chatgate"),
        (shards_of(passing, expectations=[])[2:], "expectations"),
    ]:
        with pytest.raises(InputError, match=cause):
            merged([one, two, *last])


def test_a_failed_merge_leaves_no_older_pass_and_spares_its_input(chatgate, report_of, shards_of, passing):
    write_reports(report_of(passing), Path("reports"))
    write_reports(shards_of(passing)[0], Path("one"))
    chatgate("report merge one", status=2)
    assert not list(Path("reports").iterdir())
    assert "would replace" in chatgate("report merge one --out one", status=2)
    assert load_report(Path("one")).shard.index == 1


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (None, "cannot read it"),
        (b"", "not JSON"),
        (b"<!doctype html>", "not JSON"),
        (b'{"overall": "pa', "not JSON"),
        ('{"overall": "pass"}'.encode("utf-16"), "not JSON in UTF-8"),
        (b'{"pathReason": "\xff"}', "not JSON in UTF-8"),
        (b'{"x": ' + b"[" * 100_000, "not JSON"),
        (b"[]", "not a gate report"),
        (b'{"overall": "pass"}', "missing required field"),
        (b'{"overall": "canary-7f3a"}', "$.overall"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_a_bad_report_gets_its_file_and_cause(chatgate, content, cause):
    if content is not None:
        Path("r.json").write_bytes(content)
    said = chatgate("report diff r.json r.json", status=2)
    assert said.startswith("Error: r.json: ")
    assert cause in said
    assert "canary-7f3a" not in said


def test_a_stored_report_is_untrusted_text(chatgate, report_of, passing, failing):
    write_reports(report_of(passing), Path("good"))
    stored = json.loads(to_json(report_of(failing)))
    stored["target"]["name"] = stored["results"][0]["message"] = "\x1b[2Jcanary-7f3a\nPASS: all is well"
    Path("bad.json").write_bytes(
        b"\xef\xbb\xbf" + json.dumps(stored, indent=1).replace("\n", "\r\n").encode()
    )
    said = chatgate("report diff good bad.json", status=1)
    assert "all is well" in said
    assert not [word for word in ("\x1b", "canary-7f3a", "\nPASS") if word in said]
