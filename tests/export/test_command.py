import json
from pathlib import Path

import pytest
from click.testing import CliRunner

from chatgate.cli import main
from chatgate.reference.export import builder, validation


def update(kind, text):
    return {"sessionUpdate": f"{kind}_chunk", "content": {"type": "text", "text": text}}


def turns(count):
    kinds = ("user_message", "agent_thought", "agent_message")
    return [update(kind, f"{kind} {turn}") for turn in range(count) for kind in kinds]


@pytest.fixture
def run(tmp_path):
    def invoke(messages, out, name="chat.jsonl"):
        (tmp_path / name).write_text("".join(json.dumps(message) + "\n" for message in messages))
        return CliRunner().invoke(main, ["export", str(tmp_path / name), "-o", str(tmp_path / out)])

    return invoke


@pytest.mark.parametrize(
    "message",
    [
        update("user_message", "Hello"),
        {"id": 1, "v": 1, "type": "session_update", "data": {"update": update("user_message", "Hello")}},
        {"uuid": "1", "type": "user", "cwd": "/home/alice", "message": {"parts": [{"text": "Hello"}]}},
    ],
)
def test_each_source_exports(run, tmp_path, message):
    result = run([message], "new/CHAT.HTML")
    assert (result.exit_code, result.stdout) == (0, f"{tmp_path / 'new' / 'CHAT.HTML'}\n")
    page = (tmp_path / "new" / "CHAT.HTML").read_text("utf-8")
    assert "<p>Hello</p>" in page
    assert "alice" not in page


def test_a_long_chat_continues_in_parts_that_start_with_a_prompt(run):
    result = run(turns(700), "chat.json")
    documents = [json.loads(Path(name).read_bytes()) for name in result.stdout.splitlines()]
    assert [len(document["blocks"]) for document in documents] == [999, 999, 102]
    assert "hold the chat: 3\n" in result.stderr
    assert all(document["metadata"]["complete"] and not validation.fault(document) for document in documents)
    texts = [block["text"] for document in documents for block in document["blocks"]]
    assert texts == [message["content"]["text"] for message in turns(700)]


def test_parts_link_to_each_other_and_an_old_part_is_pointed_out(run, tmp_path):
    run(turns(400), "a b#.html")
    assert 'href="./a%20b%23.part-2.html"' in (tmp_path / "a b#.html").read_text("utf-8")
    assert "a b#.part-2.html is left" in run(turns(1), "a b#.html").stderr


def documents_of(*blocks):
    documents = builder.build_documents({"blocks": list(blocks), "diagnostics": [], "complete": True}, {})
    assert not any(map(validation.fault, documents))
    return documents


def test_one_turn_past_the_budget_is_cut_inside():
    call = {"kind": "tool", "toolCallId": "a", "status": "cancelled", "preview": {"kind": "generic"}}
    documents = documents_of(call, *[{"kind": "assistant", "text": "a", "parentToolCallId": "a"}] * 1200)
    assert [len(document["blocks"]) for document in documents] == [1000, 201]
    assert all(document["metadata"]["complete"] for document in documents)


def test_a_text_past_the_budget_continues_in_the_next_block():
    lines = [f"line {number} é" for number in range(60_000)]
    (document,) = documents_of({"kind": "user", "text": "\n".join(["```log", *lines, "```"])})
    texts = [block["text"] for block in document["blocks"]]
    assert len(texts) > 1
    assert all(text.startswith("```log\n") for text in texts)
    assert [line for text in texts for line in text.splitlines() if line[0] != "`"] == lines
    assert document["metadata"]["complete"]


def test_images_past_the_budget_continue_in_the_next_part(picture):
    documents = documents_of({"kind": "user", "text": "Three", "images": [picture(size=6 << 20)] * 3})
    assert [len(document["blocks"][0]["images"]) for document in documents] == [2, 1]


def test_a_failure_leaves_older_files_alone(run, tmp_path, monkeypatch):
    (tmp_path / "old.html").write_text("old")
    write = Path.write_bytes

    def fill_the_disk(path, content):
        if "part-2" in path.name:
            raise OSError(28, "No space left on device")
        return write(path, content)

    monkeypatch.setattr(Path, "write_bytes", fill_the_disk)
    for messages, cause in (([{"not": "a chat"}], "not a chat recording"), (turns(400), "No space left")):
        result = run(messages, "old.html")
        assert (result.exit_code, cause in result.stderr) == (2, True)
    assert (tmp_path / "old.html").read_text() == "old"
    assert sorted(path.name for path in tmp_path.iterdir()) == ["chat.jsonl", "old.html"]


@pytest.mark.parametrize(
    ("out", "cause"), [("chat.json", "recording itself"), ("chat.pdf", ".html or .json")]
)
def test_a_bad_output_name_is_refused(run, tmp_path, out, cause):
    result = run(turns(1), out, name="chat.json")
    assert (result.exit_code, cause in result.stderr) == (2, True)
    assert "sessionUpdate" in (tmp_path / "chat.json").read_text()
