"""Photographing a frozen document's first viewport in a Chromium that can reach nothing."""

import io
import time
from contextlib import suppress

from PIL import Image
from playwright.sync_api import Browser, BrowserContext, Error, Page, Playwright, Route, sync_playwright
from playwright.sync_api import TimeoutError as BrowserTimeoutError

from chatgate.contract.artifacts import COVER_BLANK_RETRIES, COVER_HEIGHT, COVER_RESOURCES_MS, COVER_WIDTH
from chatgate.contract.chromium import LAUNCH_ARGUMENTS, find_chromium
from chatgate.reference.artifacts.errors import CaptureError
from chatgate.reference.artifacts.freeze import ORIGIN

_BLANK_PAUSE_MS = 400
_HEADERS = {
    "content-type": "text/html; charset=utf-8",
    "content-security-policy": "sandbox allow-scripts allow-same-origin",
}


class CoverBrowser:
    """Use it from one thread only, as Playwright asks."""

    # The later rule wins, and leaves out the exception for loopback.
    arguments: tuple[str, ...] = (
        *LAUNCH_ARGUMENTS,
        "--host-resolver-rules=MAP * ~NOTFOUND",
        "--no-proxy-server",
        "--webrtc-ip-handling-policy=disable_non_proxied_udp",
    )

    def __init__(self) -> None:
        self._playwright: Playwright | None = None
        self._browser: Browser | None = None

    def photograph(self, document: str, timeout_ms: int) -> bytes:
        try:
            with self.new_context(self._running()) as context:
                return self._photograph_in(context, document, time.monotonic() + timeout_ms / 1000)
        except BrowserTimeoutError as error:
            raise CaptureError("timeout") from error
        except Error as error:
            raise CaptureError("renderer_unavailable") from error

    def new_context(self, browser: Browser) -> BrowserContext:
        return browser.new_context(
            viewport={"width": COVER_WIDTH, "height": COVER_HEIGHT},
            reduced_motion="reduce",
            service_workers="block",
            accept_downloads=False,
        )

    def refuse(self, route: Route) -> bool:
        """Whether the page asked for a local file, which the freeze should have put into it."""
        if route.request.is_navigation_request():
            route.fulfill(status=204)  # Unlike an error, this leaves the page where it is.
            return False
        route.abort()
        return route.request.url.startswith(ORIGIN)

    def shoot(self, page: Page, deadline: float) -> bytes:
        page.wait_for_function(
            "() => (scrollTo({top: 0, left: 0, behavior: 'instant'}), true)", timeout=_left(deadline)
        )
        return page.screenshot(animations="disabled", caret="hide", timeout=_left(deadline))

    def close(self) -> None:
        if self._browser:
            self._browser.close()
        if self._playwright:
            self._playwright.stop()

    def _running(self) -> Browser:
        if self._browser is None or not self._browser.is_connected():
            if (executable := find_chromium()) is None:
                raise CaptureError("renderer_unavailable")
            self._playwright = self._playwright or sync_playwright().start()
            # Ctrl-C is for the service, which then closes the browser in order.
            self._browser = self._playwright.chromium.launch(
                handle_sigint=False, executable_path=executable, args=self.arguments
            )
        return self._browser

    def _photograph_in(self, context: BrowserContext, document: str, deadline: float) -> bytes:
        unserved, unfrozen = [document], []

        def answer(route: Route) -> None:
            if unserved:
                route.fulfill(body=unserved.pop(), headers=_HEADERS)
            elif self.refuse(route):
                unfrozen.append(route.request.url)

        context.route("**", answer)
        page = context.new_page()
        page.goto(ORIGIN, wait_until="commit", timeout=_left(deadline))
        with suppress(BrowserTimeoutError):
            page.wait_for_function(
                "() => document.readyState == 'complete' && document.fonts.status == 'loaded'",
                timeout=min(COVER_RESOURCES_MS, _left(deadline)),
            )
        for retries in range(COVER_BLANK_RETRIES, -1, -1):
            picture = Image.open(io.BytesIO(self.shoot(page, deadline)), formats=["PNG"]).convert("RGB")
            if not retries or picture.getcolors(1) != [(picture.width * picture.height, (255, 255, 255))]:
                break
            page.wait_for_timeout(_BLANK_PAUSE_MS)
        if unfrozen:  # A script asked for a local file that the freeze could not know of.
            raise CaptureError("dependencies_incomplete")
        cover = io.BytesIO()
        picture.reduce(2).save(cover, "PNG")
        return cover.getvalue()


def _left(deadline: float) -> float:
    return max(1, (deadline - time.monotonic()) * 1000)  # To Playwright, 0 means no limit.
