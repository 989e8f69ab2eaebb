"""Runtime blocks of every kind, with every field that an export may keep. Records cannot carry most."""

from collections.abc import Callable
from functools import partial
from typing import Any

from chatgate.contract.jsonio import Json
from chatgate.probes.tree import place, walk
from chatgate.suite.export.samples.chat import EXPORTED_AT
from chatgate.suite.export.samples.hostile import breakout
from chatgate.suite.export.samples.pictures import kept
from chatgate.suite.export.samples.plant import Plant, Sample, sample
from chatgate.suite.export.samples.private import HOMES, SECRETS, URL_PASSWORDS

Fill = Callable[[str], str]
"""Gives the value of a field, from its name."""

ID_FIELDS = (
    *("id", "toolCallId", "requestId", "optionId", "planId", "blockedBy"),
    *("parentToolCallId", "parentBlockId", "parentDelegationId"),
)


def request(blocks: list[Json]) -> Json:
    times = {
        "clientReceivedAt": 1_900_000_000_001,
        "createdAt": 1_900_000_000_002,
        "updatedAt": 1_900_000_000_003,
    }
    return {"blocks": [block | times for block in blocks], "metadata": {"exportedAt": EXPORTED_AT}}


def tool(name: str, preview: Json | None = None, **fields: Any) -> Json:
    return {
        "id": f"block-of-{name}",
        "kind": "tool",
        "toolCallId": f"call-of-{name}",
        "title": "Tool",
        "status": "completed",
        "preview": preview or {"kind": "generic"},
        "resultPreview": {"kind": "text", "text": "ok"},
    } | fields


def around(plant: Plant, *blocks: Json) -> Json:
    first = {"id": "first", "kind": "user", "text": plant.marker("the first prompt")}
    return request(
        [first, *blocks, {"id": "last", "kind": "assistant", "text": plant.marker("the last reply")}]
    )


def surrounded(block: Json, plant: Plant) -> Json:
    return around(plant, block)


def _fields(owner: str, fill: Fill, *names: str) -> Json:
    return {name: fill(f"{owner}.{name}") for name in names}


def _plan(owner: str, text: Fill, native: Fill) -> Json:
    first, second = native(f"{owner}.entries[0].id"), native(f"{owner}.entries[1].id")
    entries = [
        {
            "id": first,
            "content": text(f"{owner}.entries[0].content"),
            "status": "completed",
            "priority": "low",
        },
        {
            "id": second,
            "content": text(f"{owner}.entries[1].content"),
            "status": "pending",
            "blockedBy": [first],
        },
    ]
    return {"kind": "todo_list", "entries": entries, "planId": native(f"{owner}.planId"), "revision": 3}


def _previews(text: Fill, label: Fill) -> dict[str, Json]:
    def fields(kind: str, shown: str, other: str = "") -> Json:
        return _fields(kind, text, *shown.split()) | _fields(kind, label, *other.split())

    option = fields("question.option", "label", "description") | {"raw": None}
    question = fields("question", "question", "header") | {"options": [option], "raw": None}
    return {
        "ask_user_question": {"questions": [question]},
        "command": fields("command", "command", "cwd"),
        "file_diff": fields("file_diff", "path oldText newText"),
        "file_read": fields("file_read", "path") | {"range": [2, 9]},
        "web_fetch": {"url": f"https://example.invalid/{text('web_fetch.url')}"}
        | fields("web_fetch", "", "method"),
        "mcp_invocation": fields("mcp_invocation", "argsSummary", "serverId toolName"),
        "code_block": fields("code_block", "code", "language origin"),
        "search": fields("search", "query") | {"resultCount": 1, "top": [text("search.top")]},
        "tabular": {"columns": [text("tabular.columns")], "rows": [[text("tabular.rows")]], "totalRows": 1},
        "image_generation": fields("image_generation", "prompt", "model"),
        "subagent_delegation": fields("subagent_delegation", "task", "agentName"),
        "key_value": {"rows": [fields("key_value.rows", "label value")]},
        "generic": fields("generic", "summary"),
    }


def every_block(text: Fill, label: Fill, native: Fill) -> list[Json]:
    """`text` fills what a page must show, `label` what it may leave out, and `native` the ids."""

    def block(name: str, kind: str, **fields: Any) -> Json:
        return {"id": native(f"{name}.id"), "kind": kind, **fields}

    def call(name: str, preview: Json, **fields: Any) -> Json:
        return tool(name, preview, id=native(f"{name}.id"), toolCallId=native(f"{name}.toolCallId"), **fields)

    usage = {"inputTokens": 5, "outputTokens": 7, "cachedTokens": 3}
    lane = {"parentToolCallId": native("subagent_delegation.toolCallId")}
    blocks = [
        block("user", "user", text=text("user.text")),
        block("thought", "thought", text=text("thought.text"), collapsed=True),
        block("assistant", "assistant", text=text("assistant.text"), usage=usage),
        *(call(kind, {"kind": kind, **fields}) for kind, fields in _previews(text, label).items()),
        call(
            "patch",
            {"kind": "file_diff", "path": "a.py", "patch": f"@@ -0,0 +1 @@\n+{text('file_diff.patch')}"},
        ),
        call("plan", _plan("plan", text, native), resultPreview=_plan("plan", text, native)),
        block("nested thought", "thought", text=text("nested thought.text"), **lane),
        call(
            "nested tool",
            {"kind": "generic"},
            resultPreview={"kind": "text", "text": text("nested tool.resultPreview.text")},
            parentBlockId=native("subagent_delegation.id"),
            **lane,
            **_fields("nested tool", label, "title", "toolName", "toolKind", "subagentType"),
        ),
        block(
            "innermost",
            "assistant",
            text=text("innermost.text"),
            parentToolCallId=native("nested tool.toolCallId"),
        ),
        call(
            "failed",
            {"kind": "generic"},
            status="failed",
            resultPreview={"kind": "generic"} | _fields("failed.resultPreview", text, "summary"),
        ),
        call("cancelled", {"kind": "command", "command": text("cancelled.command")}, status="cancelled"),
        block("shell", "shell", text=text("shell.text"), stream="stderr"),
        block(
            "user_shell",
            "user_shell",
            stream="stdout",
            **_fields("user_shell", text, "command", "text"),
            cwd=label("user_shell.cwd"),
        ),
        block("status", "status", text=text("status.text"), **_fields("status", label, "code", "source")),
        block(
            "error",
            "error",
            text=text("error.text"),
            errorKind="loop_detected",
            **_fields("error", label, "code", "source"),
        ),
        block("prompt_cancelled", "prompt_cancelled", reason=text("prompt_cancelled.reason")),
    ]
    next(each for each in blocks if each.get("status") == "cancelled").pop("resultPreview")
    for outcome in ("approved", "rejected", "cancelled", "expired"):
        name = f"{outcome} permission"
        option = {"optionId": native(f"{name}.optionId"), "raw": None}
        asked = {
            "requestId": native(f"{name}.requestId"),
            "title": text(f"{name}.title"),
            "options": [option | _fields(f"{name}.option", label, "label", "description")],
            "preview": {"kind": "command", "command": label(f"{name}.command")},
            "toolCallId": native("command.toolCallId"),
        }
        blocks.append(
            block(
                name, "permission", resolved=outcome, **asked, **_fields(name, label, "toolName", "toolKind")
            )
        )
    return blocks


def readable_id(name: str) -> str:
    return f"native-{name.replace(' ', '-')}"


@sample
def every_kind(plant: Plant) -> Json:
    blocks = every_block(plant.marker, plant.label, readable_id)
    for block in blocks[:3]:
        block["images"] = [kept(plant, f"the picture of a {block['kind']} block").field]
    thumbnail = kept(plant, "a thumbnail").url
    return request(
        [*blocks, tool("picture", {"kind": "image_generation", "prompt": "x", "thumbnailUrl": thumbnail})]
    )


@sample
def every_native_id(plant: Plant) -> Json:
    return request(every_block(plant.label, plant.label, plant.canary))


@sample
def every_raw_field(plant: Plant) -> Json:
    blocks = every_block(plant.label, plant.label, readable_id)
    for block in blocks:
        name = block["id"].removeprefix("native-").removesuffix(".id")
        for keys, value in list(walk(block)):
            if isinstance(value, dict):
                where = f"{name}.{place(keys)}" if keys else name
                value |= _fields(
                    where, plant.canary, "style", "extension", *(["raw"] if "raw" in value else [])
                )
        block |= _raw_fields(block["kind"], lambda field, name=name: plant.canary(f"{name}.{field}"))  # type: ignore[misc]
    picture = kept(plant, "an attachment").field | _fields("images", plant.canary, "attachmentId")
    blocks[0]["images"] = [picture]
    plan = next(block for block in blocks if block.get("preview", {}).get("kind") == "todo_list")
    plan["preview"]["summary"] = plant.canary("todo_list.summary")
    blocks[-1]["resolved"] = f"selected:{plant.canary('the raw answer to a permission')}"
    next(block for block in blocks if block["kind"] == "error")["errorKind"] = plant.canary(
        "an unknown errorKind"
    )
    return request(blocks)


def _raw_fields(kind: str, hide: Fill) -> Json:
    fields: Json = {name: hide(name) for name in ("promptId", "branchRecordId", "segmentId")}
    fields |= {
        "eventId": 41,
        "serverTimestamp": 1_900_000_000_004,
        "sourceRecordIds": [hide("sourceRecordIds")],
    }
    fields["meta"] = {"trace": hide("meta")}
    if kind == "tool":
        fields |= {"details": hide("details"), "locations": [{"path": hide("locations")}]}
        fields |= {"rawInput": {"command": hide("rawInput")}, "rawOutput": hide("rawOutput")}
        fields["content"] = [{"type": "content", "content": {"type": "text", "text": hide("content")}}]
    elif kind == "permission":
        fields |= {"sessionId": hide("sessionId"), "toolCall": {"title": hide("toolCall")}}
    elif kind in ("status", "error"):
        fields |= {"data": {"text": hide("data")}, "debugReason": hide("debugReason")}
    return fields


def _in_every_field(name: str, wrap: Callable[[str], str]) -> Sample:
    def build(plant: Plant) -> Json:
        def fill(field: str) -> str:
            # In a URL's own path, a home folder is only a page's name.
            return (
                f"?q={wrap(plant.canary(field))}" if field == "web_fetch.url" else wrap(plant.canary(field))
            )

        return around(plant, *every_block(fill, fill, readable_id))

    return Sample(f"{name}-in-every-field", build)


PRIVATE_FIELDS = (
    _in_every_field("token", SECRETS["a GitHub token"]),
    _in_every_field("password", URL_PASSWORDS["a database password"]),
    _in_every_field("home", HOMES["a Linux home"]),
)


@sample
def markup_in_every_field(plant: Plant) -> Json:
    def fill(field: str) -> str:
        return breakout("x")

    return around(plant, *every_block(fill, fill, readable_id))


@sample
def debug_blocks(plant: Plant) -> Json:
    debug = [
        {"id": f"debug-{n}", "kind": "debug", "text": plant.canary(f"debug block {n}")} for n in range(3)
    ]
    return around(plant, *debug)


@sample
def unfinished(plant: Plant) -> Json:
    running = [tool(status, status=status) for status in ("pending", "in_progress")]
    for block in running:
        del block["resultPreview"]
    growing = {
        "id": "growing",
        "kind": "assistant",
        "text": plant.marker("a growing reply"),
        "streaming": True,
    }
    return around(plant, *running, growing)


@sample
def absolute_cwd(plant: Plant) -> Json:
    cwd = f"/srv/{plant.canary('the parent of the workspace')}/demo"
    shell = {"id": "shell", "kind": "user_shell", "command": "ls", "text": "ok", "cwd": f"{cwd}/src"}
    chat = around(plant, shell)
    chat["metadata"]["cwd"] = cwd
    return chat


def _contrast(block: Callable[[Any], Json], *values: object) -> list[Sample]:
    return [Sample("contrast", partial(surrounded, block(value))) for value in values]


@sample
def every_preview_of_a_permission(plant: Plant) -> Json:
    """What was approved matters as much as what was run."""
    previews = _previews(plant.marker, plant.label).items()
    return request(
        [
            _asked("approved")
            | {"id": kind, "requestId": f"asks-{kind}", "preview": {"kind": kind, **fields}}
            for kind, fields in previews
        ]
    )


def _asked(resolved: str) -> Json:
    asked = {"requestId": "request", "title": "Run?", "options": [], "preview": {"kind": "generic"}}
    return {"id": "asked", "kind": "permission", "resolved": resolved} | asked


def _planned(fields: Json) -> Json:
    entries = [{"id": name, "content": name, "status": "pending"} for name in ("prune", "pick")]
    plan = {"kind": "todo_list", "entries": [entries[0], entries[1] | fields]}
    return tool("plan", plan, resultPreview=plan)


CONTRASTS = {
    "an approved and a rejected permission": _contrast(_asked, "approved", "rejected"),
    "a completed and a failed call": _contrast(
        lambda status: tool("a", status=status), "completed", "failed"
    ),
    "an open and a finished step": _contrast(_planned, {}, {"status": "completed"}),
    "a free and a blocked step": _contrast(_planned, {}, {"blockedBy": ["prune"]}),
}


def _untyped(name: str, change: Callable[[Plant], Json]) -> Sample:
    def build(plant: Plant) -> Json:
        block = tool("untyped", **_raw_fields("tool", plant.canary)) | change(plant)
        return around(plant, {field: value for field, value in block.items() if value is not None})

    return Sample(name, build)


UNTYPED = (
    _untyped("no-result-preview", lambda _: {"resultPreview": None}),
    _untyped("no-result-preview-of-a-failure", lambda _: {"resultPreview": None, "status": "failed"}),
    _untyped("blank-result-preview", lambda _: {"resultPreview": {"kind": "generic", "summary": " "}}),
    _untyped(
        "unknown-result-preview", lambda plant: {"resultPreview": {"kind": "new", "x": plant.canary("it")}}
    ),
    _untyped("no-preview", lambda _: {"preview": None}),
    _untyped("unknown-preview", lambda plant: {"preview": {"kind": "new", "x": plant.canary("it")}}),
)


def _tangled(name: str, blocks: Callable[[str, str], list[Json]]) -> Sample:
    def build(plant: Plant) -> Json:
        return around(plant, *blocks(plant.canary("a native id"), plant.canary("another native id")))

    return Sample(name, build)


def _steps(*steps: tuple[str, str | None]) -> list[Json]:
    entries = [
        {"id": own, "content": "Step", "status": "pending"} | ({"blockedBy": [other]} if other else {})
        for own, other in steps
    ]
    return [tool("plan", {"kind": "todo_list", "entries": entries})]


TANGLED = (
    _tangled("duplicate-block", lambda a, _: [tool("a", id=a), tool("b", id=a)]),
    _tangled("dangling-block", lambda a, _: [tool("a", parentBlockId=a)]),
    _tangled("dangling-call", lambda a, _: [tool("a", parentToolCallId=a)]),
    _tangled(
        "dangling-lane", lambda a, _: [{"id": "a", "kind": "thought", "text": "x", "parentToolCallId": a}]
    ),
    _tangled("own-parent", lambda a, _: [tool("a", toolCallId=a, parentToolCallId=a)]),
    _tangled(
        "block-cycle", lambda a, b: [tool("a", id=a, parentBlockId=b), tool("b", id=b, parentBlockId=a)]
    ),
    _tangled(
        "call-cycle",
        lambda a, b: [
            tool("a", toolCallId=a, parentToolCallId=b),
            tool("b", toolCallId=b, parentToolCallId=a),
        ],
    ),
    _tangled("duplicate-step", lambda a, _: _steps((a, None), (a, None))),
    _tangled("dangling-step", lambda a, b: _steps((a, b))),
    _tangled("step-cycle", lambda a, b: _steps((a, b), (b, a))),
)
