"""The product's own transcript component, mounted in Chromium with no network."""

from collections.abc import Iterator
from contextlib import ExitStack, contextmanager

import pytest
from playwright.sync_api import Browser, Error, Page

from chatgate.contract.errors import TargetError
from chatgate.contract.jsonio import Json
from chatgate.suite.judge import Judge, decides
from chatgate.suite.producer.played import need
from chatgate.targets.target import Target

_DEADLINE_MILLISECONDS = 120_000
_TRIES = 10
_LINES = [f"row{number:02}x = {number}" for number in range(40)]
_FILE = "".join(f"{line}\n" for line in _LINES)
_MESSAGES = {"the prompt": "promptword", "the reply": "replyword", "the reply's end": "closingword"}
_RAW = {"the raw command": "rawcommand", "the raw result": "rawresult"}
_TYPED = {"the typed command": "typedcommand", "the typed result": "typedresult"}
_THOUGHT = {"the thinking": "thoughtword"}

# Resolves once the page has stopped changing. A diagram is drawn some time after the text.
_SETTLE = """async () => {
  let quiet = 0;
  const observer = new MutationObserver(() => (quiet = 0));
  observer.observe(document, { subtree: true, childList: true, characterData: true });
  for (let tick = 0; tick < 400 && quiet++ < 6; tick++) await new Promise((done) => setTimeout(done, 40));
  observer.disconnect();
  return [document.getElementById("root").innerText];
}"""
_OPEN_ALL = """() => {
  const folded = [...document.querySelectorAll("[aria-expanded=false], details:not([open]) > summary")];
  return [folded.map((each) => each.click()).length];
}"""


def _blocks() -> list[Json]:
    diagram = "```mermaid\ngraph TD; Alpha-->Beta\n```"
    diff = f"--- a.py\n+++ a.py\n@@ -0,0 +1,{len(_LINES)} @@\n" + "".join(f"+{line}\n" for line in _LINES)
    command: Json = {
        "toolName": "run_shell_command",
        "toolKind": "execute",
        "rawInput": {"command": "make rawcommand"},
        "rawOutput": "rawresult",
        "preview": {"kind": "command", "command": "make typedcommand"},
        "resultPreview": {"kind": "text", "text": "typedresult"},
    }
    write: Json = {
        "toolName": "write_file",
        "toolKind": "edit",
        "rawInput": {"file_path": "a.py", "content": _FILE},
        "content": [{"type": "diff", "path": "a.py", "oldText": "", "newText": _FILE}],
        "rawOutput": {"fileName": "a.py", "fileDiff": diff, "originalContent": "", "newContent": _FILE},
        "preview": {"kind": "file_diff", "path": "a.py", "newText": f"{_LINES[0]}\n"},
        "resultPreview": {"kind": "text", "text": "Written"},
    }
    permission = {
        "requestId": "request",
        "title": "Run it?",
        "options": [{"optionId": "yes", "label": "Allow once", "raw": None}],
        "preview": {"kind": "generic", "summary": "A command"},
    }
    calls = (
        {"kind": "tool", "toolCallId": f"call-{number}", "title": "A call", "status": "completed", **call}
        for number, call in enumerate((command, write))
    )
    blocks: list[Json] = [
        {"kind": "user", "text": "Build it, promptword"},
        {"kind": "thought", "text": "First thoughtword", "streaming": False},
        *calls,
        {"kind": "permission", **permission},
        {"kind": "assistant", "text": f"Built, replyword\n\n{diagram}\n\nclosingword", "streaming": False},
    ]
    times = {"clientReceivedAt": 0, "createdAt": 0, "updatedAt": 0}
    return [{"id": f"block-{number}", **times, **block} for number, block in enumerate(blocks)]


class _Mounted:
    def __init__(self, page: Page) -> None:
        self.page = page

    def show(self, mode: str) -> str:
        self.page.wait_for_function("(given) => [chatgateMount(...given)]", arg=[_blocks(), mode])
        return self.text()

    def text(self) -> str:
        # Unlike `evaluate`, this has a deadline.
        return str(self.page.wait_for_function(_SETTLE).json_value()[0])

    def opened(self) -> str:
        """The text after a reader has unfolded everything."""
        for _ in range(_TRIES):
            if not self.page.wait_for_function(_OPEN_ALL).json_value()[0]:
                break
            self.text()
        return self.text()


@contextmanager
def _mounted(chromium: Browser, script: str) -> Iterator[_Mounted]:
    with chromium.new_context(offline=True, viewport={"width": 1280, "height": 4000}) as context:
        context.set_default_timeout(_DEADLINE_MILLISECONDS)
        context.route("**/*", lambda route: route.abort())
        try:
            page = context.new_page()
            page.set_content('<div id="root" style="height: 100vh"></div>')
            page.add_script_tag(content=script)
            yield _Mounted(page)
        except Error as error:
            raise TargetError(f"the component broke: {error.message.splitlines()[0]}") from error


@decides("SHELL-READONLY", "SHELL-DOCUMENT", "SHELL-WHOLE-DIFF", "SHELL-MODE-SWITCH")
def test_component(judge: Judge, target: Target, request: pytest.FixtureRequest) -> None:
    need(judge, target, target.offers("component"), "transcript component")
    script, chromium = target.call("component")["script"], request.getfixturevalue("chromium")
    with ExitStack() as stack:
        first, second = (stack.enter_context(_mounted(chromium, script)) for _ in range(2))
        _shows(judge, "SHELL-READONLY", first.show("readonly"), _MESSAGES)
        document = second.show("document")
        _shows(judge, "SHELL-DOCUMENT", document, _MESSAGES | _THOUGHT | _TYPED, never=_RAW)
        _offers_no_action(judge, "SHELL-DOCUMENT", second.page)

        second.show("readonly")
        for _ in range(_TRIES):
            if (fresh := first.text()) == (switched := second.text()):
                break
        _same(judge, fresh, switched, "readonly")

        opened = first.opened()
        _shows(judge, "SHELL-READONLY", opened, _THOUGHT | _RAW, never=_TYPED)
        _offers_no_action(judge, "SHELL-READONLY", first.page)
        lost = [number for number, line in enumerate(_LINES, 1) if line.split()[0] not in opened]
        problem = (
            f"{len(lost)} of the file's {len(_LINES)} lines are not shown, from line {min(lost, default=0)}"
        )
        judge.that("SHELL-WHOLE-DIFF", not lost, problem)

        _same(judge, document, first.show("document"), "document")


def _shows(
    judge: Judge, requirement: str, text: str, due: dict[str, str], never: dict[str, str] | None = None
) -> None:
    for name, word in due.items():
        judge.that(requirement, word in text, f"{name} is not shown")
    for name, word in (never or {}).items():
        judge.that(requirement, word not in text, f"{name} is shown, which this mode must not read")


def _offers_no_action(judge: Judge, requirement: str, page: Page) -> None:
    fields = page.locator(":read-write:not([type=search]):visible").count()
    judge.that(requirement, not fields, "there is a field to type in")
    answers = page.get_by_role("button", name="Allow once", disabled=False).count()
    judge.that(requirement, not answers, "there is a button that answers a permission")


def _same(judge: Judge, fresh: str, switched: str, mode: str) -> None:
    problem = f"after a switch to {mode} mode it shows other text than a fresh one"
    judge.equal("SHELL-MODE-SWITCH", fresh.split(), switched.split(), problem)
