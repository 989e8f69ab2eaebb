"""Recordings as people really save them, through `chatgate project`."""

import json

import pytest
from click.testing import CliRunner
from hypothesis import given, seed
from hypothesis import strategies as st

from chatgate.cli import main
from chatgate.contract.data import CASES
from chatgate.suite.generated import hypothesis_settings
from chatgate.wire import lines

FILES = ["daemon-events.jsonl", "acp-session-updates.jsonl", "acp-log.jsonl", "chat-records.jsonl"]
EACH_SOURCE = pytest.mark.parametrize("name", FILES)


def clean(name):
    return (CASES / "representative" / name).read_bytes()


@pytest.fixture(scope="module")
def project(tmp_path_factory):
    path = tmp_path_factory.mktemp("reading") / "chat.jsonl"

    def run(content, *options):
        path.write_bytes(content)
        return CliRunner().invoke(main, ["project", str(path), *options], catch_exceptions=False)

    return run


def model(result):
    assert result.exit_code == 0, result.output
    return json.loads(result.stdout)


def texts(result):
    return [block["text"] for block in model(result)["blocks"] if "text" in block]


def as_sse(content, newline=b"\n"):
    frames = (b"id: 1\nevent: x\ndata: " + line + b"\n\n: heartbeat\n\n" for line in content.splitlines())
    return (b"retry: 3000\n\n" + b"".join(frames)).replace(b"\n", newline)


SAVED_AS = {
    "bom": lambda content: b"\xef\xbb\xbf" + content,
    "crlf": lambda content: content.replace(b"\n", b"\r\n"),
    "cr": lambda content: content.replace(b"\n", b"\r"),
    "empty-lines": lambda content: b"\n  \n" + content.replace(b"\n", b"\n\n"),
    "indented": lambda content: b"  " + content.replace(b"\n", b" \n\t"),
    "no-final-newline": bytes.rstrip,
}


@EACH_SOURCE
@pytest.mark.parametrize("way", SAVED_AS)
def test_saved_another_way_gives_the_clean_result(project, name, way):
    assert model(project(SAVED_AS[way](clean(name)))) == model(project(clean(name)))


@pytest.mark.parametrize("newline", [b"\n", b"\r\n", b"\r"])
def test_sse_gives_what_json_lines_give(project, newline):
    assert model(project(as_sse(clean(FILES[0]), newline))) == model(project(clean(FILES[0])))


def test_crlf_split_between_two_reads(project):
    stream = as_sse(clean(FILES[0]), b"\r\n")
    padding = b":" + b"x" * (8192 - 2) + b"\r\n"
    assert model(project(padding + stream)) == model(project(stream))


def test_sse_data_over_several_lines(project):
    event = json.dumps(json.loads(clean(FILES[0]).splitlines()[0]), indent=1)
    assert texts(project("".join(f"data: {line}\n" for line in event.splitlines()).encode())) == [
        "Add a greeting to hello.py"
    ]


@EACH_SOURCE
def test_half_a_message_at_the_end_costs_that_line(project, name):
    content = clean(name)
    result = project(content + content.splitlines()[-1][:40])
    line = content.count(b"\n") + 1
    assert model(result)["blocks"] == model(project(content))["blocks"]
    assert [(one["code"], one["line"]) for one in model(result)["diagnostics"]] == [("damaged_line", line)]
    assert not model(result)["complete"]
    assert f"chat.jsonl:{line}:" in result.stderr


@pytest.mark.parametrize(
    "damage",
    [
        b"\xff\xfe",
        b"[1]",
        b"null",
        b'{"type": 7}',
        b"[" * 100_000,
        b'{"type":"x","v":1,"a":' + b"[" * 300 + b"]" * 300 + b"}",
    ],
    ids=["not-utf-8", "array", "null", "wrong-type", "endless-nesting", "past-the-nesting-limit"],
)
def test_a_damaged_line_in_the_middle_costs_that_line(project, damage):
    first, rest = clean(FILES[0]).split(b"\n", 1)
    damaged = model(project(b"\n".join([first, damage, rest])))
    assert damaged["blocks"] == model(project(clean(FILES[0])))["blocks"]
    assert damaged["diagnostics"][0]["line"] == 2


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"", "holds no messages"),
        (b"Dear diary\n", "chat.jsonl:1: this is not a chat recording"),
        (clean(FILES[0]).decode().encode("utf-16"), "UTF-8"),
        (json.dumps([{"type": "user", "uuid": "a"}], indent=1).encode(), "one JSON object on each line"),
    ],
    ids=["empty", "prose", "utf-16", "one-array"],
)
def test_what_is_no_recording_is_refused_with_its_cause(project, content, cause):
    result = project(content)
    assert (result.exit_code, result.stdout) == (2, "")
    assert cause in result.stderr


def test_a_line_past_the_limit_is_refused(project, monkeypatch):
    monkeypatch.setattr(lines, "MAX_LINE_CHARACTERS", 1000)
    result = project(clean(FILES[1]).splitlines(keepends=True)[0] + b"x" * 1001)
    assert result.exit_code == 2
    assert "chat.jsonl:2: the line is longer than the limit" in result.stderr


JSON_VALUES = st.recursive(
    st.none()
    | st.booleans()
    | st.integers()
    | st.floats(allow_nan=False)
    | st.text(st.characters(), max_size=3),
    lambda inner: (
        st.lists(inner, max_size=2) | st.dictionaries(st.sampled_from(["type", "id", "text"]), inner)
    ),
    max_leaves=3,
)


def slots(value):
    for key, inner in value.items() if isinstance(value, dict) else enumerate(value):
        yield value, key
        if isinstance(inner, dict | list):
            yield from slots(inner)


@seed(0)
@hypothesis_settings(1500, shrinks=True)
@given(st.sampled_from(sorted(CASES.glob("*/*.jsonl"))), st.data())
def test_any_value_in_any_field_gives_a_model_or_a_message(project, path, data):
    messages = [json.loads(line) for line in path.read_bytes().splitlines()]
    for holder, key in data.draw(st.lists(st.sampled_from(list(slots(messages))), min_size=1, max_size=3)):
        holder[key] = data.draw(JSON_VALUES)
    result = project("\n".join(map(json.dumps, messages)).encode())
    assert "blocks" in json.loads(result.stdout) if result.exit_code == 0 else "chat.jsonl" in result.stderr
