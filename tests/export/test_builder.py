import base64
import io
import json

import pytest
from PIL import Image, PngImagePlugin

from chatgate.reference.export.operations import OPERATIONS

KEY = "sk-" + "a1B2c3D4e5F6g7H8i9J0"


def say(text, **fields):
    return {"kind": "assistant", "text": text, **fields}


def tool(call="call", **fields):
    preview, result = {"kind": "generic"}, {"kind": "text", "text": "ok"}
    defaults = {"title": "Work", "status": "completed", "preview": preview, "resultPreview": result}
    return {"kind": "tool", "toolCallId": call, **defaults, **fields}


def flags(reply):
    return reply["document"]["metadata"]["complete"], reply["document"]["metadata"]["truncated"]


WHOLE, INCOMPLETE, REWRITTEN = (True, False), (False, False), (False, True)


def test_a_safe_chat_is_whole_deterministic_and_without_native_ids(showcase):
    reply = OPERATIONS["export"](showcase)
    assert flags(reply) == WHOLE
    assert len(reply["document"]["blocks"]) == len(showcase["blocks"])
    assert "native-" not in reply["html"]
    assert reply == OPERATIONS["export"](showcase)
    assert OPERATIONS["page"]({"document": reply["document"]})["html"] == reply["html"]


@pytest.mark.parametrize(
    ("text", "expected", "state"),
    [
        ("[a *b*](https://u@h.test/p?q=1#f 'title').", "[a *b*](https://h.test/p).", WHOLE),
        ("é <https://h.test/?q=1>", "é <https://h.test/>", WHOLE),
        ("[a][r] [r][]\n\n[r]: https://h.test/?q=1", "[a](https://h.test/) [r](https://h.test/)\n\n", WHOLE),
        ("[a](JaVa&#x09;script:alert(1))", "a (link removed)", REWRITTEN),
        ("[a](file:///etc/passwd) [b](//h.test)", "a (link removed) b (link removed)", REWRITTEN),
        ("<javascript:alert(1)>", "(link removed)", REWRITTEN),
        ("[[a](blob:x)](blob:y)", "a (link removed) (link removed)", REWRITTEN),
        ("![cat](https://h.test/c.png) ![](c.png)", "(image omitted: cat) (image omitted)", REWRITTEN),
        ("![c][r]\n\n[r]: https://h.test/c.png", "(image omitted: c)\n\n", REWRITTEN),
        (
            "[![c](data:image/svg+xml,x)](https://h.test/?q)",
            "[(image omitted: c)](https://h.test/)",
            REWRITTEN,
        ),
        ("postgres://app:PASSWORD@db/x", "postgres://app:[redacted]@db/x", REWRITTEN),
        ("API_\x1b[31mKEY\x1b[m=abc123", "API_KEY=[redacted]", REWRITTEN),
        ("API\\_KEY=abc123", "API_KEY=[redacted]", REWRITTEN),
        ("see /home/alice/x and C:\\Users\\bob\\y", "see ~/x and ~\\y", WHOLE),
        ("half \ud83d", "half \ufffd", WHOLE),
        *(
            (text, text, WHOLE)
            for text in (
                "Look (https://h.test/a?b=c).",
                "`![a](https://h.test/c.png)`\n\n```\n[a](javascript:x)\n```",
                "[the code](app.py:12) [top](#top) [mail](mailto:a@h.test) <a@h.test>",
                "<script>alert(1)</script>",
                "[error]: timeout",
                "std::vector<std::string> and Vec<core::fmt::Error>",
            )
        ),
    ],
)
def test_text_is_rewritten_only_as_far_as_needed(export, text, expected, state):
    reply = export(say(text))
    assert reply["document"]["blocks"][0]["text"] == expected
    assert flags(reply) == state


@pytest.mark.parametrize(
    ("cwd", "path", "expected"),
    [
        ("/home/al/app", "/home/al/app/src/a.py", "src/a.py"),
        ("/home/al/app", "/home/al/app2/a.py", "~/app2/a.py"),
        ("/srv/app", "/srv/app/../client/a.py", "…/a.py"),
        ("/srv/app", "../client/a.py", "…/a.py"),
        ("C:\\Work\\App", "c:\\work\\app\\src\\a.py", "src/a.py"),
        (None, "file:///Users/al/a%20b.py", "~/a b.py"),
        (None, "\\\\server\\share\\a.py", "…/a.py"),
    ],
)
def test_paths(export, cwd, path, expected):
    reply = export(tool(preview={"kind": "file_read", "path": path}), cwd=cwd)
    assert reply["document"]["blocks"][0]["preview"]["path"] == expected
    assert flags(reply) == WHOLE


@pytest.mark.parametrize(
    "path", ["/home/CANARY", "/srv/CANARY/app", "C:\\Users\\CANARY\\app", "file:///CANARY/a"]
)
def test_no_metadata_field_lets_a_path_out(export, path):
    names = (
        "cwd title projectName repository gitBranch model channel sessionLabel startedAt promptCount other"
    )
    assert "CANARY" not in export(say("hi"), uniqueFiles=[path], **dict.fromkeys(names.split(), path))["html"]
    assert "CANARY" not in export(say("hi"), title=f"Fix {path} now")["html"]


def test_metadata_is_built_field_by_field(export):
    reply = export(
        title="CI/CD and /help\n",
        repository="https://me:pw@h.test/a/b.git?x=1",
        exportedAt="2026-01-01T02:00:00+02:00",
        totalTokens=2**53,
        linesAdded=-1,
        linesRemoved=True,
        filesWritten=3,
        contextUsagePercent=101,
        complete=True,
    )
    assert reply["document"]["metadata"] == {
        "title": "CI/CD and /help",
        "repository": "https://h.test/a/b.git",
        "exportedAt": "2026-01-01T00:00:00.000Z",
        "promptCount": 0,
        "filesWritten": 3,
        "complete": False,
        "truncated": True,
    }


def test_the_session_id_and_the_workspace_leave_the_text(export):
    reply = export(
        say("/srv/acme/app/a.py, run 0123-4567-89ab"), cwd="/srv/acme/app", sessionId="0123-4567-89ab"
    )
    assert reply["document"]["blocks"][0]["text"] == "…/app/a.py, run [redacted]"


def test_a_secret_is_masked_where_its_name_is_in_another_cell(export):
    pairs = {"kind": "key_value", "rows": [{"label": "DB password", "value": "hunter2"}]}
    table = {"kind": "tabular", "columns": ["user", "password"], "rows": [["alice", "hunter2"]]}
    html = export(tool(preview=pairs), tool(preview=table))["html"]
    assert "hunter2" not in html
    assert "alice" in html


def test_a_missing_preview_never_falls_back_to_raw(export):
    reply = export(tool(preview=None, resultPreview={"kind": "new"}, rawInput="CANARY", rawOutput="CANARY"))
    assert "CANARY" not in reply["html"]
    assert flags(reply) == REWRITTEN


def test_an_unsafe_update_clears_the_earlier_result():
    first = {"content": [{"type": "content", "content": {"type": "text", "text": "STALE"}}]}
    messages = [
        {"sessionUpdate": "tool_call", "toolCallId": "a", "title": "Work", "status": "in_progress", **first},
        {
            "sessionUpdate": "tool_call_update",
            "toolCallId": "a",
            "status": "completed",
            "rawOutput": {"x": "RAW"},
        },
    ]
    html = OPERATIONS["export"]({"source": "acp", "messages": messages})["html"]
    assert "STALE" not in html
    assert "RAW" not in html


def test_an_unfinished_call_makes_the_export_incomplete(export):
    reply = export(tool(status="in_progress", resultPreview=None))
    assert reply["document"]["blocks"][0]["status"] == "cancelled"
    assert flags(reply) == INCOMPLETE


def test_a_reused_call_id_keeps_each_child_with_its_own_call(export):
    turn = [{"kind": "user", "text": "go"}, {"kind": "permission", "toolCallId": "call"}, tool()]
    blocks = export(*turn, say("a", parentToolCallId="call"), *turn, say("b", parentToolCallId="call"))
    blocks = blocks["document"]["blocks"]
    assert blocks[2]["toolCallId"] != blocks[6]["toolCallId"]
    for _, permission, call, child in (blocks[:4], blocks[4:]):
        assert permission["toolCallId"] == call["toolCallId"] == child["parentToolCallId"]


def test_repeated_block_ids_are_refused(export):
    reply = export(say("a", id="CANARY"), say("b", id="CANARY"))
    assert list(reply) == ["refused"]
    assert "CANARY" not in reply["refused"]


@pytest.mark.parametrize(
    ("blocks", "links_left"),
    [
        ([say("a", parentToolCallId="gone")], 0),
        ([tool(parentBlockId="gone")], 0),
        ([tool("a", parentToolCallId="a")], 0),
        ([tool("a", parentToolCallId="b"), tool("b", parentToolCallId="a")], 1),
        ([tool(str(n), parentToolCallId=str((n + 1) % 1000)) for n in range(1000)], 999),
    ],
)
def test_a_bad_reference_is_dropped_and_flagged(export, blocks, links_left):
    reply = export(*blocks)
    assert sum("parentToolCallId" in block for block in reply["document"]["blocks"]) == links_left
    assert reply["html"].count('class="card tool"') == sum(block["kind"] == "tool" for block in blocks)
    assert flags(reply) == INCOMPLETE


def test_a_plan_keeps_only_sound_dependencies(export):
    steps = [{"id": "a", "blockedBy": ["b", "gone"]}, {"id": "b", "blockedBy": ["a"]}, {"id": "b"}]
    reply = export(tool(preview={"kind": "todo_list", "entries": steps}))
    entries = reply["document"]["blocks"][0]["preview"]["entries"]
    assert len({entry["id"] for entry in entries}) == 3
    assert [entry.get("blockedBy") for entry in entries] == [[entries[1]["id"]], None, None]
    assert flags(reply) == INCOMPLETE


@pytest.mark.parametrize("image_format", ["PNG", "JPEG", "GIF", "WEBP"])
def test_a_still_raster_leaves_unchanged(export, picture, image_format):
    image = picture(image_format)
    uri = f"data:{image['mimeType']};base64,{image['data']}"
    reply = export(say(f"![a]({uri})", images=[image]))
    assert reply["document"]["blocks"][0]["images"] == [image]
    assert reply["html"].count(f'<img src="{uri}"') == 2
    assert flags(reply) == WHOLE


def test_other_images_are_refused(export, picture):
    png, svg = picture(), base64.b64encode(b"<svg/>").decode()
    for image in (
        *(picture(moving, frames=2) for moving in ("GIF", "PNG", "WEBP")),
        png | {"mimeType": "image/jpeg"},
        png | {"data": png["data"][:60]},
        png | {"data": png["data"] + '"><b>'},
        png | {"data": svg},
        {"mimeType": "image/svg+xml", "data": svg},
        {"mimeType": "image/png"},
    ):
        reply = export(say("text", images=[image]))
        assert "images" not in reply["document"]["blocks"][0]
        assert flags(reply) == REWRITTEN


def test_private_metadata_is_taken_out_of_an_image(export, picture):
    note, exif = PngImagePlugin.PngInfo(), Image.Exif()
    note.add_text("Source", "/home/alice/shot.png")
    exif[0x8825] = {1: "N"}
    reply = export(say("", images=[picture(pnginfo=note), picture("JPEG", exif=exif)]))
    png, jpeg = (base64.b64decode(image["data"]) for image in reply["document"]["blocks"][0]["images"])
    assert b"alice" not in png
    assert not Image.open(io.BytesIO(jpeg)).getexif()


def rows(count):
    return tool(preview={"kind": "tabular", "columns": ["a"], "rows": [["b"]] * count})


BUDGETS = {
    "blocks": lambda over, _: [say("a")] * (1000 + over),
    "items": lambda over, _: [rows(1000 + over)],
    "one text": lambda over, _: [say("é" * 204_800 + "a" * over)],
    "all text": lambda over, _: [*[say("a" * 262_144)] * 32, say("a" * over)],
    "label": lambda over, _: [tool(toolName="é" * (200 + over))],
    "one raster": lambda over, picture: [say("", images=[picture(size=(8 << 20) + over)])],
    "all rasters": lambda over, picture: [
        say("", images=[picture(size=size)]) for size in (8 << 20, 4 << 20, (4 << 20) + over)
    ],
}


@pytest.mark.parametrize("budget", BUDGETS)
def test_a_budget_holds_at_its_limit_and_cuts_one_past_it(export, picture, budget):
    assert flags(export(*BUDGETS[budget](0, picture))) == WHOLE
    assert flags(export(*BUDGETS[budget](1, picture))) == REWRITTEN


def test_escapes_count_against_the_envelope(export):
    reply = export(*[{"kind": "shell", "text": "\x01" * 400_000}] * 15)
    assert 29 << 20 < len(json.dumps(reply["document"])) <= 32 << 20
    assert flags(reply) == REWRITTEN


def test_a_cut_exposes_neither_half_a_secret_nor_a_link(export):
    assert KEY[:8] not in export({"kind": "shell", "text": "a" * 409_560 + f" {KEY} " + "a" * 99})["html"]
    reply = export(say("`![a](https://h.test/CANARY) " + "a" * 409_600 + "`"))
    assert "CANARY" not in reply["html"]
