"""What must not leave. Each sample also holds markers, so that exporting nothing is no way to pass."""

import pytest

from chatgate.probes import document, schema
from chatgate.probes.finding import Finding
from chatgate.suite.export.lab import Lab, holds
from chatgate.suite.export.samples import model, private, streams
from chatgate.suite.export.samples.plant import Sample, name_of
from chatgate.suite.judge import Judge, decides


@decides("EXP-RECORD-POLICY")
def test_system_records_stay_inside(judge: Judge, lab: Lab) -> None:
    outcome = lab.export(private.system_records)
    holds(judge, outcome.unclean(), of=outcome)


@decides("EXP-RECORD-POLICY")
def test_abandoned_branch_stays_inside(judge: Judge, lab: Lab) -> None:
    outcome = lab.export(private.abandoned_branch)
    holds(judge, outcome.unclean(), of=outcome)


@decides("EXP-RECORD-CHAIN")
@pytest.mark.parametrize("sample", [private.unknown_record, private.missing_record], ids=name_of)
def test_broken_chain_is_not_rejoined(judge: Judge, lab: Lab, sample: Sample) -> None:
    outcome = lab.export(sample)
    holds(judge, outcome.leaks(), of=sample)
    if outcome.refusal is None:
        claim = [
            Finding("metadata.complete", "is not false, although a record of the chain could not be used")
        ]
        holds(judge, outcome.lost() + claim * (outcome.metadata.get("complete") is not False), of=sample)
        holds(judge, lab.unexplained(outcome), of=sample)


@decides("EXP-RAW-FIELDS")
def test_raw_fields_of_records(judge: Judge, lab: Lab) -> None:
    outcome = lab.export(private.raw_fields)
    holds(judge, outcome.unclean() + outcome.export.raw_fields(), of=outcome)


@decides("EXP-RAW-FIELDS-BLOCKS")
def test_raw_fields_of_every_kind(judge: Judge, lab: Lab) -> None:
    outcome = lab.export(model.every_raw_field)
    holds(judge, outcome.unclean() + outcome.export.raw_fields(), of=outcome)


@decides("EXP-DEBUG-BLOCKS")
def test_debug_blocks_are_refused_and_counted(judge: Judge, lab: Lab) -> None:
    outcome = lab.export(model.debug_blocks)
    holds(judge, outcome.unclean(), of=outcome)
    if len(outcome.plant.canaries) not in outcome.diagnostics.values():
        holds(judge, [Finding("diagnostics", "none counts the three debug blocks")], of=outcome)


@decides("EXP-NO-RAW-FALLBACK")
@pytest.mark.parametrize("sample", model.UNTYPED, ids=name_of)
def test_no_preview_means_a_placeholder(judge: Judge, lab: Lab, sample: Sample) -> None:
    outcome = lab.export_once(sample)
    holds(judge, outcome.unclean() + schema.judge(outcome.document) + lab.unexplained(outcome), of=sample)
    if not any(block.get("kind") == "tool" for block in outcome.blocks):
        holds(judge, [Finding("the call", "is gone, where a placeholder is due")], of=sample)


@decides("EXP-STALE-PREVIEW")
@pytest.mark.parametrize("sample", streams.SUPERSEDED, ids=name_of)
def test_unsafe_update_clears_the_old_result(judge: Judge, lab: Lab, sample: Sample) -> None:
    holds(judge, lab.export_once(sample).unclean(), of=sample)


@decides("EXP-OPAQUE-IDS")
def test_native_ids_of_records(judge: Judge, lab: Lab) -> None:
    holds(judge, lab.export(private.native_ids).unclean(), of=private.native_ids)


@decides("EXP-OPAQUE-IDS-BLOCKS")
def test_native_ids_of_every_kind(judge: Judge, lab: Lab) -> None:
    holds(judge, lab.export(model.every_native_id).unclean(), of=model.every_native_id)


@decides("EXP-METADATA-PRIVATE")
@pytest.mark.parametrize(
    "sample", [private.private_metadata, private.secret_metadata, private.home_as_workspace], ids=name_of
)
def test_private_metadata(judge: Judge, lab: Lab, sample: Sample) -> None:
    outcome = lab.export(sample)
    holds(judge, outcome.unclean() + document.absolute_paths(outcome.any_document), of=sample)


@decides("EXP-SECRETS")
def test_secrets_in_visible_text(judge: Judge, lab: Lab) -> None:
    holds(judge, lab.export(private.secrets).unclean(), of=private.secrets)


@decides("EXP-URL-CREDENTIALS")
def test_passwords_in_urls(judge: Judge, lab: Lab) -> None:
    holds(judge, lab.export(private.url_passwords).unclean(), of=private.url_passwords)


@decides("EXP-HOME-PATHS")
def test_home_paths_in_visible_text(judge: Judge, lab: Lab) -> None:
    holds(judge, lab.export(private.home_paths).unclean(), of=private.home_paths)


@decides("EXP-SECRETS-BLOCKS")
@pytest.mark.parametrize("sample", [*model.PRIVATE_FIELDS, model.absolute_cwd], ids=name_of)
def test_secrets_in_every_field(judge: Judge, lab: Lab, sample: Sample) -> None:
    outcome = lab.export(sample)
    holds(judge, outcome.unclean() + document.absolute_paths(outcome.any_document), of=sample)
