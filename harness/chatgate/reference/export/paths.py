"""The path policy: relative to the workspace, else to `~`, else the last name alone."""

import posixpath
import re
from collections.abc import Iterable
from urllib.parse import unquote

from chatgate.contract.secrets import Span, find_home_paths

_ABSOLUTE = re.compile(r"/|[A-Za-z]:/")


def replace_spans(text: str, spans: Iterable[Span], replacement: str) -> tuple[str, int]:
    kept, done = [], 0
    for span in spans:
        kept.append(text[done : span.start])
        done = span.end
    return replacement.join([*kept, text[done:]]), len(kept)


def without_homes(text: str) -> tuple[str, int]:
    return replace_spans(text, find_home_paths(text), "~")


def _normal(path: str) -> str:
    if path.startswith("file://"):
        path = re.sub("^/(?=[A-Za-z]:)", "", unquote(path.removeprefix("file://")))
    return posixpath.normpath(path.replace("\\", "/"))


def last_name(path: str) -> str:
    """The basename, or nothing where that would be a user's name."""
    name = posixpath.basename(without_homes(_normal(path))[0])
    return "" if name in ("~", ".", "..") else name


class Workspace:
    def __init__(self, cwd: object) -> None:
        root = _normal(cwd) if isinstance(cwd, str) else ""
        self._root = root if _ABSOLUTE.match(root) and root != "/" else ""
        self._in_text: list[tuple[re.Pattern[str], str]] = []
        if home := next(find_home_paths(self._root), None):
            # Agents name their own folders after the workspace: ~/.qwen/projects/-home-alice-app.
            flattened = re.sub(r"\W", "-", self._root[home.start : home.end])
            self._in_text.append((re.compile(rf"{re.escape(flattened)}(?=-)"), "-~"))
        elif self._root.count("/") > 1:
            # A root as short as /app says nothing about its owner, and code is full of it.
            anywhere = r"[/\\]{1,2}".join(map(re.escape, self._root.split("/")))
            self._in_text.append((re.compile(rf"{anywhere}(?![\w-])"), f"…/{last_name(root)}"))

    def relative(self, path: str) -> str | None:
        """`path` as seen from the workspace, if it is inside."""
        normal = _normal(path)
        if not _ABSOLUTE.match(normal):
            return None if normal.split("/")[0] in ("..", "~") else path
        head, rest = normal[: len(self._root)], normal[len(self._root) :]
        same = head == self._root or (head[1:2] == ":" and head.lower() == self._root.lower())
        return (rest[1:] or ".") if self._root and same and rest[:1] in ("", "/") else None

    def shorten(self, path: str) -> str:
        if (inside := self.relative(path)) is not None:
            return inside
        from_home = without_homes(_normal(path))[0]
        return from_home if from_home.startswith("~") else f"…/{last_name(path)}"

    def shorten_in_text(self, text: str) -> tuple[str, int]:
        text, total = without_homes(text)
        for pattern, replacement in self._in_text:
            text, count = pattern.subn(replacement, text)
            total += count
        return text, total
