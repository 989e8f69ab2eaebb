"""LaTeX as MathML, which browsers lay out with no script or font of ours."""

import re
from functools import cache

import math_core
import nh3

MAX_SOURCE_LENGTH = 4_000
_SYMBOLS_IN_A_LINE = 30

# fmt: off
_TAGS = {
    "math", "semantics", "annotation", "mi", "mn", "mo", "ms", "mtext", "mspace", "mrow", "mfrac", "msqrt",
    "mroot", "mstyle", "mpadded", "mphantom", "menclose", "msub", "msup", "msubsup", "munder", "mover",
    "munderover", "mmultiscripts", "mprescripts", "mtable", "mtr", "mtd",
}
_ATTRIBUTES = {
    "display", "displaystyle", "scriptlevel", "mathvariant", "stretchy", "symmetric", "largeop", "form",
    "movablelimits", "lspace", "rspace", "minsize", "maxsize", "width", "height", "depth", "voffset",
    "accent", "accentunder", "linethickness", "columnspan", "notation", "encoding", "style",
}
# fmt: on
_STYLE = re.compile(r'(<\w+(?: (?!style=)\w+="[^"]*")*+) style="([^"]*)"')
_PLAIN_STYLE = re.compile(r"[\w :;#%.,-]*")


@cache
def _tools() -> tuple[math_core.LatexToMathML, nh3.Cleaner]:
    converter = math_core.LatexToMathML(annotation=True, allow_unreliable_rendering=True, fancy_error=False)
    return converter, nh3.Cleaner(tags=_TAGS, attributes={"*": _ATTRIBUTES})


def typeset(source: str, display: bool, styles: dict[str, str]) -> str | None:
    """The policy allows no style attribute, so each becomes a class, which is added to `styles`."""
    if len(source) > MAX_SOURCE_LENGTH:
        return None
    converter, cleaner = _tools()
    try:
        mathml = cleaner.clean(converter.convert_with_local_state(source, displaystyle=display))
    except math_core.LatexError:
        return None

    def as_class(styled: re.Match[str]) -> str:
        if not _PLAIN_STYLE.fullmatch(styled[2]):
            return styled[1]
        return f'{styled[1]} class="{styles.setdefault(styled[2], f"m{len(styles)}")}"'

    mathml = _STYLE.sub(as_class, mathml)
    # Browsers do not break a formula into lines, and paper cannot scroll.
    is_long = mathml.count("</mi>") + mathml.count("</mn>") + mathml.count("</mo>") > _SYMBOLS_IN_A_LINE
    return f'<span class="long">{mathml}</span>' if is_long else mathml
