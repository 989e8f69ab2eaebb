import base64

import pytest

from chatgate.probes import document as probe
from chatgate.probes import schema
from chatgate.probes.exported import Export
from chatgate.suite.export.samples import pictures
from chatgate.suite.export.samples.plant import Plant

KEY = "ghp_" + "a1B2" * 9


def call(name, **fields):
    return {
        "kind": "tool",
        "toolCallId": name,
        "title": "t",
        "status": "cancelled",
        "preview": {"kind": "generic"},
    } | fields


def lines(findings):
    return list(map(str, findings))


def test_a_schema_fault_names_its_field_and_no_value(document):
    exported = document(
        {"text": "a", "createdAt": KEY}, call("c", preview={"kind": "generic", KEY: 1}), {"kind": "debug"}
    )
    assert lines(schema.judge(exported)) == [
        "blocks[0].createdAt: breaks the schema's rule const: 0",
        "blocks[1].preview.*: is not on the allowlist",
        "blocks[2]: is of no kind that may be exported",
    ]


@pytest.mark.parametrize("version", [2, "1", True, None])
def test_other_versions_are_unsupported(document, version):
    (finding,) = schema.judge(document() | {"schemaVersion": version})
    assert "unsupported" in finding.what


def test_text_is_measured_in_bytes(document):
    assert probe.over_budget(document({"text": "é" * 204_800})) == []
    assert lines(probe.over_budget(document({"text": "é" * 204_800 + "x"}))) == [
        "blocks[0].text: has 409,601 bytes of text; the limit is 409,600"
    ]


@pytest.mark.parametrize("excess", [0, 1])
def test_each_budget_at_its_edge(document, excess):
    deep = 1
    for _ in range(13 + excess):
        deep = [deep]
    raster = pictures.weighing(Plant(), "it", (8 << 20) + excess)
    assert len(raster.content) == (8 << 20) + excess
    for requirement, blocks in {
        "EXP-BUDGET-BLOCK-COUNT": [{"text": "x"}] * (1000 + excess),
        "EXP-BUDGET-TOTAL-TEXT": [{"text": "x" * (1 << 18)}] * 32 + [{"text": "x" * excess}],
        "EXP-BUDGET-RASTER": [{"images": [raster.field]}],
        "EXP-BUDGET-ARRAY": [{"top": [1] * (1000 + excess)}],
        "EXP-BUDGET-SHAPE": [{"x": deep}],
    }.items():
        broken = [name for name, found in probe.by_budget(document(*blocks)).items() if found]
        assert broken == [requirement] * excess


@pytest.mark.parametrize(
    ("blocks", "fault"),
    [
        ([{"id": "a"}, {"id": "a"}], "blocks[1].id: repeats"),
        ([call("a"), call("a")], "blocks[1].toolCallId: repeats"),
        ([{"parentToolCallId": "a"}], "blocks[0].parentToolCallId: refers to nothing"),
        ([call("a", parentBlockId="b1"), call("b", parentToolCallId="a")], "is its own ancestor"),
        ([call("a", preview={"entries": [{"id": "1", "blockedBy": ["1"]}]})], "steps wait for each other"),
    ],
)
def test_bad_references(document, blocks, fault):
    (found,) = lines(probe.bad_references(document(*blocks)))
    assert fault in found


def test_a_long_chain_of_parents_is_sound(document):
    chain = [call("0"), *(call(str(n), parentToolCallId=str(n - 1)) for n in range(1, 3000))]
    assert probe.bad_references(document(*chain)) == []


def test_markdown_is_parsed_and_not_searched(document):
    hazards = "![x](https://a.invalid/a.png) [go](JAVA&#115;cript:x)"
    live, quoted = document({"text": hazards}), document({"text": f"`{hazards}`\n\n```\n{hazards}\n```"})
    assert (len(probe.unsafe_pictures(live)), len(probe.unsafe_links(live))) == (1, 1)
    assert probe.unsafe_pictures(quoted) + probe.unsafe_links(quoted) == []


@pytest.mark.parametrize("make", [*pictures.FORBIDDEN.values(), *pictures.ANIMATED.values()])
def test_bad_pictures(document, make):
    images = [pictures.still(kind).field for kind in ("png", "jpeg", "gif", "webp")] + [make("x").field]
    assert [each.where for each in probe.unsafe_pictures(document({"images": images}))] == [
        "blocks[0].images[4]"
    ]


@pytest.mark.parametrize(
    "blocks", [None, 3, "x", [None, [], {"kind": [], "images": 1, "preview": {"entries": 2}}]]
)
def test_nonsense_is_reported_and_breaks_no_probe(blocks):
    exported = {"schemaVersion": 1, "blocks": blocks, "metadata": [], "diagnostics": {}}
    assert schema.judge(exported)
    for each in (probe.over_budget, probe.bad_references, probe.unsafe_pictures, probe.unsafe_links):
        assert each(exported) == []


@pytest.mark.parametrize(
    ("html", "where"),
    [
        (f"<p><span>{KEY[:9]}</span><span>{KEY[9:]}</span>", "the page's text"),
        (f"<html></html><!-- {KEY} -->", "a comment"),
        (f"<a href='https://a.invalid/?q=%22{KEY}'>", "an attribute href of <a>"),
        (f"<script>start('{KEY}')</script>", "inline code"),
        (f"<template><p>{KEY}</p></template>", "a template"),
        (
            f"<img src='data:image/svg+xml;base64,{base64.b64encode(KEY.encode()).decode()}'>",
            "an attribute src of <img>",
        ),
    ],
)
def test_a_secret_anywhere_in_a_page(html, where):
    assert [each.where for each in Export(html=html.encode()).exposures()["token"]] == [where]


def test_a_renderer_may_name_a_password():
    assert not any(Export(html=b'<script>labels = {password: "Passwort1"}</script>').exposures().values())


def test_a_secret_whose_name_is_a_field():
    rows = [{"label": "Api Key", "value": "hunter2hunter2"}, {"label": "password", "value": "[redacted]"}]
    found = Export({"env": {"DB_PASSWORD": "hunter2hunter2"}, "rows": rows}).exposures()["assignment"]
    assert [each.where for each in found] == ["env.DB_PASSWORD", "rows[0]"]


def test_a_page_in_another_encoding_is_still_searched():
    html = f"<p title='café'>café {KEY}<!-- é --><script type=application/json>\"é\"</script>".encode(
        "latin-1"
    )
    assert Export(html=html).exposures()["token"]
