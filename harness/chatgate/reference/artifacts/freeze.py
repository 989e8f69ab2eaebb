"""Turning an HTML file and its local dependencies into one document that needs no workspace."""

import base64
import re
from typing import Any
from urllib.parse import quote, unquote, urljoin, urlsplit

import tinycss2  # type: ignore[import-untyped]
from selectolax.lexbor import LexborHTMLParser, LexborNode

from chatgate.reference.artifacts.errors import CaptureError
from chatgate.reference.artifacts.kinds import mime_of
from chatgate.reference.artifacts.workspace import Workspace, settled_fingerprint_of

# Stands for the workspace while URLs are resolved. The name is reserved: it leads nowhere.
ORIGIN = "https://workspace.invalid/"
MAX_DOCUMENT_BYTES = 48 << 20
MAX_DEPTH = 24

_EMBEDS = {
    "src": "img, source, video, audio, track, embed, input, script, iframe",
    "href": "link, image",
    "xlink:href": "image",
    "poster": "video",
    "data": "object",
    "background": "body, table, td",
}
_IMPORT = re.compile(r"""\b(from\s*+|import\s*+\(?\s*+)(["'])(\.{0,2}/[^"'\n]{1,1000}+)\2""")
_CANDIDATE = re.compile(r"([^\s,]\S*+)(?:(?<=,)|([^,]*+))")


class Freezer:
    def __init__(self, workspace: Workspace) -> None:
        self.workspace = workspace
        self.fingerprints: dict[str, str] = {}
        self._embedded: dict[str, str] = {}
        self._depth = 0
        self._room = MAX_DOCUMENT_BYTES

    def freeze(self, path: str) -> str:
        try:
            return self._html(self.read(path), ORIGIN + quote(path))
        except RecursionError as error:
            raise CaptureError("dependencies_incomplete") from error

    def verify(self) -> None:
        """A document stitched from two versions is worse than no cover."""
        if any(self.workspace.fingerprint(path) != seen for path, seen in self.fingerprints.items()):
            raise CaptureError("source_changed")

    def read(self, path: str) -> bytes:
        with self.workspace.open_source(path) as file:
            self.fingerprints.setdefault(path, settled_fingerprint_of(file))
            content = file.read(MAX_DOCUMENT_BYTES + 1)
        if len(content) > MAX_DOCUMENT_BYTES:
            raise CaptureError("too_large")
        return content

    def embed(self, reference: str, base: str) -> str:
        """A `data:` URL for a local file. Any other reference stays as it is."""
        url = _resolve(reference, base)
        if not url.startswith(ORIGIN) or reference.strip()[:1] in ("", "#"):
            return reference
        parts = urlsplit(url)
        path = unquote(parts.path[1:])
        room = self._room
        if path not in self._embedded:
            self._embedded[path] = self._data_url(path)
        self._room = room - len(self._embedded[path])
        if self._room < 0:
            raise CaptureError("dependencies_incomplete")
        return self._embedded[path] + (f"#{parts.fragment}" if parts.fragment else "")

    def _data_url(self, path: str) -> str:
        if self._depth == MAX_DEPTH:  # Files that import each other end here too.
            raise CaptureError("dependencies_incomplete")
        try:
            content = self.read(path)
        except CaptureError as error:
            raise CaptureError("dependencies_incomplete") from error
        mime = mime_of(path)
        rewrite = {"text/html": self._html, "text/css": self._css, "text/javascript": self._script}.get(mime)
        if rewrite:
            self._depth += 1
            content, mime = rewrite(content, ORIGIN + quote(path)).encode(), f"{mime};charset=utf-8"
            self._depth -= 1
        return f"data:{mime};base64,{base64.b64encode(content).decode()}"

    def _html(self, content: bytes, base: str) -> str:
        page = LexborHTMLParser(content, encoding=True)
        if declared := page.css_first("base[href]"):
            base = _resolve(declared.attributes["href"] or "", base)
        for hint in page.css("link:not([rel~=stylesheet i])"):
            hint.decompose()
        for name, selector in _EMBEDS.items():
            for node in page.css(selector):
                if reference := node.attributes.get(name):
                    node.attrs[name] = self.embed(reference, base)
                    _drop_attributes(node, "integrity", "loading")
        for node in page.css("[srcset]"):
            candidates = _CANDIDATE.findall(node.attributes["srcset"] or "")
            node.attrs["srcset"] = ", ".join(
                self.embed(url.rstrip(","), base) + size for url, size in candidates
            )
        for node in page.css("[style*='url(' i], [style*='image-set(' i]"):
            node.attrs["style"] = self._css((node.attributes["style"] or "").encode(), base)
        for node in page.css("style, script[type=module i]"):
            if node.child:
                rewrite = self._css if node.tag == "style" else self._script
                node.child.replace_with(rewrite(node.text().encode(), base))
        return page.html or ""

    def _css(self, content: bytes, base: str) -> str:
        tokens = tinycss2.parse_component_value_list(content.decode("utf-8-sig", "replace"))
        self._embed_in_css(tokens, base, strings_are_urls=False)
        return str(tinycss2.serialize(tokens))

    def _embed_in_css(self, tokens: list[Any], base: str, *, strings_are_urls: bool) -> None:
        importing = False
        for token in tokens:
            if token.type == "url" or (token.type == "string" and (strings_are_urls or importing)):
                if (url := self.embed(token.value, base)) != token.value:
                    quoted = f'"{tinycss2.serializer.serialize_string_value(url)}"'
                    token.representation = f"url({quoted})" if token.type == "url" else quoted
            elif token.type == "function":
                takes_urls = token.lower_name in ("url", "image-set", "-webkit-image-set")
                self._embed_in_css(token.arguments, base, strings_are_urls=takes_urls)
            elif token.type.endswith("block"):
                self._embed_in_css(token.content, base, strings_are_urls=False)
            if token.type not in ("whitespace", "comment"):
                importing = token.type == "at-keyword" and token.lower_value == "import"

    def _script(self, content: bytes, base: str) -> str:
        def link(match: re.Match[str]) -> str:
            url = _resolve(match[3], base)
            # A missing file may be named in a comment only. If it is really imported, the renderer sees it.
            if url.startswith(ORIGIN) and self.workspace.exists(unquote(urlsplit(url).path[1:])):
                url = self.embed(url, base)
            return f"{match[1]}{match[2]}{url}{match[2]}"

        return _IMPORT.sub(link, content.decode("utf-8-sig", "replace"))


def _resolve(reference: str, base: str) -> str:
    try:
        return urljoin(base, reference.strip().replace("\\", "/"))
    except ValueError:
        return reference


def _drop_attributes(node: LexborNode, *names: str) -> None:
    for name in names:
        if name in node.attrs:
            del node.attrs[name]
