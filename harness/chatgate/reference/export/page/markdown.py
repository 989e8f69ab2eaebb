"""Markdown as HTML, written from the parser's events: no character of the source passes unescaped."""

import re
from collections.abc import Iterator
from typing import Any

from chatgate.reference.export import rasters
from chatgate.reference.export.markdown_policy import PARSER, reference_key
from chatgate.reference.export.page import dialect
from chatgate.reference.export.page.markup import element, escape, image, link_start, verbatim
from chatgate.reference.export.page.rich import Rich

MAX_NESTING = 24

_SIMPLE = {
    "Paragraph": ("<p>", "</p>"),
    "Item": ("<li>", "</li>"),
    "Emphasis": ("<em>", "</em>"),
    "Strong": ("<strong>", "</strong>"),
    "Strikethrough": ("<del>", "</del>"),
    "HtmlBlock": ('<p class="literal">', "</p>"),
}
_BREAKS = {"SoftBreak": "<br>\n", "HardBreak": "<br>\n", "Rule": "<hr>"}
_BARE_URL = re.compile(r"(https?://[^\s<>\"'`\u3000-\u303f\uff00-\uffef]++)")


def render(text: str, rich: Rich) -> str:
    return _Writer(rich).write(text)


class _Writer:
    def __init__(self, rich: Rich) -> None:
        self._rich = rich
        self._out: list[str] = []
        self._closers: list[str] = []
        self._alignments: tuple[str, ...] = ()
        self._column = 0
        self._cell = "td"
        self._references: set[str] = set()

    def write(self, text: str) -> str:
        events = dialect.events(text)
        for event in events:
            if isinstance(event, str):
                self._out.append(_BREAKS[event])
                continue
            ((name, value),) = event.items()
            if name == "End":
                self._out.append(self._closers.pop())
            elif name != "Start":
                self._out.append(self._leaf(name, value))
            elif len(self._closers) < MAX_NESTING:
                self._start(value, events)
            else:
                self._rich.fallbacks += 1
                return verbatim(text)
        return "".join(self._out) + self._unused_definitions(text)

    def _leaf(self, name: str, value: Any) -> str:
        match name:
            case "Text" if "://" in value and "</a>" not in self._closers:
                parts = _BARE_URL.split(value)
                return "".join(
                    _linked(part) if place % 2 else escape(part) for place, part in enumerate(parts)
                )
            case "Code":
                return f"<code>{escape(value)}</code>"
            case "InlineMath" if value[-1] in "-\u2013/:,(=":  # $5-$10 and $PATH:$HOME are not formulas.
                return escape(f"${value}$")
            case "InlineMath" | "DisplayMath":
                return self._rich.formula(value, name == "DisplayMath")
            case "TaskListMarker":
                return '<span class="check">☑</span> ' if value else '<span class="check">☐</span> '
            case "FootnoteReference":
                return element("sup", "note", f"[{value}]")
            case "InlineHtml" if value in ("<br>", "<br/>", "<br />") and "</td>" in self._closers:
                return "<br>"
        return escape(value)

    def _start(self, tag: Any, events: Iterator[Any]) -> None:
        name: str = tag if isinstance(tag, str) else next(iter(tag))
        value: Any = None if isinstance(tag, str) else tag[name]
        if name in ("Link", "Image"):
            self._references.add(reference_key(value["id"]))
        if name == "CodeBlock":
            info = value["Fenced"] if isinstance(value, dict) else ""
            self._out.append(self._rich.fence(_text_inside(events), info))
        elif name == "Image":
            description, raster = _text_inside(events), rasters.of_uri(value["dest_url"])
            raster = raster and rasters.admitted(raster)
            self._out.append(
                image(raster.uri, description) if raster else escape(f"(image omitted: {description})")
            )
        else:
            opener, closer = _SIMPLE.get(name) or self._container(name, value)
            self._out.append(opener)
            self._closers.append(closer)

    def _container(self, name: str, value: Any) -> tuple[str, str]:
        match name:
            case "Heading":  # The page's own title is the only h1.
                level = min(6, int(value["level"][1]) + 1)
                return f"<h{level}>", f"</h{level}>"
            case "BlockQuote":
                return f"<blockquote>{element('p', 'alert', value)}", "</blockquote>"
            case "List":
                return ("<ul>", "</ul>") if value is None else (f'<ol start="{value}">', "</ol>")
            case "Link":
                url = f"mailto:{value['dest_url']}" if value["link_type"] == "Email" else value["dest_url"]
                opener = link_start(url, value["title"])
                if opener:
                    return opener, "</a>"
                # What cannot be followed is spelled out.
                if value["link_type"] == "Autolink":
                    return "&lt;", "&gt;"
                return '<span class="reference">', f"</span>{element('span', 'aside', url and f' ({url})')}"
            case "FootnoteDefinition":
                return f'<div class="footnote">{element("sup", "note", f"[{value}]")}', "</div>"
            case "Table":
                self._alignments = value
                return "<table>", "</table>"
            case "TableHead" | "TableRow":
                self._column, self._cell = 0, "th" if name == "TableHead" else "td"
                return ("<thead><tr>", "</tr></thead>") if name == "TableHead" else ("<tr>", "</tr>")
            case "TableCell":
                alignment = self._alignments[self._column].lower()
                self._column += 1
                css_class = f' class="{alignment}"' if alignment in ("center", "right") else ""
                return f"<{self._cell}{css_class}>", f"</{self._cell}>"
        return "", ""

    def _unused_definitions(self, text: str) -> str:
        """Markdown hides a line such as `[error]: timeout`. Nobody meant it to."""
        if "]:" not in text:
            return ""
        source = text.encode()
        return "".join(
            element("p", "literal", source[found["span"]["start"] : found["span"]["end"]].decode())
            for label, found in PARSER.reference_definitions(text).items()
            if reference_key(label) not in self._references
        )


def _text_inside(events: Iterator[Any]) -> str:
    """Read up to the end of the element that has just started."""
    depth, parts = 1, []
    for event in events:
        ((name, value),) = (("Text", " "),) if isinstance(event, str) else event.items()
        depth += (name == "Start") - (name == "End")
        if not depth:
            break
        if name not in ("Start", "End"):
            parts.append(str(value))
    return "".join(parts)


def _linked(text: str) -> str:
    url = text.rstrip(".,;:!?*_]})")
    url += ")" if "(" in url and text[len(url) :].startswith(")") else ""
    # A click would not go where the text says if the policy had to drop a part of it.
    opener = None if re.search("[?#@]", url) else link_start(url)
    return f"{opener}{escape(url)}</a>{escape(text[len(url) :])}" if opener else escape(text)
