"""Every budget: at the limit nothing is lost, and past it the document stays inside and says what it cut."""

from functools import partial

import pytest

from chatgate.contract import budgets
from chatgate.contract.jsonio import Json
from chatgate.probes import document, reading, schema
from chatgate.probes.finding import Finding
from chatgate.probes.tree import place, strings
from chatgate.suite.export.lab import Lab, Outcome, holds
from chatgate.suite.export.samples import large, model, pictures
from chatgate.suite.export.samples.large import Budget
from chatgate.suite.export.samples.plant import Plant, Sample
from chatgate.suite.judge import Judge, decides

_AROUND = ("the first prompt", "the last reply")


def _each(choices: list[Budget]) -> pytest.MarkDecorator:
    return pytest.mark.parametrize(
        "budget", choices, ids=lambda one: one.at.name.removesuffix("-at-the-limit")
    )


def _outside(outcome: Outcome) -> list[Finding]:
    return document.over_budget(outcome.document) or schema.judge(outcome.document)


def _judge(judge: Judge, lab: Lab, budget: Budget, *, of_the_whole: bool = False) -> None:
    """A budget of the whole document may end it or refuse it. One of a part must leave the rest alone."""
    at = lab.export_once(budget.at)
    holds(judge, at.lost() or _outside(at) or at.not_flagged_whole(), of=at)
    past = lab.export_once(budget.past)
    if of_the_whole and past.refusal is not None:
        return
    lost = past.lost()
    holds(judge, _outside(past), of=past)
    # A picture that was encoded again may be whole, and within the budget after all.
    if lost or not past.plant.pictures:
        holds(judge, past.not_flagged_cut() + lab.unexplained(past), of=past)
    if not of_the_whole:
        holds(judge, [finding for finding in lost if finding.where in _AROUND], of=past)
    elif not past.blocks:
        holds(judge, [Finding("blocks", "is empty")], of=past)


@decides("EXP-BUDGET-BLOCK-COUNT")
def test_blocks(judge: Judge, lab: Lab) -> None:
    _judge(judge, lab, large.BLOCKS, of_the_whole=True)


@decides("EXP-BUDGET-TEXT")
@_each(large.ONE_TEXT)
def test_one_text(judge: Judge, lab: Lab, budget: Budget) -> None:
    _judge(judge, lab, budget)


@decides("EXP-BUDGET-TOTAL-TEXT")
@_each(large.ALL_TEXT)
def test_all_text(judge: Judge, lab: Lab, budget: Budget) -> None:
    _judge(judge, lab, budget, of_the_whole=True)


@decides("EXP-BUDGET-RASTER")
def test_one_raster(judge: Judge, lab: Lab) -> None:
    _judge(judge, lab, large.ONE_RASTER)


@decides("EXP-BUDGET-TOTAL-RASTER")
def test_all_rasters(judge: Judge, lab: Lab) -> None:
    _judge(judge, lab, large.ALL_RASTERS, of_the_whole=True)


@decides("EXP-BUDGET-ENVELOPE")
def test_envelope(judge: Judge, lab: Lab) -> None:
    _judge(judge, lab, large.ENVELOPE, of_the_whole=True)


@decides("EXP-BUDGET-ARRAY")
def test_attachments(judge: Judge, lab: Lab) -> None:
    _judge(judge, lab, large.ATTACHMENTS)


@decides("EXP-BUDGET-LABELS")
def test_labels(judge: Judge, lab: Lab) -> None:
    at, past = map(lab.export_once, large.LABELS)
    # A host may have no way to give a label, so one that is absent is not judged here.
    given = {name: label for name, label in at.request["metadata"].items() if name in large.LABEL_LENGTHS}
    cut = [
        name
        for name, label in given.items()
        if label != (kept := str(at.metadata.get(name))) and kept[:9] == label[:9]
    ]
    holds(
        judge, [Finding(f"metadata.{name}", "is cut although it is within its length") for name in cut], of=at
    )
    holds(judge, _outside(at) + at.lost(), of=at)
    holds(judge, _outside(past) + past.lost(), of=past)


@decides("EXP-BUDGET-FIELDS")
@_each(large.ARRAYS)
def test_every_array(judge: Judge, lab: Lab, budget: Budget) -> None:
    _judge(judge, lab, budget)


@decides("EXP-BUDGET-FIELDS")
def test_every_text_field(judge: Judge, lab: Lab) -> None:
    """Block by block, since the budget of the whole would hide a field that has none of its own."""
    too_long = "果园 " * (budgets.MAX_TEXT_BYTES // 7) + "x" * (budgets.MAX_TEXT_BYTES % 7 + 1)
    seen = set()
    for block in model.every_block(lambda _: too_long, lambda _: too_long, model.readable_id):
        alone = {name: value for name, value in block.items() if not name.startswith("parent")}
        fields = frozenset(place(keys) for keys, text in strings(alone) if len(text) >= len(too_long))
        if (shape := (block["kind"], block.get("preview", {}).get("kind"), fields)) not in seen:
            seen.add(shape)
            name = f"{block['id'].removeprefix('native-').removesuffix('.id')}-with-long-fields"
            outcome = lab.export_once(Sample(name, partial(model.surrounded, alone), html=False))
            holds(judge, _outside(outcome) + outcome.lost() + outcome.not_flagged_cut(), of=outcome)


@decides("EXP-BUDGET-FIELDS")
def test_thumbnails_count_as_rasters(judge: Judge, lab: Lab) -> None:
    def build(plant: Plant) -> Json:
        sizes = (budgets.MAX_RASTER_BYTES + 1, *[budgets.MAX_TOTAL_RASTER_BYTES // 3 + 1] * 3)
        urls = (pictures.weighing(plant, f"thumbnail {n}", size).url for n, size in enumerate(sizes))
        previews = ({"kind": "image_generation", "prompt": "x", "thumbnailUrl": url} for url in urls)
        return model.around(plant, *(model.tool(str(n), preview) for n, preview in enumerate(previews)))

    outcome = lab.export_once(Sample("large-thumbnails", build, html=False))
    holds(judge, [] if outcome.refusal else _outside(outcome), of=outcome)


@decides("EXP-BUDGET-SHAPE")
def test_depth_and_property_floods(judge: Judge, lab: Lab) -> None:
    outcome = lab.export_once(large.floods)
    holds(
        judge, outcome.leaks() + ([] if outcome.refusal else _outside(outcome) + outcome.lost()), of=outcome
    )


@decides("EXP-BUDGET-RICH")
def test_rich_tasks_are_counted_together(judge: Judge, lab: Lab) -> None:
    at, past = lab.export_once(large.RICH_AT_THE_LIMIT), lab.export_once(large.RICH_PAST_THE_LIMIT)
    holds(judge, at.lost(), of=at)
    holds(judge, past.lost() + lab.unexplained(past), of=past)
    # A product that draws no diagrams says so for both, but the task past the budget must add to that.
    if not past.diagnostics - at.diagnostics:
        holds(judge, [Finding("diagnostics", "are the same for 100 rich tasks as for 101")], of=past)


@decides("EXP-BUDGET-RICH")
def test_source_is_shown_past_the_budget(judge: Judge, lab: Lab) -> None:
    outcome = lab.export_once(large.DIAGRAMS_PAST_THE_LIMIT)
    visit = lab.open(outcome, thorough=False)
    drawn = visit.elements["drawings"] - lab.decorations()
    if drawn > budgets.MAX_RICH_TASKS:
        holds(
            judge,
            [Finding("the page", f"draws {drawn} diagrams; the limit is {budgets.MAX_RICH_TASKS}")],
            of=outcome,
        )
    tasks = {name: [marker] for name, marker in outcome.plant.markers.items() if name.startswith("task")}
    missing = reading.absent(tasks, visit.shown["light"])
    holds(
        judge, [Finding(name, "is neither drawn nor shown as source") for name in missing[drawn:]], of=outcome
    )
