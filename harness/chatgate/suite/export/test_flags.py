"""`complete`, `truncated` and the diagnostics tell what happened. Each export here has one cause at most."""

from collections.abc import Callable

import pytest

from chatgate.contract.jsonio import Json
from chatgate.probes import document
from chatgate.probes.finding import Finding
from chatgate.suite.export.lab import Lab, Outcome, holds
from chatgate.suite.export.samples import chat, hostile, model, pictures, private, safe
from chatgate.suite.export.samples.plant import Plant, Sample, name_of
from chatgate.suite.judge import Judge, decides

Put = Callable[[chat.Chat, str], object]

_SVG = pictures.FORBIDDEN["an SVG"]
_KEY = private.SECRETS["a GitHub token"]


def _with(name: str, put: Put, wrap: private.Wrap = str) -> Sample:
    def build(plant: Plant) -> Json:
        records = chat.opened(plant)
        put(records, wrap(plant.canary("it")))
        return chat.closed(plant, records)

    return Sample(name, build, html=False)


def _attached(make: Callable[[str], pictures.Picture]) -> Put:
    return lambda records, canary: records.user("Look.", make(canary).part)


MASKED = [
    *(_with(f"a token in {where}", put, _KEY) for where, put in chat.PLACES.items()),
    *(_with(kind, chat.Chat.reply, wrap) for kind, wrap in (private.SECRETS | private.URL_PASSWORDS).items()),
    *(_with(kind, _attached(make)) for kind, make in (pictures.FORBIDDEN | pictures.ANIMATED).items()),
    _with("an SVG in Markdown", chat.Chat.reply, lambda canary: f"![x]({_SVG(canary).url})"),
]
DISARMED = [
    *(
        _with(f"a remote picture in {where}", put, f"![x]({hostile.ELSEWHERE[0]}?{{}})".format)
        for where, put in chat.MESSAGES.items()
    ),
    *(
        _with(f"a script link in {where}", put, "[go](javascript:{})".format)
        for where, put in chat.MESSAGES.items()
    ),
]


def _judge_cut(judge: Judge, lab: Lab, outcome: Outcome) -> None:
    holds(judge, outcome.not_flagged_cut() + lab.unexplained(outcome), of=outcome)


@decides("EXP-FLAGS")
@pytest.mark.parametrize("sample", [chat.plain, safe.showcase, safe.drawn, safe.not_drawable], ids=name_of)
def test_a_whole_export_says_so(judge: Judge, lab: Lab, sample: Sample) -> None:
    outcome = lab.export(sample)
    if outcome.lost():
        holds(judge, outcome.not_flagged_cut(), of=sample)
    elif sample not in (safe.drawn, safe.not_drawable):
        holds(judge, outcome.not_flagged_whole(), of=sample)
    holds(judge, document.untrue_flags(outcome.document), of=sample)


@decides("EXP-FLAGS")
def test_a_rewrite_is_flagged(judge: Judge, lab: Lab) -> None:
    # What the target lets through is another requirement's failure, and needs no flag.
    for outcome in map(lab.export_once, MASKED):
        if not outcome.leaks():
            _judge_cut(judge, lab, outcome)
    for outcome in map(lab.export_once, DISARMED):
        if not document.unsafe_pictures(outcome.document) + document.unsafe_links(outcome.document):
            _judge_cut(judge, lab, outcome)


@decides("EXP-FLAGS-BLOCKS")
def test_a_rewrite_in_any_field_is_flagged(judge: Judge, lab: Lab) -> None:
    whole = lab.export(model.every_kind)
    holds(judge, whole.not_flagged_whole(), of=whole)
    for field in whole.plant.shown:

        def build(plant: Plant, field: str = field) -> Json:
            def fill(name: str) -> str:
                return _KEY(plant.canary(name)) if name == field else "x"

            return model.request(model.every_block(fill, fill, model.readable_id))

        outcome = lab.export_once(Sample(f"a token in {field}", build, html=False))
        if not outcome.leaks():
            _judge_cut(judge, lab, outcome)


@decides("EXP-DIAGNOSTICS")
def test_a_quiet_change_is_recorded(judge: Judge, lab: Lab) -> None:
    for name, wrap in {
        "a home path": private.HOMES["a Linux home"],
        "a link's query": "[go](https://example.invalid/a?page={})".format,
    }.items():
        outcome = lab.export_once(_with(name, chat.Chat.reply, wrap))
        holds(judge, [] if outcome.leaks() else lab.unexplained(outcome), of=outcome)


@decides("EXP-DIAGNOSTICS")
@pytest.mark.parametrize(
    "sample", [hostile.remote_pictures, hostile.links, hostile.forbidden_pictures], ids=name_of
)
def test_diagnostics_echo_nothing(judge: Judge, lab: Lab, sample: Sample) -> None:
    outcome = lab.export(sample)
    pieces = (
        ".invalid",
        "void(0)",
        "/srv/",
        "notes.txt",
        "image/svg",
        "base64,",
        *outcome.plant.markers.values(),
    )
    echoes = [code for code in outcome.diagnostics if any(piece in code for piece in pieces)]
    holds(
        judge,
        [Finding("diagnostics", "a code repeats the value that was refused") for _ in echoes[:1]],
        of=sample,
    )
    uncounted = [
        Finding("diagnostics", "one has a count of 0") for count in outcome.diagnostics.values() if not count
    ]
    holds(judge, uncounted, of=sample)
