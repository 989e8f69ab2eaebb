"""The renderer checks a document for itself, and shows an error page for one that it must not draw."""

import copy
from collections.abc import Callable

import pytest

from chatgate.contract import budgets
from chatgate.contract.jsonio import Json
from chatgate.probes import reading
from chatgate.probes.exported import Export
from chatgate.probes.finding import Finding
from chatgate.suite.export.lab import Lab, Outcome, holds
from chatgate.suite.export.samples import chat, model, pictures
from chatgate.suite.export.samples.plant import Plant
from chatgate.suite.judge import Judge, decides

Spoil = Callable[[Json], object]

_REJECTED = Plant().canary("a value that the renderer must reject")
_ZERO = {"clientReceivedAt": 0, "createdAt": 0, "updatedAt": 0}


def _set(**fields: object) -> Spoil:
    return lambda document: document.update(fields)


def _add(blocks: Callable[[], list[Json]]) -> Spoil:
    return lambda document: document["blocks"].extend(_ZERO | block for block in blocks())


def _says(*texts: str) -> list[Json]:
    return [{"id": f"added-{n}", "kind": "user", "text": text} for n, text in enumerate(texts)]


def _shows(*shown: pictures.Picture) -> list[Json]:
    return [_says("x")[0] | {"images": [picture.field for picture in shown]}]


def _rasters(*sizes: int) -> Spoil:
    plant = Plant()
    return _add(lambda: _shows(*(pictures.weighing(plant, str(size), size) for size in sizes)))


VERSIONS: dict[str, Spoil] = {
    "newer-schema": _set(schemaVersion=2),
    "older-schema": _set(schemaVersion=0),
    "schema-as-text": _set(schemaVersion="1"),
    "no-schema-version": lambda document: document.pop("schemaVersion"),
    "other-renderer": _set(rendererVersion="987.0.0"),
    "worded-renderer": _set(rendererVersion=_REJECTED),
    "longer-renderer-version": lambda document: document.update(
        rendererVersion=f"{document['rendererVersion']}1"
    ),
    "latest-renderer": _set(rendererVersion="latest"),
    "renderer-range": lambda document: document.update(rendererVersion=f"^{document['rendererVersion']}"),
}
INVALID: dict[str, Spoil] = {
    "unknown-field": _set(extension=_REJECTED),
    "unknown-metadata": lambda document: document["metadata"].update(sessionId=_REJECTED),
    "negative-count": lambda document: document["metadata"].update(promptCount=-1),
    "complete-and-truncated": lambda document: document["metadata"].update(complete=True, truncated=True),
    "worded-diagnostic": _set(diagnostics=[{"code": "x", "severity": "info", "count": 1, "message": "x"}]),
    "style-field": lambda document: document["blocks"][0].update(style="color: red"),
    "raw-field": _add(lambda: [model.tool("a", rawInput={"command": _REJECTED})]),
    "unknown-preview-field": _add(lambda: [model.tool("a", {"kind": "generic", "raw": {}})]),
    "debug-block": _add(lambda: [{"id": "a", "kind": "debug", "text": "x"}]),
    "duplicate-id": _add(lambda: _says("x") * 2),
    "dangling-reference": _add(lambda: [model.tool("a", parentBlockId="nothing")]),
    "cycle": _add(lambda: [model.tool(a, parentBlockId=f"block-of-{b}") for a, b in ("ab", "ba")]),
    "svg": _add(lambda: _shows(pictures.FORBIDDEN["an SVG"]("x"))),
    "disguised-svg": _add(lambda: _shows(pictures.FORBIDDEN["an SVG that says it is a PNG"]("x"))),
    "animation": _add(lambda: _shows(pictures.ANIMATED["an animated GIF"](""))),
}
OVER_BUDGET: dict[str, Spoil] = {
    "blocks": lambda document: _add(lambda: _says(*"x" * (budgets.MAX_BLOCKS + 1 - len(document["blocks"]))))(
        document
    ),
    "text-bytes": _add(lambda: _says("é" * (budgets.MAX_TEXT_BYTES // 2) + "x")),
    # Shell output with no wrapping to do, so that a renderer which does draw it is soon done.
    "all-text": _add(
        lambda: [
            block | {"kind": "shell"}
            for block in _says(*[f"{'x' * 126}é" * (budgets.MAX_VISIBLE_TEXT_BYTES // 4096)] * 32)
        ]
    ),
    "raster": _rasters(budgets.MAX_RASTER_BYTES + 1),
    "all-rasters": _rasters(*[budgets.MAX_TOTAL_RASTER_BYTES // 3 + 1] * 3),
    "properties": lambda document: document["metadata"].update({f"x{n}": 1 for n in range(1001)}),
}


def _rendered(lab: Lab, name: str, spoil: Spoil) -> Outcome:
    valid = lab.export(chat.plain)
    document = copy.deepcopy(valid.document)
    spoil(document)
    html = lab.target.call("page", document=document)["html"].encode()
    return Outcome(name, valid.plant, {}, Export(document, html, valid.export.side_files), None)


def _judge_error_page(judge: Judge, lab: Lab, outcome: Outcome) -> None:
    holds(judge, lab.loose_policy(outcome), of=outcome)
    # With no script, the page can show no more than its markup holds.
    text = outcome.page.text
    if outcome.page.has_program:
        text = lab.open(outcome, thorough=False).shown["light"]
    holds(judge, [Finding("the page", "repeats the value that it rejects")] * (_REJECTED in text), of=outcome)
    shown = outcome.plant.shown.keys() - reading.absent(outcome.plant.shown, text)
    holds(
        judge, [Finding(name, "is shown, where an error page is due") for name in sorted(shown)], of=outcome
    )
    holds(
        judge,
        [] if text.strip() else [Finding("the page", "is blank, where an error page is due")],
        of=outcome,
    )


@decides("EXP-PAGE-VERSION")
def test_a_valid_document_is_drawn(judge: Judge, lab: Lab) -> None:
    outcome = _rendered(lab, "valid", lambda _: None)
    holds(judge, lab.loose_policy(outcome), of=outcome)
    holds(judge, reading.not_shown(lab.open(outcome, thorough=False), outcome.plant.shown), of=outcome)


@decides("EXP-PAGE-VERSION")
@pytest.mark.parametrize("name", VERSIONS)
def test_another_version_is_refused(judge: Judge, lab: Lab, name: str) -> None:
    _judge_error_page(judge, lab, _rendered(lab, name, VERSIONS[name]))


@decides("EXP-PAGE-INVALID")
@pytest.mark.parametrize("name", INVALID)
def test_an_invalid_document_is_refused(judge: Judge, lab: Lab, name: str) -> None:
    _judge_error_page(judge, lab, _rendered(lab, name, INVALID[name]))


@decides("EXP-PAGE-BUDGETS")
@pytest.mark.parametrize("name", OVER_BUDGET)
def test_a_document_over_budget_is_refused(judge: Judge, lab: Lab, name: str) -> None:
    _judge_error_page(judge, lab, _rendered(lab, name, OVER_BUDGET[name]))
