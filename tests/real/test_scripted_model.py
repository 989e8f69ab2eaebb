import json
from contextlib import closing

import httpx2
import msgspec
import pytest

from chatgate.contract.errors import BlockedError
from chatgate.scenario.model import Scenario, Step
from chatgate.targets.live.dialect import function_call
from chatgate.targets.live.model import ScriptedModel
from chatgate.targets.live.script import OUT_OF_SCRIPT, script_of


def script(*steps):
    return script_of(msgspec.convert({"turns": [{"prompt": "Go", "steps": steps}]}, Scenario))[0]


@pytest.fixture
def model(tmp_path):
    with closing(ScriptedModel(tmp_path)) as model:
        yield model


def said(model, **request):
    body = {"messages": [{"role": "user", "content": "Go"}], "stream": True, **request}
    text = httpx2.post(f"{model.origin}/v1/chat/completions", json=body, trust_env=False).text
    events = [json.loads(line[5:]) for line in text.split("\n") if line.startswith("data: {")]
    return [
        one["delta"]["content"] for event in events for one in event["choices"] if "content" in one["delta"]
    ]


def test_a_request_for_a_title_does_not_use_up_the_script(model):
    model.begin(script({"say": ["a", "", "a"]}))
    tools = [{"type": "function", "function": {"name": "read"}}]
    assert [said(model), said(model, tools=tools), said(model, tools=tools)] == [
        [OUT_OF_SCRIPT],
        ["a", "", "a"],
        [OUT_OF_SCRIPT],
    ]


def test_as_a_proxy_it_passes_nothing_on(model):
    with httpx2.Client(proxy=model.origin, trust_env=False) as client:
        assert client.get(f"{model.origin}/v1/models").status_code == 403


def test_a_call_is_said_in_the_products_names(tmp_path):
    schema = {"properties": {"filePath": {}, "description": {}}, "required": ["description"]}
    offered = [{"function": {"name": "read", "parameters": schema}}]
    name, arguments = function_call(Step(tool="read_file", args={"file_path": "a"}), offered, tmp_path)
    assert (name, arguments.keys(), arguments["filePath"]) == (
        "read",
        {*schema["properties"]},
        f"{tmp_path}/a",
    )
    with pytest.raises(BlockedError, match="no tool like write_file"):
        function_call(Step(tool="write_file"), offered, tmp_path)


@pytest.mark.parametrize(
    ("step", "says"),
    [
        ({"tool": "read_file", "args": {"file_path": "../a"}}, "inside the workspace"),
        ({"tool": "write_file", "args": {"file_path": "/a", "content": ""}}, "inside the workspace"),
        ({"tool": "write_file", "args": {"file_path": "a"}}, "needs the argument content"),
        ({"tool": "read_file", "args": {"file_path": "a"}, "status": "pending"}, "completes or fails"),
        ({"tool": "web_fetch"}, "can be played"),
        ({"notice": "model_switched"}, "can be played"),
    ],
)
def test_what_cannot_be_played_is_refused_before_anything_starts(step, says):
    with pytest.raises(BlockedError, match=says):
        script(step)
