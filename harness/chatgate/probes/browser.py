"""Opening a page from disk, as its recipient would, and recording all that it does.

No request leaves the browser: each is answered from a local copy or refused.
"""

import copy
import mimetypes
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any
from urllib.parse import unquote, urlsplit

from playwright.sync_api import Browser, Error, Page, Route, WebSocket

from chatgate.contract.errors import TargetError
from chatgate.contract.jsonio import Json
from chatgate.probes.assets import Asset, safe_to_print
from chatgate.probes.exported import Export
from chatgate.probes.finding import Finding
from chatgate.probes.printing import Printout, print_out

DEADLINE_SECONDS = 120
IDLE_SECONDS = 120

_CHALLENGE = "https://challenge.invalid/"
# What interception cannot see, such as a WebSocket, goes to a proxy whose name does not resolve.
_NOWHERE = "http://proxy.invalid"


class PageError(TargetError):
    """The page hung, crashed the browser or went elsewhere."""


@dataclass
class Visit:
    """What a page did and showed."""

    requests: list[Finding] = field(default_factory=list)
    """Requests for anything but the page, its side files and its registered assets."""
    violations: list[Finding] = field(default_factory=list)
    unenforced: list[Finding] = field(default_factory=list)
    """What got through although a policy must forbid it."""
    used_assets: bool = False
    shown: dict[str, str] = field(default_factory=dict)
    """The text that a reader sees before any click, by theme."""
    elements: Json = field(default_factory=dict)
    """Links, pictures and controls: see `elements` in in_page.js."""
    copied: str = ""
    found: list[str] = field(default_factory=list)
    printed: Printout = field(default_factory=lambda: Printout("", whole=True))


def visit(
    browser: Browser,
    export: Export,
    *,
    words: Sequence[str] = (),
    assets: Sequence[Asset] = (),
    thorough: bool = True,
    afterwards: Callable[[Page], object] = lambda page: None,
) -> Visit:
    """`words` are waited for and then searched. A visit that is not thorough only opens and looks.

    Nothing that `afterwards` does with the page counts.
    """
    with TemporaryDirectory(prefix="chatgate-") as folder, _blank_page(browser) as page:
        path = Path(folder, "export.html")
        path.write_bytes(export.html or b"")
        reader = _Reader(page, path, export, assets)
        try:
            reader.open(words)
            if thorough:
                reader.use(words)
        except Error as error:
            cause = error.message.splitlines()[0].replace(path.as_uri(), "the page")
            raise PageError(f"the page did not survive {reader.phase}: {cause}") from error
        seen = copy.deepcopy(reader.visit)
        with suppress(Error):
            afterwards(page)
        return seen


@contextmanager
def _blank_page(browser: Browser) -> Iterator[Page]:
    context = browser.new_context(
        viewport={"width": 1280, "height": 900},
        service_workers="block",
        accept_downloads=False,
        proxy={"server": _NOWHERE, "bypass": "<-loopback>"},
    )
    try:
        context.set_default_timeout(DEADLINE_SECONDS * 1000)
        yield context.new_page()
    finally:
        context.close()


@cache
def _in_page_script() -> str:
    return Path(__file__).with_name("in_page.js").read_text(encoding="utf-8")


class _Reader:
    def __init__(self, page: Page, path: Path, export: Export, assets: Sequence[Asset]) -> None:
        self.visit = Visit()
        self.phase = "opening"
        self._page = page
        self._url = path.as_uri()
        self._scripted = export.markup.has_program
        self._assets = {asset.url: asset.content for asset in assets}
        self._side_files = export.side_files
        page.context.route("**/*", self._answer)
        page.context.expose_function("__chatgateViolation", self._violated)
        page.context.add_init_script(_in_page_script())
        page.on("websocket", self._connected)

    def open(self, words: Sequence[str]) -> None:
        self._page.goto(self._url)
        self._settle(words)
        self.visit.shown["light"] = self._call("text")
        self.visit.elements = self._call("elements")
        for url in self.visit.elements["hints"]:
            self._note(self.visit.requests, f"connects ahead to {safe_to_print(url)}")

    def use(self, words: Sequence[str]) -> None:
        self.phase = "changing the theme"
        self._page.emulate_media(color_scheme="dark")
        self._settle()
        self.visit.shown["dark"] = self._call("text")
        self._page.emulate_media(color_scheme="light")
        self.phase = "finding and copying"
        self.visit.found = self._call("find", list(words))
        self.visit.copied = self._call("copy")
        self.phase = "printing"
        self._call("rehearsePrint")
        self.visit.printed = print_out(self._page)
        self._settle()
        self.phase = "expanding"
        self._call("explore")
        self._settle()
        self.phase = "the test of its policy"
        self.visit.unenforced += [Finding("the policy", what) for what in self._call("challenge", _CHALLENGE)]
        if self._scripted:
            self.phase = "lying idle"
            self._let_time_pass()

    def _call(self, name: str, argument: object = None) -> Any:
        # Unlike `evaluate`, this has a deadline.
        script = f"async (argument) => [await __chatgate.{name}(argument)]"
        return self._page.wait_for_function(script, arg=argument).json_value()[0]

    def _settle(self, words: Sequence[str] = ()) -> None:
        self._call("settle", {"scripted": self._scripted, "words": list(words)})

    def _let_time_pass(self) -> None:
        """Fire the page's timers of the next minutes, without waiting for them."""
        session = self._page.context.new_cdp_session(self._page)
        expired: list[object] = []
        session.on("Emulation.virtualTimeBudgetExpired", lambda event: expired.append(event))
        session.send("Emulation.setVirtualTimePolicy", {"policy": "advance", "budget": IDLE_SECONDS * 1000})
        for _ in range(60):
            done = bool(expired)
            self._page.wait_for_timeout(50)
            if done:
                break

    def _answer(self, route: Route) -> None:
        url = route.request.url
        beside = unquote(urlsplit(url).path).removeprefix(
            unquote(urlsplit(self._url).path).removesuffix("export.html")
        )
        content = self._side_files.get(beside) if url.startswith("file:") else self._assets.get(url)
        if url == self._url and not self.visit.shown:
            route.continue_()
        elif content is not None:
            self.visit.used_assets |= url in self._assets
            kind = mimetypes.guess_type(urlsplit(url).path)[0] or "application/octet-stream"
            route.fulfill(body=content, content_type=kind, headers={"Access-Control-Allow-Origin": "*"})
        else:
            if url.startswith(_CHALLENGE):
                self.visit.unenforced.append(
                    Finding("the policy", f"let a {url[len(_CHALLENGE) :]} request out")
                )
            else:
                self._note(self.visit.requests, f"requests {safe_to_print(url)}")
            # An aborted navigation leaves the page in place; any other failure shows an error page.
            route.abort("aborted" if route.request.is_navigation_request() else "internetdisconnected")

    def _violated(self, directive: str, blocked: str) -> None:
        provoked = self.phase == "the test of its policy" and directive == "script-src-attr"
        if not provoked and not blocked.startswith(_CHALLENGE):
            self._note(self.visit.violations, f"{directive} blocked {safe_to_print(blocked)}")

    def _connected(self, socket: WebSocket) -> None:
        self._note(self.visit.requests, f"connects to {safe_to_print(socket.url)}")

    def _note(self, findings: list[Finding], what: str) -> None:
        finding = Finding(f"while {self.phase}", what)
        if finding not in findings:
            findings.append(finding)
