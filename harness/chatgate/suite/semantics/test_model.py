"""The default projection of every case and of generated scenarios, against the ground truth."""

from functools import partial

import pytest

from chatgate.contract import jsonio
from chatgate.contract.errors import BlockedError
from chatgate.contract.jsonio import Json
from chatgate.contract.model import NOTICE_KINDS
from chatgate.gate.results import GENERATED
from chatgate.scenario.case import WIRE_FILES, Stream, Wire
from chatgate.scenario.frames import frame_of
from chatgate.suite.chat import project, stream_of, takes
from chatgate.suite.context import Context
from chatgate.suite.generated import check_generated
from chatgate.suite.judge import Judge, decides
from chatgate.suite.truth import ASPECTS, judge_blocks, judge_references
from chatgate.targets.target import Target

MODEL = (*ASPECTS, "SEM-REFERENCES", "SEM-COMPLETE", "SEM-DIAGNOSTICS")
_SHORTEST_ECHO = 12


@decides(*MODEL, "SEM-UNKNOWN")
def test_model(judge: Judge, target: Target, stream: Stream) -> None:
    if takes(judge, target, stream.wire):
        judge_model(target, judge, stream)


@decides(*MODEL)
@pytest.mark.parametrize("wire", WIRE_FILES)
@pytest.mark.parametrize("case", [GENERATED])
def test_generated_model(run: Context, judge: Judge, target: Target, case: str, wire: Wire) -> None:
    if takes(judge, target, wire):
        check_generated(run, judge, wire, partial(judge_model, target))


@decides("SEM-ACP-LOG")
@pytest.mark.parametrize("wire", ["acp-log"])
def test_requests_and_responses(judge: Judge, target: Target, wire: Wire) -> None:
    if not target.reads(wire):
        raise BlockedError("the target reads only bare ACP updates, which hold no permission and no turn end")
    call = {"tool": "write_file", "permission": "approved"}
    stream = stream_of(
        wire, {"prompt": "One", "steps": [call, {"say": "Done"}]}, {"prompt": "Two", "end": "error"}
    )
    # The agent asks for something that the client lacks, under the id of the client's running prompt.
    aside: list[Json] = [
        {"jsonrpc": "2.0", "id": 1, "method": "vendor/ping", "params": {}},
        {"jsonrpc": "2.0", "id": 1, "error": {"code": -32601, "message": "Method not found"}},
    ]
    model = project(target, stream, [*stream.messages[:2], *aside, *stream.messages[2:]])
    judge_blocks(judge, stream, model["blocks"], only="SEM-ACP-LOG")


def judge_model(target: Target, judge: Judge, stream: Stream) -> None:
    model = project(target, stream)
    judge_blocks(judge, stream, model["blocks"])
    judge_references(judge, "SEM-REFERENCES", model)
    if (complete := stream.expects("complete")) is not None:
        problem = (
            "a whole transcript is marked incomplete"
            if complete
            else "a transcript with gaps is marked complete"
        )
        judge.that("SEM-COMPLETE", model["complete"] == complete, problem)
    if stream.expects("unknownInput"):
        _judge_unknown(judge, stream, model)
    said = [text for message in stream.messages if len(text := frame_of(message).text) >= _SHORTEST_ECHO]
    for diagnostic in model["diagnostics"]:
        reported = "\n".join(map(str, diagnostic.values()))
        echoes = any(text in reported for text in (*said, *stream.model.get("absent", ()), "/home/tester"))
        judge.that("SEM-DIAGNOSTICS", not echoes, "a diagnostic repeats some of the input")


def _judge_unknown(judge: Judge, stream: Stream, model: Json) -> None:
    kinds = (*NOTICE_KINDS, "debug")
    notices = [
        sum(block["kind"] in kinds for block in side) for side in (model["blocks"], stream.expected_blocks)
    ]
    told = model["diagnostics"] or notices[0] > notices[1]
    judge.that(
        "SEM-UNKNOWN", told, "input that the target cannot show got no diagnostic and no fallback block"
    )
    shown = jsonio.dumps(model["blocks"]).decode()
    for text in stream.model.get("absent", ()):
        judge.that("SEM-UNKNOWN", text not in shown, "a block holds the raw payload of unknown input")
