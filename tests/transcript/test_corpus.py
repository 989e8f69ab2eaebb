"""The cases cover the contract, and follow from their scenarios."""

import json

import pytest

from chatgate.contract.data import CASES, SCHEMAS
from chatgate.contract.model import BLOCK_KINDS
from chatgate.scenario.authoring import outdated_files
from chatgate.scenario.folders import case_folders, load_cases
from chatgate.scenario.frames import frame_of
from chatgate.scenario.model import load_scenario, to_yaml
from chatgate.suite.generated import generated_cases

ALL = load_cases([CASES])
BLOCKS = [block for case in ALL for block in case.expected["model"]["blocks"]]
STEPS = [step for block in BLOCKS for step in block.get("preview", {}).get("entries", ())]
MESSAGES = [message for case in ALL for message in case.wires.get("daemon", ())]


def values(name, kind=None, among=BLOCKS):
    return {str(one[name]) for one in among if name in one and kind in (None, one.get("kind"))}


@pytest.mark.parametrize("folder", case_folders(CASES), ids=lambda folder: folder.name)
def test_generated_files_are_up_to_date(folder):
    assert list(outdated_files(folder)) == []


def test_every_block_kind_has_a_case():
    # No wire must give a debug block: it is one of the fallbacks that a target may choose.
    assert values("kind") == set(BLOCK_KINDS) - {"debug"}


def test_every_preview_kind_has_a_case():
    schema = (SCHEMAS / "export-transcript-document-v1.schema.json").read_text(encoding="utf-8")
    covered = {block["preview"]["kind"] for block in BLOCKS if "preview" in block}
    assert len(covered) == 14
    assert all(json.dumps(kind) in schema for kind in covered)


STATES = {
    "streaming": values("streaming", "assistant") == {"True", "False"},
    "empty delta": any(frame.kind == "assistant" and not frame.text for frame in map(frame_of, MESSAGES)),
    "usage": values("usage"),
    "thought, ended": "False" in values("streaming", "thought"),
    "several images": any(len(block.get("images", ())) > 1 for block in BLOCKS),
    "bad MIME type": any("svg" in images for images in values("images")),
    "tool states": values("status", "tool") >= {"pending", "completed", "failed", "cancelled"},
    "nested call": values("parentToolCallId", "tool"),
    "background call": values("background"),
    "shell streams": values("stream", "shell") == values("stream", "user_shell") == {"stdout", "stderr"},
    "plan states": values("status", among=STEPS) == {"pending", "in_progress", "completed"},
    "plan details": values("priority", among=STEPS) and values("blockedBy", among=STEPS),
    "permission states": len(values("resolved")) == 6,
    "errors": values("errorKind") >= {"protocol_error", "model_stream_interrupted"},
    "events": values("type", among=MESSAGES)
    >= {"history_truncated", "user_shell_result", "prompt_cancelled"},
    "unknown input": any(case.expected["model"].get("unknownInput") for case in ALL),
    "no identity": any(case.expected["gate"]["overall"] == "fail" for case in ALL),
}


@pytest.mark.parametrize("state", STATES)
def test_every_state_has_a_case(state):
    assert STATES[state]


def test_a_printed_scenario_reads_back(tmp_path):
    for scenario, _ in generated_cases(seed=0, examples=40):
        (tmp_path / "scenario.yaml").write_text(to_yaml(scenario), encoding="utf-8")
        assert load_scenario(tmp_path / "scenario.yaml") == scenario


@pytest.mark.parametrize("seed", range(3))
def test_a_default_run_generates_every_kind_of_step(seed):
    told = "".join(to_yaml(scenario) for scenario, _ in generated_cases(seed, examples=40))
    keys = ("plan", "revision", "shell", "userShell", "notice", "finish", "parallel", "permission", "usage")
    assert [key for key in keys if f"{key}:" not in told] == []
