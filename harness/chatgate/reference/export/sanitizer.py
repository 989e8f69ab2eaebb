"""The one way by which a value of the model enters a document. It takes any JSON value, and keeps notes."""

import re
from collections.abc import Callable
from typing import Any, TypeVar

from chatgate.contract import budgets, jsonio
from chatgate.contract.jsonio import Json
from chatgate.contract.secrets import MASK, find_home_paths, find_secrets
from chatgate.reference.export import markdown_policy, rasters, urls
from chatgate.reference.export.notes import Notes
from chatgate.reference.export.paths import Workspace, replace_spans
from chatgate.reference.export.rasters import Raster

TERMINAL_ESCAPE = re.compile(r"\x1b(?:\[[0-?]*+[ -/]*+[@-~]|\][^\x07\x1b\n]*+(?:\x07|\x1b\\)|\([A-Z0-9])")
CUT_MARK = "\n\n[cut at the size limit]"

# A shorter session id could be an ordinary word.
_DISTINCTIVE_LENGTH = 12

T = TypeVar("T")


def present(**fields: object) -> Json:
    return {name: value for name, value in fields.items() if value is not None}


def one_of(value: object, allowed: tuple[str, ...]) -> str | None:
    return value if isinstance(value, str) and value in allowed else None


def count(value: object) -> int | None:
    if isinstance(value, bool) or not isinstance(value, int | float):
        return None
    return int(value) if 0 <= value <= budgets.MAX_COUNT and value == int(value) else None


def utf8_size(text: str) -> int:
    return len(text) if text.isascii() else len(text.encode("utf-8", "surrogatepass"))


def utf8_head(text: str, size: int) -> str:
    return text[:size].encode()[:size].decode(errors="ignore")


def _private_parts(text: str) -> list[str]:
    return [text[span.start : span.end] for span in (*find_secrets(text), *find_home_paths(text))]


class Sanitizer:
    """Each method gives None for a value that is absent or of the wrong type."""

    def __init__(self, metadata: Json) -> None:
        self.notes = Notes()
        self.raster_room = budgets.MAX_TOTAL_RASTER_BYTES
        self.workspace = Workspace(metadata.get("cwd"))
        session = metadata.get("sessionId")
        self._session = session if isinstance(session, str) and len(session) >= _DISTINCTIVE_LENGTH else ""
        self._aliases: dict[tuple[str, str], str] = {}

    def take_notes(self) -> Notes:
        notes, self.notes = self.notes, Notes()
        return notes

    def typed(self, value: object, expected: type[T]) -> T | None:
        if isinstance(value, expected):
            return value
        if value is not None:
            self.notes["field_malformed"] += 1
        return None

    def masked(self, text: str) -> str:
        """Masking comes before any cut, which could leave half a secret that nothing recognises."""
        text = jsonio.mend(text)
        if "\x1b" in text or "\\_" in text:
            # The page hides what can break up a secret: grep's colours, and Markdown's escape in `ghp\_`.
            plain = TERMINAL_ESCAPE.sub("", text).replace("\\_", "_")
            if _private_parts(plain) != _private_parts(text):
                text = plain
        text, secrets = replace_spans(text, find_secrets(text), MASK)
        if self._session and self._session in text:
            secrets += text.count(self._session)
            text = text.replace(self._session, MASK)
        text, paths = self.workspace.shorten_in_text(text)
        if secrets or paths:
            self.notes.update(secret_masked=secrets, path_shortened=paths)
        return text

    def text(self, value: object) -> str | None:
        text = self.typed(value, str)
        return text and self._cut(self.masked(text), budgets.MAX_TEXT_BYTES)

    def named_text(self, name: object, value: object) -> str | None:
        """A value whose name stands in another field, as in a table."""
        if isinstance(name, str) and isinstance(value, str):
            lead = f'{name[-60:].replace(" ", "_")}="'
            if any(
                span.start == len(lead) and span.kind == "assignment"
                for span in find_secrets(f'{lead}{value}"')
            ):
                self.notes["secret_masked"] += 1
                return MASK
        return self.text(value)

    def markdown(self, value: object) -> str | None:
        text = self.typed(value, str)
        if not text:
            return text
        text, room = self.masked(text), budgets.MAX_TEXT_BYTES
        too_long = utf8_size(text) > room
        admit: Callable[[str], str | None] = (lambda _: None) if too_long else self._markdown_images()
        # A cut can turn code into a link, and a refusal can lengthen the text, so the two take turns.
        while utf8_size(text := markdown_policy.apply(text, admit, self.notes)) > budgets.MAX_TEXT_BYTES:
            text, room = self._cut(text, room), room * 7 // 8
        return text

    def _markdown_images(self) -> Callable[[str], str | None]:
        verdicts: dict[str, str | None] = {}

        def admit(uri: str) -> str | None:
            if uri not in verdicts:
                raster = self._admitted(rasters.of_uri(uri))
                verdicts[uri] = raster.uri if raster else None
                if raster:
                    verdicts[raster.uri] = raster.uri
            return verdicts[uri]

        return admit

    def label(self, value: object, limit: int = budgets.MAX_LABEL_LENGTH) -> str | None:
        text = self.typed(value, str)
        text = text and self.masked(text)
        if text and len(text) > limit:
            self.notes["text_cut"] += 1
            return text[: limit - 1] + "…"
        return text

    def path(self, value: object) -> str | None:
        path = self.typed(value, str)
        if not path:
            return path
        short = self.workspace.shorten(path)
        self.notes["path_shortened"] += short != path
        return self.label(short, budgets.MAX_PATH_LENGTH)

    def folder(self, value: object) -> str | None:
        """A working folder is told only from inside the workspace."""
        path = self.typed(value, str)
        if path and self.workspace.relative(path) is None:
            self.notes["path_shortened"] += 1
            return None
        return self.path(path) or None

    def url(self, value: object) -> str | None:
        url = self.text(value)
        if not url:
            return url
        safe = urls.cleaned(url)
        if safe != url:
            self.notes["link_refused" if safe is None else "link_cleaned"] += 1
        return "(link removed)" if safe is None else safe

    def image(self, raster: Raster | None) -> Raster | None:
        admitted = self._admitted(raster)
        if admitted != raster or not admitted:
            self.notes["image_metadata_removed" if admitted else "image_refused"] += 1
        return admitted

    def items(self, value: object) -> list[Any]:
        items = self.typed(value, list) or []
        if len(items) > budgets.MAX_ARRAY_ITEMS:
            self.notes["list_cut"] += 1
        return items[: budgets.MAX_ARRAY_ITEMS]

    def objects(self, value: object) -> list[Json]:
        return [item for item in self.items(value) if self.typed(item, dict) is not None]

    def texts(self, value: object) -> list[str]:
        return [self.text(item) or "" for item in self.items(value)]

    def alias(self, kind: str, native: str) -> str:
        """An opaque id that is the same wherever `native` comes again."""
        return self._aliases.setdefault((kind, native), f"{kind}-{len(self._aliases) + 1}")

    def _admitted(self, raster: Raster | None) -> Raster | None:
        admitted = rasters.admitted(raster) if raster and raster.size <= self.raster_room else None
        if not admitted or admitted.size > self.raster_room:
            return None
        self.raster_room -= admitted.size
        return admitted

    def _cut(self, text: str, size: int) -> str:
        if utf8_size(text) <= size:
            return text
        self.notes["text_cut"] += 1
        # Half a mask after `password=` would read as a password.
        head = utf8_head(text, size - len(CUT_MARK))
        split_mask = text.find(MASK, len(head) - len(MASK) + 1, len(head) + len(MASK) - 1)
        return (head if split_mask < 0 else head[:split_mask]) + CUT_MARK
