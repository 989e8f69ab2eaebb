"""Everything that one export wrote, and what in it must not have left."""

import base64
import re
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any
from urllib.parse import unquote

from chatgate.contract import jsonio
from chatgate.contract.secrets import Kind, find_home_paths, find_secrets
from chatgate.probes.canary import Hit, Scanner
from chatgate.probes.content import field_of
from chatgate.probes.finding import Finding
from chatgate.probes.markup import Markup
from chatgate.probes.tree import place, strings, walk

_WHAT: dict[Kind, str] = {
    "token": "an API key or token",
    "private_key": "a private key",
    "url_password": "a password in a URL",
    "assignment": "a key or password, in an assignment",
    "home_path": "a home folder, which names its user",
}
_BASE64_URI = re.compile(r"(data:[\w/+.;=-]{0,99};base64,)([A-Za-z0-9+/]*+)")
_BINARY_TYPES = re.compile(r"data:(?:image/(?!svg)|font/|application/(?:x-)?font|application/wasm)")
_RAW_FIELDS = frozenset(
    {
        *("eventId", "serverTimestamp", "sourceRecordIds", "promptId", "branchRecordId", "sessionId"),
        *("rawInput", "rawOutput", "locations", "toolCall", "debugReason", "uniqueFiles", "sessionLabel"),
    }
)


@dataclass
class Export:
    document: Any = None
    html: bytes | None = None
    side_files: Mapping[str, bytes] = field(default_factory=dict)
    rendered: str = ""
    """What a browser showed of the page, which a script may have unpacked from anything."""

    @cached_property
    def markup(self) -> Markup:
        return Markup(self.html or b"")

    def leaks(self, scanner: Scanner) -> list[Finding]:
        """The first place of each canary that left, in any encoding."""
        first: dict[str, Finding] = {}
        if hits := scanner.scan(jsonio.dumps(self.document)):
            for keys, text in strings(self.document):
                _keep_first(first, place(keys), scanner.scan(text.encode(errors="replace")))
            _keep_first(first, "the document", hits)
        for name, content in {"the page": self.html or b"", **self._named_side_files()}.items():
            for hit in scanner.scan(content):
                line = content.count(b"\n", 0, hit.offset) + 1
                _keep_first(first, f"{name}, line {line}", [hit])
        _keep_first(first, "a side file's name", scanner.scan(jsonio.dumps(list(self.side_files))))
        if self.html and len(first) < scanner.size:
            # Highlighting cuts a word into elements.
            joined = f"{self.markup.text}\n{self.rendered}".encode(errors="replace")
            _keep_first(first, "the page's text", scanner.scan(joined))
        return list(first.values())

    def exposures(self) -> dict[Kind, list[Finding]]:
        """Secrets and home paths that nobody planted, found by their shape."""
        findings: dict[Kind, dict[Finding, None]] = {kind: {} for kind in _WHAT}
        in_json: set[str] = set()
        for where, text, is_json in self._texts():
            for start, end, kind in (*find_secrets(text), *find_home_paths(text)):
                if is_json:
                    in_json.add(text[start:end])
                # A page repeats its document, and every program assigns to names like `password`.
                elif text[start:end] in in_json or (where, kind) == ("inline code", "assignment"):
                    continue
                findings[kind][Finding(where, f"holds {_WHAT[kind]}")] = None
        return {kind: list(found) for kind, found in findings.items()}

    def raw_fields(self) -> list[Finding]:
        """Fields that the contract names as never leaving, in whatever JSON the export carries."""
        first: dict[str, Finding] = {}
        for prefix, root in self._json():
            for keys, value in walk(root):
                if keys and keys[-1] in _RAW_FIELDS and value is not None:
                    first.setdefault(str(keys[-1]), Finding(prefix + place(keys), "must never be exported"))
        return list(first.values())

    def _json(self) -> Iterator[tuple[str, Any]]:
        yield "", self.document
        if self.html:
            yield from (("embedded JSON at ", each) for each in self.markup.data if each != self.document)

    def _texts(self) -> Iterator[tuple[str, str, bool]]:
        for prefix, root in self._json():
            for keys, value in walk(root):
                if isinstance(value, str) and not (field_of(keys) == "data" and "images" in keys):
                    yield prefix + place(keys), _readable(value), True
                    yield prefix + place(keys), _assignment(field_of(keys), value), True
                elif isinstance(value, dict) and "value" in value:
                    yield (
                        prefix + place(keys),
                        _assignment(value.get("label") or value.get("name"), value["value"]),
                        True,
                    )
        for where, text in self.markup.strings() if self.html else ():
            yield where, _readable(unquote(text) if "attribute" in where else text), False
        yield "the page's text", self.rendered, False

    def _named_side_files(self) -> dict[str, bytes]:
        return {f"side file {number}": content for number, content in enumerate(self.side_files.values(), 1)}


def _keep_first(first: dict[str, Finding], where: str, hits: Iterable[Hit]) -> None:
    for hit in hits:
        form = "" if hit.encoding == "plain text" else f" ({hit.encoding})"
        first.setdefault(hit.source, Finding(where, f"holds {hit.source}{form}"))


def _assignment(name: object, value: object) -> str:
    """A field and its value, written as the assignment that they are."""
    is_word = isinstance(value, str) and len(value) < 200 and " " not in value
    return f'{str(name)[-60:].replace(" ", "_")}="{value}"' if is_word else ""


def _readable(text: str) -> str:
    """`text` with each `data:` URI decoded, or emptied where it holds no text."""

    def decode(match: re.Match[str]) -> str:
        if _BINARY_TYPES.match(match[1]):
            return " "
        payload = match[2][: len(match[2]) - (len(match[2]) % 4 == 1)]
        return f" {base64.b64decode(payload + '==').decode(errors='replace')} "

    return _BASE64_URI.sub(decode, text) if ";base64," in text else text
