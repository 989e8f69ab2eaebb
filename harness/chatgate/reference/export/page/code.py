"""Highlighted code and diffs."""

import re
from difflib import SequenceMatcher
from itertools import groupby

import pyromark

from chatgate.reference.export.markdown_policy import fenced
from chatgate.reference.export.page.markup import escape

# The highlighter writes colours as style attributes, which the policy forbids and no theme could change.
_HIGHLIGHTER = pyromark.Markdown(highlight=pyromark.Theme.BASE16_OCEAN_DARK)
_COLOURED = re.compile(r'<span style="[^"]*?(?<!-)color:#(\w{6})[^"]*">([^<]*)</span>')
_CLASS_OF_COLOUR = {
    "65737e": "comment",
    "bf616a": "name",
    "d08770": "number",
    "ebcb8b": "type",
    "a3be8c": "string",
    "96b5b4": "builtin",
    "8fa1b3": "function",
    "b48ead": "keyword",
}
_LANGUAGE = re.compile(r"[\w+#.-]{1,30}")
_ALIASES = {"shell": "bash", "zsh": "bash", "jsx": "tsx", "csharp": "cs", "golang": "go", "jsonc": "json"}

# Matching lines is quadratic. Past this many pairs, the changed stretch is shown as replaced whole.
_MAX_LINE_PAIRS = 250_000


def highlighted(source: str, language: str) -> str | None:
    """Nothing for a language that the highlighter does not know."""
    if not _LANGUAGE.fullmatch(language):
        return None
    runs = _COLOURED.findall(_HIGHLIGHTER.html(fenced(source, _ALIASES.get(language, language))))
    parts = []
    for css_class, group in groupby(runs, lambda run: _CLASS_OF_COLOUR.get(run[0])):
        html = "".join(html for _, html in group)
        parts.append(f'<span class="{css_class}">{html}</span>' if css_class else html)
    return f'<pre class="source"><code>{"".join(parts)}</code></pre>' if parts else None


def patch_of(old: str, new: str) -> str:
    """Both texts in full, each line marked as kept, removed or added."""
    before, after = _lines(old), _lines(new)
    head = _shared(before, after)
    tail = _shared(before[head:][::-1], after[head:][::-1])
    removed, added = before[head : len(before) - tail], after[head : len(after) - tail]
    steps = [("replace", 0, len(removed), 0, len(added))]
    if len(removed) * len(added) <= _MAX_LINE_PAIRS:
        steps = [*SequenceMatcher(None, removed, added).get_opcodes()]
    lines = [f" {line}" for line in before[:head]]
    for step, old_start, old_end, new_start, new_end in steps:
        lines += [f"{' ' if step == 'equal' else '-'}{line}" for line in removed[old_start:old_end]]
        lines += [f"+{line}" for line in added[new_start:new_end] if step != "equal"]
    return "\n".join([*lines, *(f" {line}" for line in before[len(before) - tail :])])


def coloured_patch(patch: str) -> str:
    runs = (
        f'<span class="{css_class}">{escape(chr(10).join(lines))}\n</span>'
        for css_class, lines in groupby(_lines(patch), _class_of_line)
    )
    return f'<pre class="diff"><code>{"".join(runs)}</code></pre>'


def _lines(text: str) -> list[str]:
    return text.removesuffix("\n").split("\n") if text else []


def _shared(first: list[str], second: list[str]) -> int:
    differing = (place for place, pair in enumerate(zip(first, second, strict=False)) if pair[0] != pair[1])
    return next(differing, min(len(first), len(second)))


def _class_of_line(line: str) -> str:
    if line.startswith(("@@", "+++ ", "--- ", "diff ", "Index: ", "====")):
        return "hunk"
    return {"+": "added", "-": "removed"}.get(line[:1], "kept")
