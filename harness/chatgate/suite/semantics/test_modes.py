"""The three render modes and their invariants."""

import pytest

from chatgate.contract.budgets import MAX_RICH_TASKS
from chatgate.contract.jsonio import Json
from chatgate.contract.model import Block
from chatgate.suite.judge import Judge, decides
from chatgate.targets.target import Target

RUNTIME = pytest.mark.parametrize("mode", ["interactive", "readonly"])
DIAGRAM = "```mermaid\ngraph TD; A-->B\n```\n\n"
MANY = MAX_RICH_TASKS + 20


def block(kind: str, number: int = 0, **fields: object) -> Block:
    return {
        "id": f"{kind}-{number}",
        "kind": kind,
        "clientReceivedAt": 0,
        "createdAt": 0,
        "updatedAt": 0,
        **fields,
    }


def call(number: int = 0, **fields: object) -> Block:
    head = {
        "toolCallId": f"call-{number}",
        "title": "Run",
        "status": "completed",
        "toolName": "run_shell_command",
    }
    return block("tool", number, **head) | fields


def command(text: str) -> Json:
    return {"kind": "command", "command": text}


def permission(**fields: object) -> Block:
    options = [{"optionId": "option-0", "label": "Allow once", "raw": None}]
    return (
        block("permission", requestId="request-0", title="Run it?", options=options, resolved="rejected")
        | fields
    )


def raw_blocks(preview: str) -> list[Block]:
    typed = {"preview": command(preview), "resultPreview": {"kind": "text", "text": preview}}
    content = [{"type": "content", "content": {"type": "text", "text": "raw-content"}}]
    return [
        call(0, rawInput={"command": "raw-input"}, rawOutput="raw-output", **typed),
        call(1, rawInput={"command": "ls"}, content=content, **typed),
        permission(
            toolCall={"toolCallId": "call-0", "rawInput": {"command": "raw-tool-call"}},
            preview=command(preview),
        ),
    ]


def render_document(target: Target, *blocks: Block) -> Json:
    metadata = {"exportedAt": "2024-01-01T00:00:00.000Z", "complete": True, "truncated": False}
    version = target.handshake["version"]
    document = {
        "schemaVersion": 1,
        "rendererVersion": version,
        "blocks": blocks,
        "diagnostics": [],
        "metadata": metadata,
    }
    return target.call("render", mode="document", document=document)


def copied(rendered: Json) -> str:
    return "\n".join(item["copyText"] for item in rendered["items"])


@decides("MODE-RAW-IS-TRUTH", "MODE-PREVIEW-IGNORED")
@RUNTIME
def test_runtime_modes_read_raw_fields(judge: Judge, target: Target, mode: str) -> None:
    first, second = (
        target.call("render", mode=mode, blocks=raw_blocks(text)) for text in ("typed-one", "typed-two")
    )
    for marker in ("raw-input", "raw-output", "raw-content", "raw-tool-call"):
        judge.that("MODE-RAW-IS-TRUTH", marker in copied(first), f"{mode} mode does not show the {marker}")
    judge.equal(
        "MODE-PREVIEW-IGNORED", first["items"], second["items"], f"a typed preview changes {mode} mode"
    )


@decides("MODE-WRITE-FILE")
@RUNTIME
def test_turn_output_is_the_whole_file(judge: Judge, target: Target, mode: str) -> None:
    content = "".join(f"line {number}\n" for number in range(20_000))
    preview = {"kind": "file_diff", "path": "big.txt", "newText": content[:1000]}
    write = call(
        toolName="write_file", rawInput={"file_path": "big.txt", "content": content}, preview=preview
    )
    items = target.call("render", mode=mode, blocks=[write])["items"]
    changes = [(one["path"], one["content"]) for item in items for one in item.get("fileChanges", ())]
    judge.equal("MODE-WRITE-FILE", [("big.txt", content)], changes, "the turn's output is not the whole file")


@decides("MODE-READONLY")
def test_readonly_is_interactive_without_input(judge: Judge, target: Target) -> None:
    blocks = [block("user", text="Hi"), block("thought", text="Hm", collapsed=True), *raw_blocks("typed")]
    interactive, readonly = (
        target.call("render", mode=mode, blocks=blocks) for mode in ("interactive", "readonly")
    )
    for rendered, takes_input in ((interactive, True), (readonly, False)):
        controls = [rendered["composer"], rendered["answersPermissions"]]
        judge.equal("MODE-READONLY", [takes_input] * 2, controls, "the composer and the permission's answers")
    judge.equal(
        "MODE-READONLY", copied(interactive), copied(readonly), "the two modes show different content"
    )


@decides("MODE-NO-RAW-FALLBACK")
def test_document_mode_never_reads_raw_fields(judge: Judge, target: Target) -> None:
    for raw in raw_blocks("typed"):
        for missing in (["resultPreview"], ["preview"], ["preview", "resultPreview"], []):
            rendered = render_document(
                target, {name: value for name, value in raw.items() if name not in missing}
            )
            judge.that("MODE-NO-RAW-FALLBACK", "raw-" not in str(rendered), "document mode shows a raw field")


@decides("MODE-DOCUMENT-MEANING", "MODE-DOCUMENT-INERT")
def test_document_mode(judge: Judge, target: Target) -> None:
    entries = [
        {"id": "a", "content": "first-step", "status": "completed"},
        {"id": "b", "content": "second-step", "status": "pending", "blockedBy": ["a"]},
    ]
    plan = {"kind": "todo_list", "entries": entries}
    diff = {"kind": "file_diff", "path": "the-path.py", "newText": "the-new-text"}
    rendered = render_document(
        target,
        block("user", text="the-prompt"),
        block("thought", text="the-thought", collapsed=True),
        call(0, preview=command("the-command"), resultPreview={"kind": "text", "text": "the-result"}),
        call(1, toolName="write_file", preview=diff, resultPreview={"kind": "generic", "summary": "Done"}),
        call(2, toolName="todo_write", preview=plan, resultPreview=plan),
        permission(preview=command("the-request")),
    )
    nouns = ("prompt", "thought", "command", "result", "path.py", "new-text", "request")
    for marker in (*(f"the-{noun}" for noun in nouns), "first-step", "second-step"):
        judge.that(
            "MODE-DOCUMENT-MEANING", marker in copied(rendered), f"document mode does not show {marker}"
        )
    for control in ("composer", "answersPermissions", "virtualized"):
        judge.that("MODE-DOCUMENT-INERT", not rendered[control], f"document mode has {control} on")
    for item in rendered["items"]:
        judge.that(
            "MODE-DOCUMENT-INERT", not item["actions"] + item["capabilities"], "an item offers a host action"
        )
        judge.that("MODE-DOCUMENT-INERT", not item.get("collapsed"), "an item starts collapsed")


@decides("MODE-RUNTIME-UNLIMITED", "MODE-ISOLATED")
@RUNTIME
def test_document_limits_stay_in_document_mode(judge: Judge, target: Target, mode: str) -> None:
    blocks = [block("thought", text="Hm", collapsed=True), block("assistant", text=DIAGRAM * MANY)]
    before = target.call("render", mode=mode, blocks=blocks)
    judge.equal(
        "MODE-RUNTIME-UNLIMITED", MANY, before["diagramsDrawn"], f"{mode} mode leaves diagrams undrawn"
    )
    drawn = render_document(target, *blocks)["diagramsDrawn"]
    judge.that(
        "MODE-ISOLATED",
        0 < drawn <= MAX_RICH_TASKS,
        f"after {mode} mode, document mode draws {drawn} diagrams",
    )
    after = target.call("render", mode=mode, blocks=blocks)
    judge.equal(
        "MODE-ISOLATED", MANY, after["diagramsDrawn"], f"document mode's limit leaks into {mode} mode"
    )
    judge.equal("MODE-ISOLATED", before, after, f"document mode changes {mode} mode")
