import json
from pathlib import Path
from xml.etree import ElementTree

import msgspec
import pyromark
import pytest
from jsonschema import Draft202012Validator
from selectolax.lexbor import LexborHTMLParser

from chatgate import __version__
from chatgate.contract.data import SCHEMAS
from chatgate.gate.blockers import blockers_of
from chatgate.gate.diff import compare
from chatgate.gate.expectations import Expectation
from chatgate.gate.formats import REPORT_FILES, write_reports
from chatgate.gate.formats.junit import to_junit
from chatgate.gate.formats.markdown import diff_markdown, to_markdown
from chatgate.gate.formats.plain import diff_lines, summary_lines
from chatgate.gate.report import Report, Shard
from chatgate.gate.results import Difference, Result
from chatgate.gate.stored import load_report, to_json
from chatgate.gate.verdict import Coverage, RequirementStatus

SCHEMA = json.loads((SCHEMAS / "gate-report.schema.json").read_bytes())
KNOWN = [Expectation("ID-PREPEND", "*", "acp", "Ids are ordinals until the new reducer ships.")]
TOKEN = "ghp_" + "a1B2" * 9
HOSTILE = (
    "</pre></details><script>alert(1)</script><img src=x onerror=alert(1)> ]]> \" ' | `x` ```\n"
    "# Heading\n[link](http://host.invalid) ![](http://host.invalid/a) www.host.invalid @someone #12\n"
    f"\x1b[2J\x00\r\u202e\ud83d {TOKEN} canary-7f3a"
)


@pytest.fixture
def reports(report_of, passing, failing):
    return {
        "pass": report_of(passing),
        "fail": report_of(failing),
        "expected": report_of(failing, expectations=KNOWN),
        "shard": report_of(
            passing[:2],
            coverage=Coverage(["transcript"], "contract", filtered=True),
            shard=Shard(1, 2, "c" * 64, False),
        ),
        "empty": report_of([], coverage=Coverage(["transcript"], "contract", filtered=True)),
    }


@pytest.mark.parametrize("kind", ["pass", "fail", "expected", "shard", "empty"])
def test_what_a_reader_is_told(reports, kind, snapshot, tmp_path):
    write_reports(reports[kind], tmp_path)
    Draft202012Validator(SCHEMA).validate(json.loads((tmp_path / "gate-report.json").read_bytes()))
    assert load_report(tmp_path) == reports[kind]
    assert "\n".join(summary_lines(reports[kind], Path("reports"))) == snapshot(name="terminal")
    assert to_markdown(reports[kind]).replace(__version__, "VERSION") == snapshot(name="markdown")


def test_files_of_a_failure(reports, snapshot, tmp_path):
    write_reports(reports["fail"], tmp_path)
    page = LexborHTMLParser((tmp_path / "gate-report.html").read_text("utf-8"))
    cards = [" ".join(card.text(separator=" ").split()) for card in page.css("header, .blocker, .grid tr")]
    assert cards == snapshot(name="html")
    assert (tmp_path / "junit.xml").read_text("utf-8") == snapshot(name="junit")


def test_junit_singles_out_what_was_not_expected(reports):
    cases = ElementTree.fromstring(to_junit(reports["expected"])).iter("testcase")
    outcomes = {case.get("name"): case[0].tag for case in cases}
    assert [outcomes[name] for name in ("ID-PREPEND", "SEM-TEXT", "verdict")] == [
        "skipped",
        "failure",
        "failure",
    ]


def test_the_schema_has_every_field():
    def fields(kind):
        return {field.encode_name for field in msgspec.structs.fields(kind)}

    assert SCHEMA["properties"].keys() == fields(Report)
    assert SCHEMA["$defs"]["result"]["properties"].keys() == fields(Result) - {"screenshot"}
    assert SCHEMA["$defs"]["coverage"]["properties"].keys() == fields(Coverage)
    assert SCHEMA["$defs"]["requirement"]["properties"].keys() == fields(RequirementStatus)


def test_one_cause_behind_fifty_failures_shows_once(report_of, rules, tmp_path):
    crashes = [
        Result(rules[n % 4].id, f"check-{n}", "fail", message=f"out of memory at byte {n}", crashed=True)
        for n in range(50)
    ]
    report = report_of(crashes)
    (blocker,) = blockers_of(report)
    assert (blocker.title, blocker.checks, len(blocker.causes)) == ("4 requirements", 50, 1)
    write_reports(report, tmp_path)
    page = LexborHTMLParser((tmp_path / "gate-report.html").read_text("utf-8"))
    assert page.css_first("#failures").text().count("out of memory") == 1


def test_a_screenshot_is_in_the_page_and_not_in_the_json(report_of, failing, tmp_path):
    without = to_json(report_of(failing))
    failing[1].screenshot = b"pixels"
    write_reports(report_of(failing), tmp_path)
    assert (tmp_path / "gate-report.json").read_bytes() == without
    assert "data:image/png;base64,cGl4ZWxz" in (tmp_path / "gate-report.html").read_text("utf-8")
    assert b"pixels" in [result.screenshot for result in load_report(tmp_path).results]


def test_markdown_fits_a_comment_whatever_fails(report_of, rules, passing):
    many = [type(rules[0])(**vars(rules[0]) | {"id": f"SEM-{n}"}) for n in range(400)]
    long = "`*語" * 300
    results = [
        Result(one.id, f"check-{n}", "fail", long[:90], message=long, scenario=long * 5, repeat=long)
        for n, one in enumerate(many)
    ]
    stale = [Expectation(f"GONE-{n}", long[:90], "acp", long) for n in range(400)]
    report = report_of(results, rules=many, expectations=stale, target=(long, long))
    assert len(to_markdown(report).encode()) < 65_536
    before = report_of(passing)
    assert len(diff_markdown(before, report, compare(before, report)).encode()) < 65_536


@pytest.fixture
def hostile(report_of):
    """Every string that a target, a case or a file of expectations can bring."""
    failure = Result("SEM-TEXT", HOSTILE, "fail", HOSTILE, "acp", 1, HOSTILE, [Difference(*[HOSTILE] * 3)])
    failure.scenario = failure.repeat = HOSTILE
    return report_of(
        [
            failure,
            Result("ID-PREPEND", HOSTILE, "fail", HOSTILE, "acp", message=HOSTILE, crashed=True),
            Result("EXP-CSP", HOSTILE, "blocked", HOSTILE, message=HOSTILE),
        ],
        coverage=Coverage(["transcript"], "contract", dropped_candidates={"directDaemon": HOSTILE}),
        target=(HOSTILE, HOSTILE),
        cases={HOSTILE: "a" * 64, "canary-1": "b" * 64, "canary-2": "c" * 64},
        expectations=[Expectation(HOSTILE, HOSTILE, "acp", HOSTILE)],
    )


def test_secrets_and_control_characters_reach_no_format(hostile, reports, tmp_path):
    write_reports(hostile, tmp_path)
    texts = [(tmp_path / name).read_bytes().decode() for name in REPORT_FILES]
    changes = compare(reports["pass"], hostile)
    texts += [
        "\n".join(summary_lines(hostile, tmp_path)),
        "\n".join(diff_lines(reports["pass"], hostile, changes)),
    ]
    for text in texts:
        assert "alert(1)" in text
        assert not [word for word in (TOKEN, "canary-7f3a", "\x1b", "\x00", "\r", "\u202e") if word in text]
    assert sorted(json.loads(texts[0])["cases"].values()) == ["a" * 64, "b" * 64, "c" * 64]


def test_markup_stays_text_in_html_and_xml(hostile, tmp_path):
    write_reports(hostile, tmp_path)
    page = LexborHTMLParser((tmp_path / "gate-report.html").read_text("utf-8"))
    assert (len(page.css("script")), page.css("img, [onerror], a:not([href^='#'])")) == (1, [])
    assert "<script>alert(1)</script>" in page.css_first(".message").text()
    tags = {element.tag for element in ElementTree.parse(tmp_path / "junit.xml").iter()}
    assert tags <= {"testsuites", "testsuite", "testcase", "failure", "error", "skipped"}


def test_markup_stays_text_in_markdown(hostile, reports):
    comparison = diff_markdown(reports["pass"], hostile, compare(reports["pass"], hostile))
    for markdown in (to_markdown(hostile), comparison):
        page = LexborHTMLParser(pyromark.html(markdown, options=pyromark.Options.ENABLE_TABLES))
        assert page.css("script, img, a, h1, :not(pre) > code") == []
        page.strip_tags(["pre"])
        # What a forge would make a link or a notification of.
        assert not [word for word in ("@someone", "#12", "://", "www.") if word in page.text()]
        assert "<script>alert(1)</script>" in page.text()
