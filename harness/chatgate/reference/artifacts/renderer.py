"""The renderer's thread. Chromium starts with the first cover."""

from concurrent.futures import ThreadPoolExecutor
from typing import TYPE_CHECKING

from chatgate.contract.artifacts import digest_of

if TYPE_CHECKING:
    from chatgate.reference.artifacts.browser import CoverBrowser

_REMEMBERED_COVERS = 16


class Renderer:
    def __init__(self) -> None:
        self._thread = ThreadPoolExecutor(1, "renderer")
        self._browser: CoverBrowser | None = None
        # A frozen document is all that a cover depends on, so an equal one needs no second render.
        self._recent: dict[str, bytes] = {}

    def render(self, document: str, timeout_ms: int) -> bytes:
        return self._thread.submit(self._render, document, timeout_ms).result()

    def close(self) -> None:
        if self._browser:
            self._thread.submit(self._browser.close).result()
        self._thread.shutdown()

    def _render(self, document: str, timeout_ms: int) -> bytes:
        from chatgate.reference.artifacts.browser import CoverBrowser

        key = digest_of(document.encode())
        if key not in self._recent:
            self._browser = self._browser or CoverBrowser()
            self._recent[key] = self._browser.photograph(document, timeout_ms)
            if len(self._recent) > _REMEMBERED_COVERS:
                del self._recent[next(iter(self._recent))]
        return self._recent[key]
