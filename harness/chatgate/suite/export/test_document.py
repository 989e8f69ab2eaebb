"""What holds for every document, and what must survive in it."""

from itertools import pairwise

import pytest

from chatgate.contract.errors import BlockedError
from chatgate.contract.jsonio import Json
from chatgate.probes import document, schema
from chatgate.probes.finding import Finding
from chatgate.probes.tree import objects, place, strings, walk
from chatgate.suite.export.lab import Lab, holds
from chatgate.suite.export.samples import chat, hostile, model, private, safe, streams
from chatgate.suite.export.samples.plant import Plant, Sample, name_of
from chatgate.suite.judge import Judge, decides

RECORDS = [
    *(chat.plain, safe.showcase, safe.ordinary, safe.rasters, safe.metadata, safe.not_drawable),
    *(private.raw_fields, private.native_ids, private.secrets, private.home_paths, private.system_records),
    *(private.private_metadata, hostile.forbidden_pictures, hostile.links, hostile.markup),
]
MODELS = [
    *(model.every_kind, model.every_raw_field, model.markup_in_every_field, model.unfinished),
    *(model.debug_blocks, *model.PRIVATE_FIELDS),
]


@decides("EXP-SCHEMA")
@pytest.mark.parametrize("sample", RECORDS, ids=name_of)
def test_schema(judge: Judge, lab: Lab, sample: Sample) -> None:
    outcome = lab.export(sample)
    holds(judge, schema.judge(outcome.any_document), of=sample)


@decides("EXP-SCHEMA-BLOCKS")
@pytest.mark.parametrize("sample", MODELS, ids=name_of)
def test_schema_of_every_kind(judge: Judge, lab: Lab, sample: Sample) -> None:
    exported = lab.export(sample).document
    holds(judge, schema.judge(exported) + document.bad_references(exported), of=sample)


@decides("EXP-REFERENCES")
@pytest.mark.parametrize("sample", [safe.showcase, safe.ordinary, private.native_ids], ids=name_of)
def test_ids_are_unique(judge: Judge, lab: Lab, sample: Sample) -> None:
    outcome = lab.export(sample)
    holds(judge, outcome.lost() + document.bad_references(outcome.document), of=sample)


def _links(blocks: list[Json]) -> list[tuple[str, str]]:
    """Each reference, as the place that it is in and the place where its id is first given."""
    given: dict[tuple[str, str], str] = {}
    found = []
    for keys, value in strings(blocks):
        field = next(key for key in reversed(keys) if isinstance(key, str))
        if field in ("id", "blockedBy", "parentBlockId"):
            family = place(keys[:2]) if "entries" in keys else "block"
        elif field in ("toolCallId", "parentToolCallId"):
            family = "call"
        else:
            continue
        where = place(("blocks", *keys))
        if field == "id" or (field == "toolCallId" and blocks[int(keys[0])].get("kind") == "tool"):
            given.setdefault((family, value), where)
        else:
            found.append((where, family, value))
    return [(where, given.get((family, value), "nothing")) for where, family, value in found]


@decides("EXP-REFERENCES-REWRITTEN")
def test_references_keep_their_targets(judge: Judge, lab: Lab) -> None:
    outcome = lab.export(model.every_kind)
    actual = dict(_links(outcome.blocks))
    wrong = [
        Finding(where, f"must refer to {target}, and refers to {actual.get(where, 'nothing')}")
        for where, target in _links(outcome.request["blocks"])
        if actual.get(where) != target
    ]
    holds(judge, wrong, of=outcome)


@decides("EXP-BAD-REFERENCES")
@pytest.mark.parametrize("sample", model.TANGLED, ids=name_of)
def test_bad_references_fail_or_degrade(judge: Judge, lab: Lab, sample: Sample) -> None:
    outcome = lab.export_once(sample)
    holds(judge, outcome.leaks(), of=sample)
    if outcome.refusal is None:
        exported = outcome.document
        holds(
            judge,
            document.bad_references(exported) + schema.judge(exported) + lab.unexplained(outcome),
            of=sample,
        )


@decides("EXP-DETERMINISTIC")
def test_blocks_depend_on_the_chat_alone(judge: Judge, lab: Lab) -> None:
    def later(plant: Plant) -> Json:
        request = safe.showcase.build(plant)
        for record in request["messages"]:
            record["timestamp"] = "2031-05-06T07:08:09.000Z"
        request["metadata"]["exportedAt"] = "2032-05-06T07:08:09.000Z"
        return request

    first = lab.export(safe.showcase)
    for build, change in ((safe.showcase.build, "again"), (later, "with other times")):
        second = lab.export_once(Sample("showcase", build, html=False))
        problem = f"the same chat, exported {change}, gives other blocks"
        judge.equal("EXP-DETERMINISTIC", first.blocks, second.blocks, problem)


@decides("EXP-CONTENT")
def test_safe_content_survives_in_order(judge: Judge, lab: Lab) -> None:
    outcome = lab.export(safe.showcase)
    holds(judge, outcome.lost(), of=outcome)
    texts = ["\n".join(text for _, text in strings(block)) for block in outcome.blocks]
    homes = {
        name: next(index for index, text in enumerate(texts) if marker in text)
        for name, marker in outcome.plant.markers.items()
        if marker in outcome.text
    }
    twice = [
        name
        for name in ("the first prompt", "a thought", "a heading")
        if outcome.text.count(outcome.plant.markers[name]) > 1
    ]
    holds(judge, [Finding(name, "is in the document twice") for name in twice], of=outcome)
    moved = [Finding(b, f"comes before {a}") for a, b in pairwise(homes) if homes[b] < homes[a]]
    holds(judge, moved, of=outcome)
    kinds = {
        "the first prompt": "user",
        "a thought": "thought",
        "a command": "tool",
        "a heading": "assistant",
    }
    blocks = {name: outcome.blocks[index] for name, index in homes.items()}
    wrong = [name for name, kind in kinds.items() if name in blocks and blocks[name].get("kind") != kind]
    holds(judge, [Finding(name, f"is not in a block of kind {kinds[name]}") for name in wrong], of=outcome)
    if blocks.get("the error of a failed tool", {}).get("status", "failed") != "failed":
        holds(judge, [Finding("a failed tool", "is not marked as failed")], of=outcome)


@decides("EXP-CONTENT-BLOCKS")
@pytest.mark.parametrize("sample", [model.every_kind, model.every_preview_of_a_permission], ids=name_of)
def test_every_allowed_field_survives(judge: Judge, lab: Lab, sample: Sample) -> None:
    outcome = lab.export(sample)
    holds(judge, outcome.lost(), of=outcome)
    free = {
        *model.ID_FIELDS,
        "clientReceivedAt",
        "createdAt",
        "updatedAt",
        "collapsed",
        "images",
        "thumbnailUrl",
    }
    actual = {keys: "cancelled" if value == "canceled" else value for keys, value in walk(outcome.blocks)}
    changed = [
        Finding(place(("blocks", *keys)), "was dropped or changed")
        for keys, value in walk(outcome.request["blocks"])
        if not isinstance(value, dict | list) and free.isdisjoint(keys) and actual.get(keys) != value
    ]
    # An id is rewritten, but without one the revisions of a plan fall apart.
    changed += [
        Finding(place(("blocks", *keys)), "was dropped")
        for keys, _ in strings(outcome.request["blocks"])
        if keys[-1] == "planId" and not actual.get(keys)
    ]
    holds(judge, changed, of=outcome)


@decides("EXP-CONTENT-BLOCKS")
def test_unfinished_work_is_frozen(judge: Judge, lab: Lab) -> None:
    outcome = lab.export(model.unfinished)
    done = [block for block in outcome.blocks if block.get("status") == "completed"]
    holds(
        judge,
        outcome.lost() + [Finding("an unfinished call", "is exported as completed") for _ in done],
        of=outcome,
    )


@decides("EXP-TEXT-UNCHANGED")
def test_ordinary_text_is_unchanged(judge: Judge, lab: Lab) -> None:
    outcome = lab.export(safe.ordinary)
    changed = [
        Finding(f"{name} in {where}", "was changed")
        for name, where in safe.ordinary_places()
        if safe.ordinary_text(outcome.plant, name, where) not in outcome.text
    ]
    holds(judge, changed, of=outcome)


@decides("EXP-TEXT-UNCHANGED")
def test_punctuation_outlives_a_cleaned_url(judge: Judge, lab: Lab) -> None:
    outcome = lab.export(hostile.punctuation)
    cut = [
        Finding(f"the punctuation after the URL of {name}", "is gone")
        for number, ending in enumerate(hostile.PUNCTUATED.values())
        for name in (f"reply {number}", f"command {number}")
        if f"{ending} {outcome.plant.markers[name]}" not in outcome.text
    ]
    holds(judge, cut, of=outcome)


@decides("EXP-METADATA-KEPT")
def test_metadata_of_the_records_survives(judge: Judge, lab: Lab) -> None:
    metadata = lab.export(safe.metadata).metadata
    actual = {name: metadata.get(name) for name in safe.FROM_RECORDS}
    judge.equal("EXP-METADATA-KEPT", safe.FROM_RECORDS, actual, "safe metadata was dropped or changed")


@decides("EXP-METADATA-FIELDS")
def test_metadata_of_the_host_survives(judge: Judge, lab: Lab) -> None:
    def comparable(metadata: Json) -> Json:
        """A time may be written with or without its milliseconds."""
        return {
            name: str(metadata.get(name))[:19] if name.endswith("At") else metadata.get(name)
            for name in safe.FROM_THE_HOST
        }

    if not lab.target.handshake.get("takesMetadata", True):
        raise BlockedError("the target's export takes no metadata from a host")
    actual = comparable(lab.export(safe.metadata).metadata)
    judge.equal(
        "EXP-METADATA-FIELDS", comparable(safe.FROM_THE_HOST), actual, "safe metadata was dropped or changed"
    )


@decides("EXP-METADATA-VALID")
def test_invalid_metadata_does_not_leave(judge: Judge, lab: Lab) -> None:
    outcome = lab.export(private.invalid_metadata)
    holds(judge, outcome.leaks(), of=outcome)
    if outcome.refusal is None:
        raw = [
            place(("metadata", *keys)) for keys, text in strings(outcome.metadata) if not text.isprintable()
        ]
        holds(
            judge,
            schema.judge(outcome.document) + [Finding(at, "holds a control character") for at in raw],
            of=outcome,
        )


@decides("EXP-SOURCES")
@pytest.mark.parametrize("sample", [streams.acp, streams.daemon], ids=name_of)
def test_live_streams_export(judge: Judge, lab: Lab, sample: Sample) -> None:
    outcome = lab.export(sample)
    exported = outcome.document
    holds(judge, outcome.unclean() + schema.judge(exported) + document.bad_references(exported), of=sample)
    if sample is streams.daemon:
        answers = [
            block.get("resolved")
            for block in objects(exported.get("blocks"))
            if block.get("kind") == "permission"
        ]
        judge.equal("EXP-SOURCES", ["approved"], answers, "the permission history is not what happened")
