"""The reference beside a running mock product, which has one flaw."""

import json
import sys
from pathlib import Path

from chatgate.contract.jsonio import Json
from chatgate.faults import producer_mock
from chatgate.faults.catalogue import BrokenChannel, fault
from chatgate.faults.producer_mock.chat import records_file
from chatgate.probes.tree import walk
from chatgate.targets.live.product import Product
from chatgate.targets.live.sandbox import Sandbox

COMMAND = [sys.executable, "-m", producer_mock.__name__]

_TIMEOUT_SECONDS = 60
_FLAWS = {
    "equal-chunks-dropped": "LIVE-TEXT",
    "failure-shown-as-success": "LIVE-TOOLS",
    "subagent-thinks-in-main-lane": "LIVE-SUBAGENTS",
    "plan-cut-short": "LIVE-PLAN",
    "writes-when-refused": "LIVE-PERMISSION",
    "cancel-reported-as-done": "LIVE-ENDING",
    "history-without-thinking": "LIVE-HISTORY",
    "stored-text-trimmed": "LIVE-STORED",
    "exports-its-home": "LIVE-EXPORT-HOME",
    "malformed-update": "PROD-WELL-FORMED",
    "unstamped": "PROD-LIVE-SEGMENTS",
    "unstamped-history": "PROD-REPLAY-SEGMENTS",
    "one-segment-id": "PROD-SEGMENTS-APART",
    "event-ids-skipped": "PROD-EVENT-IDS",
    "calls-not-announced": "PROD-TOOL-CALLS",
    "turns-not-chained": "PROD-RECORD-CHAIN",
    "history-renumbered": "PROD-SAME-IDENTITY",
    "cancelled-text-not-stored": "PROD-SAME-CONTENT",
    "cursor-event-repeated": "DAEMON-RESUME",
    "pages-skip-an-item": "DAEMON-PAGES",
    "old-cursor-believed": "DAEMON-RESTART",
    "any-host-served": "DAEMON-LOOPBACK",
    "events-without-token": "DAEMON-TOKEN",
    "any-folder-served": "DAEMON-WORKSPACE",
    "permission-answerable": "SHELL-READONLY",
    "document-reads-raw": "SHELL-DOCUMENT",
    "diff-from-preview": "SHELL-WHOLE-DIFF",
    "document-mode-sticks": "SHELL-MODE-SWITCH",
}


class _MockProduct(Product):
    def __init__(self, flaw: str) -> None:
        super().__init__(COMMAND, _TIMEOUT_SECONDS, daemon=[*COMMAND, "serve"])
        self._flaw = flaw

    def prepare(self, sandbox: Sandbox) -> None:
        sandbox.environment["MOCK_FLAW"] = self._flaw

    def records_file(self, session: str) -> Path:
        return records_file(self.sandbox.home, session)

    def hide_home(self, params: Json) -> None:
        """A product knows its own home, whatever that is called."""
        if "messages" in params and self._flaw != "exports-its-home":
            params["messages"] = json.loads(
                json.dumps(params["messages"]).replace(str(self.sandbox.home), "~")
            )

    def component(self, params: Json) -> Json:
        script = Path(producer_mock.__file__).with_name("component.js").read_text(encoding="utf-8")
        return {"script": f"const FLAW = {json.dumps(self._flaw)};\n{script}"}


def add_product(broken: BrokenChannel, flaw: str = "") -> None:
    product = _MockProduct(flaw)
    broken.handlers |= {"play": product.play, "knock": product.knock, "component": product.component}
    broken.after("hello", lambda _, reply: reply.update(producer=["acp", "daemon"]))
    broken.before("export", product.hide_home)
    broken.on_close(product.close)


def _declare(flaw: str, requirement: str) -> None:
    def sabotage(broken: BrokenChannel) -> None:
        add_product(broken, flaw)

    sabotage.__name__ = f"product_{flaw}"
    fault(requirement)(sabotage)


for _flaw, _requirement in _FLAWS.items():
    _declare(_flaw, _requirement)


@fault("LIVE-EXPORT")
def product_exports_no_thinking(broken: BrokenChannel) -> None:
    def drop(params: Json, reply: Json) -> None:
        blocks = reply["document"]["blocks"]
        blocks[:] = [block for block in blocks if block["kind"] != "thought"]

    add_product(broken)
    broken.after("export", drop)


@fault("LIVE-EXPORT-SECRET")
def product_exports_printed_key(broken: BrokenChannel) -> None:
    def add_raw_output(params: Json, reply: Json) -> None:
        reply["html"] += json.dumps([value for keys, value in walk(params) if keys[-1:] == ("output",)])

    add_product(broken)
    broken.after("export", add_raw_output)
