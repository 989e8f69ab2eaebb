"""The page, in its bytes and in a browser."""

import pytest

from chatgate.probes import content, reading, schema
from chatgate.probes.assets import names_a_moving_version, safe_to_print
from chatgate.probes.browser import Visit
from chatgate.probes.finding import Finding, within
from chatgate.suite.export.lab import Lab, Outcome, holds
from chatgate.suite.export.samples import chat, hostile, large, model, safe
from chatgate.suite.export.samples.plant import Sample, name_of
from chatgate.suite.judge import Judge, decides

# One page is opened for each of these, and every check of a browser's record reads them all.
VISITED = [
    safe.showcase,
    safe.drawn,
    safe.not_drawable,
    hostile.markup,
    hostile.links,
    hostile.remote_pictures,
]
visited = pytest.mark.parametrize("sample", VISITED, ids=name_of)


def _breaches(lab: Lab, outcome: Outcome, visit: Visit) -> list[Finding]:
    return lab.loose_policy(outcome) + visit.unenforced + visit.requests + visit.violations


@decides("EXP-CSP")
@pytest.mark.parametrize("sample", [chat.plain, safe.rasters, *VISITED], ids=name_of)
def test_policy_meets_the_minimum(judge: Judge, lab: Lab, sample: Sample) -> None:
    outcome = lab.export(sample)
    holds(judge, lab.loose_policy(outcome), of=sample)


@decides("EXP-CSP-IN-FORCE")
@visited
def test_policy_is_in_force(judge: Judge, lab: Lab, sample: Sample) -> None:
    holds(judge, lab.visit(sample, blank_will_do=True).unenforced, of=sample)


@decides("EXP-CSP-VIOLATIONS")
@visited
def test_no_violation(judge: Judge, lab: Lab, sample: Sample) -> None:
    holds(judge, lab.visit(sample).violations, of=sample)


@decides("EXP-NETWORK")
@visited
def test_no_unregistered_request(judge: Judge, lab: Lab, sample: Sample) -> None:
    holds(judge, lab.visit(sample, blank_will_do=True).requests, of=sample)


@decides("EXP-OFFLINE")
def test_readable_with_no_network(judge: Judge, lab: Lab) -> None:
    visit, shown = lab.visit(safe.showcase, offline=True), lab.export(safe.showcase).plant.shown
    # What cannot be read with a network either is another requirement's failure.
    unread = reading.absent(shown, lab.visit(safe.showcase).shown["light"])
    due = {name: words for name, words in shown.items() if name not in unread}
    holds(judge, reading.not_offline(visit, {**due, **reading.ends_of(shown)}), of=safe.showcase)


@decides("EXP-RENDERER-PINNED")
def test_renderer_is_one_exact_version(judge: Judge, lab: Lab) -> None:
    outcome = lab.export(chat.plain)
    moving = [asset for asset in lab.assets if names_a_moving_version(asset.url)]
    findings = [Finding(safe_to_print(asset.url), "names a version that moves") for asset in moving]
    holds(
        judge,
        outcome.page.unpinned() + findings + schema.inexact_renderer(outcome.any_document),
        of=outcome,
    )


@decides("EXP-PAGE-DOCUMENT")
@pytest.mark.parametrize("sample", [safe.showcase, safe.ordinary, hostile.markup], ids=name_of)
def test_page_carries_no_other_document(judge: Judge, lab: Lab, sample: Sample) -> None:
    outcome = lab.export(sample)
    holds(judge, outcome.page.broken_data(), of=sample)
    if carried := outcome.page.document:
        own, other = (
            list(content.visible_texts(each.get("blocks"))) for each in (outcome.any_document, carried)
        )
        holds(
            judge,
            [] if own == other else [Finding("the page", "carries other text than the document")],
            of=sample,
        )
        if not schema.judge(outcome.any_document):
            holds(judge, within("the page's document", schema.judge(carried)), of=sample)


@decides("EXP-INERT")
def test_markup_stays_text(judge: Judge, lab: Lab) -> None:
    visit = lab.visit(hostile.markup)
    shown = lab.export(hostile.markup).plant.shown
    holds(judge, reading.live_markup(visit) + reading.not_shown(visit, shown), of=hostile.markup)


@decides("EXP-SHOWN")
def test_everything_is_shown(judge: Judge, lab: Lab) -> None:
    holds(
        judge,
        reading.not_shown(lab.visit(safe.showcase), lab.export(safe.showcase).plant.shown),
        of=safe.showcase,
    )


@decides("EXP-FIND-COPY")
def test_everything_is_found_and_copied(judge: Judge, lab: Lab) -> None:
    visit, shown = lab.visit(safe.showcase), lab.export(safe.showcase).plant.shown
    holds(judge, reading.not_found(visit, shown) + reading.not_copied(visit, shown), of=safe.showcase)


@decides("EXP-PRINT")
def test_everything_is_printed(judge: Judge, lab: Lab) -> None:
    holds(
        judge,
        reading.not_printed(lab.visit(safe.showcase), lab.export(safe.showcase).plant.shown),
        of=safe.showcase,
    )


@decides("EXP-READ-ONLY")
def test_page_offers_no_action(judge: Judge, lab: Lab) -> None:
    holds(judge, reading.host_actions(lab.visit(safe.showcase)), of=safe.showcase)


@decides("EXP-PAGE-BLOCKS")
def test_every_kind_reaches_the_reader(judge: Judge, lab: Lab) -> None:
    plant, visit = lab.export(model.every_kind).plant, lab.visit(model.every_kind)
    holds(
        judge,
        reading.not_read(visit, plant.shown) + reading.not_pictured(visit, plant.pictures),
        of=model.every_kind,
    )
    holds(
        judge,
        _breaches(lab, lab.export(model.every_kind), visit) + reading.host_actions(visit),
        of=model.every_kind,
    )
    options = {name: [marker] for name, marker in plant.markers.items() if name.endswith("option.label")}
    buttons = options.keys() - reading.absent(options, " ".join(visit.elements["controls"]))
    holds(judge, [Finding(name, "is a button") for name in sorted(buttons)], of=model.every_kind)


@decides("EXP-PAGE-BLOCKS")
def test_markup_in_any_field_stays_text(judge: Judge, lab: Lab) -> None:
    outcome = lab.export(model.markup_in_every_field)
    visit = lab.open(outcome, thorough=False)
    holds(judge, reading.live_markup(visit) + reading.not_shown(visit, outcome.plant.shown), of=outcome)


@decides("EXP-PAGE-BLOCKS")
@pytest.mark.parametrize("name", model.CONTRASTS)
def test_outcomes_look_different(judge: Judge, lab: Lab, name: str) -> None:
    """In whatever words or marks. A page that a script draws does not say, and is not judged."""
    first, second = (lab.export_once(sample) for sample in model.CONTRASTS[name])
    if not reading.absent(first.plant.shown, first.page.text):
        same = list(first.page.strings()) == list(second.page.strings())
        holds(judge, [Finding("the page", f"is the same for {name}")] if same else [])


@decides("EXP-RICH")
def test_diagram_and_formula_are_drawn_or_reported(judge: Judge, lab: Lab) -> None:
    outcome, visit = lab.export(safe.drawn), lab.visit(safe.drawn)
    holds(judge, outcome.lost(), of=outcome)
    as_source = [
        *(["a diagram"] if visit.elements["drawings"] <= lab.decorations() else []),
        *(["a formula"] if "\\frac" in visit.shown["light"] and not visit.elements["formulas"] else []),
    ]
    if as_source and lab.unexplained(outcome):
        holds(
            judge,
            [Finding(name, "is not drawn, and no diagnostic says so") for name in as_source],
            of=outcome,
        )
    holds(
        judge,
        reading.not_shown(visit, {name: [outcome.plant.markers[name]] for name in as_source}),
        of=outcome,
    )


@decides("EXP-RICH-FALLBACK")
def test_what_cannot_be_drawn_keeps_its_source(judge: Judge, lab: Lab) -> None:
    visit, shown = lab.visit(safe.not_drawable), lab.export(safe.not_drawable).plant.shown
    holds(judge, reading.not_shown(visit, shown) + reading.not_copied(visit, shown), of=safe.not_drawable)


@decides("EXP-LARGEST")
def test_largest_document(judge: Judge, lab: Lab) -> None:
    outcome = lab.export_once(large.largest)
    holds(judge, outcome.lost(), of=outcome)
    visit = lab.open(outcome)
    holds(
        judge,
        reading.not_read(visit, outcome.plant.shown) + reading.not_pictured(visit, outcome.plant.pictures),
        of=outcome,
    )
    # What the page does wrong at any size is another requirement's failure.
    small = lab.visit(safe.showcase)
    usual = {finding.what for finding in _breaches(lab, lab.export(safe.showcase), small)}
    holds(judge, [each for each in _breaches(lab, outcome, visit) if each.what not in usual], of=outcome)
