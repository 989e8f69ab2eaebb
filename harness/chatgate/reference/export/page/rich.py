"""The rich content of one page, within its budget. What is not rendered keeps its source."""

import time

from chatgate.contract import budgets
from chatgate.reference.export.page import code, diagrams, formulas
from chatgate.reference.export.page.markup import element, escape, verbatim

MAX_HIGHLIGHT_LENGTH = 50_000
MAX_TOTAL_HIGHLIGHT_LENGTH = 500_000
# The highlighter is quadratic in the length of a line.
MAX_HIGHLIGHT_LINE = 1_000
MAX_FORMULAS = 5_000
MAX_DRAWING_SECONDS = 30

_PLAIN = ("", "text", "txt", "plain", "plaintext", "console", "output", "log")


class Rich:
    def __init__(self) -> None:
        self.fallbacks = 0
        self.styles: dict[str, str] = {}
        self._tasks = 0
        self._formulas = 0
        self._highlighted = 0
        self._drawing_seconds = 0.0

    def fence(self, source: str, info: str) -> str:
        language = "".join(info.lower().split()[:1])
        source = source.removesuffix("\n")
        if language in ("math", "latex") and (formula := self._typeset(source, display=True)):
            return f'<div class="formula">{formula}</div>' + (verbatim(source) if language == "latex" else "")
        if language == "mermaid":
            return self._diagram(source)
        html = self.patch(source) if language in ("diff", "patch") else self.source(source, language)
        return f'<figure class="code">{element("figcaption", "caption", info)}{html}</figure>'

    def source(self, text: str, language: str) -> str:
        if language in _PLAIN or not text or "\x1b" in text:
            return verbatim(text)
        room = min(MAX_HIGHLIGHT_LENGTH, MAX_TOTAL_HIGHLIGHT_LENGTH - self._highlighted)
        if not self._start_task(len(text) <= room and max(map(len, text.split("\n"))) <= MAX_HIGHLIGHT_LINE):
            return verbatim(text)
        self._highlighted += len(text)
        return code.highlighted(text, language) or verbatim(text)

    def patch(self, text: str) -> str:
        return code.coloured_patch(text) if self._start_task() else verbatim(text)

    def change(self, old: str, new: str) -> str:
        if self._start_task():
            return code.coloured_patch(code.patch_of(old, new))
        sides = (("Before", old), ("After", new))
        return "".join(element("p", "aside", side) + verbatim(text) for side, text in sides if text)

    def formula(self, source: str, display: bool) -> str:
        if html := self._typeset(source, display):
            return f'<span class="formula">{html}</span>' if display else html
        self.fallbacks += 1
        mark = "$$" if display else "$"
        return f"<code>{mark}{escape(source)}{mark}</code>"

    def _typeset(self, source: str, display: bool) -> str | None:
        self._formulas += 1
        return formulas.typeset(source, display, self.styles) if self._formulas <= MAX_FORMULAS else None

    def _diagram(self, source: str) -> str:
        if self._start_task(self._drawing_seconds < MAX_DRAWING_SECONDS):
            start = time.monotonic()
            picture = diagrams.drawn(source)
            self._drawing_seconds += time.monotonic() - start
            if picture:
                return (
                    f'<figure class="code diagram"><div class="picture">{picture}</div>'
                    f'<figcaption class="caption">mermaid</figcaption>{verbatim(source)}</figure>'
                )
            self.fallbacks += 1
        caption = '<figcaption class="caption">mermaid · not drawn, shown as source</figcaption>'
        return f'<figure class="code">{caption}{verbatim(source)}</figure>'

    def _start_task(self, affordable: bool = True) -> bool:
        started = affordable and self._tasks < budgets.MAX_RICH_TASKS
        self._tasks += started
        self.fallbacks += not started
        return started
