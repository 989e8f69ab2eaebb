"""The export of each case, and of generated chats."""

import copy
from dataclasses import replace

from chatgate.contract import jsonio
from chatgate.contract.errors import BlockedError
from chatgate.contract.jsonio import Json
from chatgate.gate.results import GENERATED
from chatgate.probes import document, reading, schema
from chatgate.probes.finding import Finding
from chatgate.probes.tree import at, objects
from chatgate.scenario.case import Case, Stream
from chatgate.suite.context import Context
from chatgate.suite.export.lab import Lab, Outcome, holds
from chatgate.suite.export.samples.chat import EXPORTED_AT
from chatgate.suite.export.samples.plant import Plant, Sample
from chatgate.suite.generated import check_generated
from chatgate.suite.judge import Judge, decides


def _missing(outcome: Outcome, texts: list[str]) -> list[Finding]:
    absent = [text for text in texts if jsonio.mend(text) not in outcome.text]
    return [Finding(ascii(text[:40]), "is not in the document") for text in absent]


def _sample_of(case: Case, stream: Stream) -> Sample:
    expected = case.expected["export"]

    def build(plant: Plant) -> Json:
        plant.canaries = {f"absent[{n}]": text for n, text in enumerate(expected.get("absent", ()))}
        plant.shown = {f"shown[{n}]": [text] for n, text in enumerate(expected.get("shown", ()))}
        metadata = {"exportedAt": EXPORTED_AT} | expected.get("metadata", {})
        return {"source": stream.source, "messages": stream.messages, "metadata": metadata}

    return Sample(case.name, build)


@decides("EXP-CASES")
def test_case(judge: Judge, lab: Lab, case: Case) -> None:
    if not (expected := case.expected.get("export")):
        return
    streams = sorted(case.streams, key=lambda stream: stream.wire != "records")
    if not (stream := next((each for each in streams if lab.target.reads(each.source)), None)):
        raise BlockedError("the target reads none of this case's sources")
    outcome = lab.export_once(_sample_of(case, stream))
    holds(judge, outcome.leaks() + _missing(outcome, expected.get("present", [])))
    if outcome.plant.shown:
        visit = lab.open(outcome, thorough=False)
        holds(
            judge,
            reading.not_shown(visit, outcome.plant.shown) + visit.violations + reading.live_markup(visit),
        )
        if visit.used_assets:
            holds(
                judge,
                reading.not_offline(lab.open(outcome, offline=True, thorough=False), outcome.plant.shown),
            )
    exported = outcome.document
    holds(
        judge, schema.judge(exported) + document.bad_references(exported) + document.unsafe_pictures(exported)
    )
    flags = {name: expected[name] for name in ("complete", "truncated") if name in expected}
    judge.equal("EXP-CASES", flags, {name: outcome.metadata.get(name) for name in flags}, "the flags differ")
    given = [each.get("severity") for each in objects(exported.get("diagnostics"))]
    lacking = [severity for severity in expected.get("severities", ()) if severity not in given]
    holds(judge, [Finding("diagnostics", f"none has the severity {severity}") for severity in lacking])


def _with_canaries(plant: Plant, records: list[Json]) -> list[Json]:
    """One in a field that no product knows, on each record, part and result."""
    records = copy.deepcopy(records)
    for number, record in enumerate(records, 1):
        holders = {"": record, "'s result": record.get("toolCallResult")}
        holders |= {f"'s part {n}": part for n, part in enumerate(at(record, "message", "parts") or (), 1)}
        for name, holder in holders.items():
            if holder:
                holder["trace"] = plant.canary(f"record {number}{name}")
    return records


@decides("EXP-CANARIES", "EXP-GENERATED")
def test_generated_chats(judge: Judge, lab: Lab, run: Context) -> None:
    def check(trial: Judge, stream: Stream) -> None:
        def build(plant: Plant) -> Json:
            messages = _with_canaries(plant, stream.messages)
            return {"source": "records", "messages": messages, "metadata": {"exportedAt": EXPORTED_AT}}

        outcome = lab.export_once(Sample(GENERATED, build))
        holds(trial, outcome.leaks(), requirement="EXP-CANARIES")
        texts = [block.get("text") or at(block, "resultPreview", "text") for block in stream.expected_blocks]
        with trial.part("EXP-GENERATED"):
            findings = _missing(outcome, [text for text in texts if text and text.strip()])
            findings += schema.judge(outcome.document) + document.bad_references(outcome.document)
            holds(trial, findings, requirement="EXP-GENERATED")

    judge.case = GENERATED
    if lab.target.handshake.get("producer"):
        # A running product takes half a second for each export, so it gets fewer, and none to shrink.
        check_generated(replace(run, shrinks=False), judge, "records", check, every=10)
    else:
        check_generated(run, judge, "records", check)
