"""An HTML file as a browser parses it, before any script runs."""

import re
from collections.abc import Iterator
from functools import cached_property
from typing import Any

from selectolax.lexbor import LexborHTMLParser, LexborNode

from chatgate.contract import jsonio
from chatgate.contract.jsonio import Json
from chatgate.probes.assets import names_a_digest, names_a_moving_version, safe_to_print
from chatgate.probes.finding import Finding

_REMOTE = re.compile(r"\s*(?:https?:|[/\\]{2})", re.IGNORECASE)
_PROGRAM_TYPES = ("", "module", "text/javascript", "application/javascript")
_POLICY = 'meta[http-equiv="content-security-policy" i]'
_RENDERER = 'script[src], link[rel~="stylesheet" i], link[rel~="modulepreload" i]'


class Markup:
    def __init__(self, html: bytes) -> None:
        self._tree = LexborHTMLParser(html)

    @cached_property
    def policies(self) -> list[str]:
        """The policies that a browser takes up: those of the head."""
        return [_attribute(meta, "content") for meta in self._tree.css(f"head > {_POLICY}")]

    def before_policy(self) -> list[str]:
        """The tags of the scripts, styles and links that run or load before the first policy binds."""
        early = []
        for node in self._tree.css(f"head > {_POLICY}, script, style, base, {_RENDERER}"):
            if node.tag == "meta":
                break
            if node.tag != "script" or _is_program(node):
                early.append(str(node.tag))
        return early

    @cached_property
    def has_program(self) -> bool:
        return any(map(_is_program, self._tree.css("script")))

    @cached_property
    def data(self) -> list[Any]:
        """The value of each script element that holds JSON."""
        values = []
        for script in self._tree.css('script[type*="json" i]'):
            try:
                values.append(jsonio.loads_mended(script.text().encode()))
            except (ValueError, RecursionError):
                values.append(script.text())
        return values

    @cached_property
    def document(self) -> Json | None:
        """The export document that the page carries."""
        return next((value for value in self.data if is_document(value)), None)

    def broken_data(self) -> list[Finding]:
        return [
            Finding("the page", "carries JSON that does not parse")
            for each in self.data
            if isinstance(each, str)
        ]

    def remote_code(self) -> list[tuple[str, str, str]]:
        """The tag, URL and integrity of each remote script and stylesheet."""
        links = (
            (node, _attribute(node, "src" if node.tag == "script" else "href"))
            for node in self._tree.css(_RENDERER)
        )
        return [
            (str(node.tag), url, _attribute(node, "integrity")) for node, url in links if _REMOTE.match(url)
        ]

    def unpinned(self) -> list[Finding]:
        """Remote code that may be other bytes tomorrow."""
        findings = []
        for tag, url, integrity in self.remote_code():
            faults = ["names a version that moves"] if names_a_moving_version(url) else []
            faults += [] if names_a_digest(integrity) else ["has no integrity hash"]
            if faults:
                findings.append(Finding(f"<{tag}> {safe_to_print(url)}", " and ".join(faults)))
        return findings

    @cached_property
    def text(self) -> str:
        """All text outside scripts and styles, shown or not."""
        parts = []
        for node in self._nodes():
            if node.tag == "-text" and node.parent and node.parent.tag not in ("script", "style"):
                parts.append(node.text_content or "")
            elif node.tag not in ("span", "wbr"):
                # Highlighting cuts a word into spans. Any other element may start a new word.
                parts.append("\n")
        return "".join(parts)

    def strings(self) -> Iterator[tuple[str, str]]:
        """What the page says outside its JSON, each part with a name for its place."""
        yield "the page's text", self.text
        for node in self._nodes():
            if node.tag in ("-comment", "template"):
                yield "a comment" if node.tag == "-comment" else "a template", node.html or ""
            elif node.tag == "style" or (node.tag == "script" and _is_program(node)):
                yield "inline code", node.text()
            elif node.tag == "script" and "json" not in _attribute(node, "type").lower():
                yield "a data element", node.text()
            for name, value in node.attributes.items() if node.is_element_node else ():
                if value:
                    yield f"an attribute {name[:20]} of <{str(node.tag)[:20]}>", value

    def _nodes(self) -> Iterator[LexborNode]:
        # From above the root, since a comment may stand outside <html>.
        top = self._tree.root and self._tree.root.parent
        return top.traverse(include_text=True) if top else iter(())


def is_document(value: Any) -> bool:
    return isinstance(value, dict) and ("schemaVersion" in value or {"blocks", "metadata"} <= value.keys())


def _attribute(node: LexborNode, name: str) -> str:
    return node.attributes.get(name) or ""


def _is_program(script: LexborNode) -> bool:
    return _attribute(script, "type").strip().lower() in _PROGRAM_TYPES
