"""Size changes nothing and, where a product has a limit, what lies past it is not dropped in silence."""

from collections.abc import Callable

import pytest

from chatgate.contract.budgets import MAX_RASTER_BYTES
from chatgate.contract.jsonio import Json
from chatgate.contract.model import NOTICE_KINDS
from chatgate.gate.results import GENERATED
from chatgate.scenario.case import Wire
from chatgate.suite import outsized
from chatgate.suite.chat import project, stream_of, takes, texts
from chatgate.suite.judge import Judge, decides
from chatgate.suite.truth import ASPECTS, judge_blocks, judge_references
from chatgate.targets.target import Target

EACH_SOURCE = pytest.mark.parametrize("wire", ["daemon", "acp", "records"])
IS_GENERATED = pytest.mark.parametrize("case", [GENERATED])


@decides(*ASPECTS, "SEM-REFERENCES")
@EACH_SOURCE
@pytest.mark.parametrize("turns", [outsized.long_chat, outsized.wide_turn, outsized.deep_turn])
@IS_GENERATED
def test_outsized(
    judge: Judge, target: Target, case: str, turns: Callable[[], list[Json]], wire: Wire
) -> None:
    takes(judge, target, wire)
    stream = stream_of(wire, *turns())
    model = project(target, stream)
    judge_blocks(judge, stream, model["blocks"])
    judge_references(judge, "SEM-REFERENCES", model)


@decides("SEM-COMPLETE")
@EACH_SOURCE
def test_blocks_past_a_window(judge: Judge, target: Target, wire: Wire) -> None:
    takes(judge, target, wire)
    stream = stream_of(wire, *outsized.long_chat(turns=550))
    model = project(target, stream)
    is_whole = texts(model) == texts({"blocks": stream.expected_blocks})
    judge.that("SEM-COMPLETE", is_whole or not model["complete"], "a long chat is cut, and marked complete")


@decides("SEM-IMAGES")
@EACH_SOURCE
def test_oversize_image(judge: Judge, target: Target, wire: Wire) -> None:
    takes(judge, target, wire)
    image = {"mimeType": "image/png", "data": "AAAA" * (MAX_RASTER_BYTES // 3 + 1)}
    model = project(target, stream_of(wire, {"prompt": "Look", "images": [image], "steps": [{"say": "Big"}]}))
    judge.equal("SEM-IMAGES", ["Look", "Big"], texts(model), "the text around an oversize image differs")
    kept = [one.get("data") for block in model["blocks"] for one in block.get("images", ())]
    told = model["diagnostics"] or any(block["kind"] in (*NOTICE_KINDS, "debug") for block in model["blocks"])
    is_fine = kept == [image["data"]] or (told and not kept)
    judge.that("SEM-IMAGES", is_fine, "an oversize image is cut, or dropped with no diagnostic")
