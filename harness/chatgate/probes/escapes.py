"""The ways in which a file can spell a character without containing it, and how to undo them."""

import html
import json
import re
from collections.abc import Callable, Iterable
from html.entities import html5
from urllib.parse import unquote_to_bytes

_SHORT = {"b": "\b", "f": "\f", "n": "\n", "r": "\r", "t": "\t"}
_BACKSLASHED = re.compile(
    r"""(?:\\u[0-9a-fA-F]{4})+|\\x([0-9a-fA-F]{2})|\\u\{(10[0-9a-fA-F]{4}|[0-9a-fA-F]{1,5})\}
       |\\([bfnrt]|[^\w\s]|_)""",
    re.VERBOSE,
)
_LINE_BREAK = re.compile(rb"[\r\n][ \t]*")
# An escape that has been escaped again, and one whose number is padded.
_NESTED = (b"%25", b"%26", b"%5C", b"%5c", b"\\u0025", b"\\u005c", b"\\u005C", b"#0", b"#x0", b"#X0", b"\\u{")


def signs_of_escaping(characters: Iterable[str]) -> set[bytes]:
    """Byte strings of which one occurs wherever one of `characters` is escaped, once or more."""
    alphabet = set(characters)
    signs = {name for name, value in html5.items() if value in alphabet and name.endswith(";")}
    for character in alphabet:
        code = ord(character)
        first_unit = int.from_bytes(character.encode("utf-16-be")[:2])
        signs |= {f"&#{code}", f"#{code};"}
        for case in "xX":
            signs |= {f"%{character.encode()[0]:02{case}}", f"\\u{first_unit:04{case}}"}
            signs |= {f"#x{code:{case}}", f"#X{code:{case}}", f"\\x{code:02{case}}"}
        if not character.isalnum():
            signs.add(f"\\{character}")
    signs |= {f"\\{letter}" for letter, value in _SHORT.items() if value in alphabet}
    return {sign.encode() for sign in signs} | set(_NESTED)


def _unescape(match: re.Match[str]) -> str:
    if number := match[1] or match[2]:
        return chr(int(number, 16))
    if match[3]:
        return _SHORT.get(match[3], match[3])
    return str(json.loads(f'"{match[0]}"'))


def _as_text(change: Callable[[str], str]) -> Callable[[bytes], bytes]:
    return lambda data: change(data.decode(errors="replace")).encode(errors="replace")


def _html_references(text: str) -> str:
    # `html.unescape` refuses a number with thousands of digits.
    return html.unescape(re.sub(r"&#0*+(?:[0-9]{9,}+)?", "&#", text))


# Each layer is undone apart from the others: text that was escaped one way may look escaped in another.
DECODERS: dict[str, tuple[bytes, Callable[[bytes], bytes]]] = {
    "JSON escapes": (b"\\", _as_text(lambda text: _BACKSLASHED.sub(_unescape, text))),
    "HTML escapes": (b"&", _as_text(_html_references)),
    "percent escapes": (b"%", unquote_to_bytes),
    "wrapped lines": (b"\n", lambda data: _LINE_BREAK.sub(b"", data)),
}
