"""Finding planted strings in bytes, however they were encoded on the way.

One pass finds each canary in the encodings that keep it contiguous, and the signs of those that do not.
Only the bytes around such a sign are decoded and searched again.
"""

import base64
import binascii
import re
import string
from collections import defaultdict
from collections.abc import Iterator, Mapping
from typing import NamedTuple

from ahocorasick_rs import BytesAhoCorasick, Implementation

from chatgate.probes.escapes import DECODERS, signs_of_escaping

# A shorter string turns up by chance in the base64 of a few pictures.
MIN_CANARY_BYTES = 6
MAX_LAYERS = 4

_LONGEST_ESCAPE = len("&amp;#x0043;")
_DATA_URI = (b";base64,", b";BASE64,")
_PAYLOAD = re.compile(rb"[A-Za-z0-9+/\r\n \t]*+")
_RASTERS = (b"iVBORw0KGg", b"/9j/", b"R0lGOD", b"UklGR")
_URL_SAFE = bytes.maketrans(b"+/", b"-_")


class Hit(NamedTuple):
    source: str
    """The name under which the canary was given."""
    encoding: str
    offset: int
    """Where the canary starts; for an escaped one, where the escaped stretch does."""


class _Form(NamedTuple):
    source: str
    encoding: str
    # Base64 mixes a canary's first and last bits with its neighbours', so a match is then confirmed.
    decoded: bytes = b""
    alignment: int = 0


class Scanner:
    """Searches for a set of canaries, each given under the name of the place where it was planted."""

    def __init__(self, canaries: Mapping[str, str]) -> None:
        forms: defaultdict[bytes, list[_Form]] = defaultdict(list)
        signs = signs_of_escaping("".join(canaries.values()) + string.ascii_letters + string.digits + "+/")
        for source, canary in canaries.items():
            if len(canary.encode()) < MIN_CANARY_BYTES:
                raise ValueError(f"the canary for {source} is shorter than {MIN_CANARY_BYTES} bytes")
            for pattern, form in _forms(source, canary):
                forms[pattern].append(form)
                if form.encoding == "base64":
                    # Whichever half a line break falls in, the other is whole.
                    signs |= {pattern[: len(pattern) // 2], pattern[len(pattern) // 2 :]}
        self.size = len(canaries)
        self._forms = list(forms.values())
        self._reach = _LONGEST_ESCAPE * max((len(canary.encode()) for canary in canaries.values()), default=0)
        patterns = [*forms, *_DATA_URI, *signs]
        self._automaton = BytesAhoCorasick(patterns, implementation=Implementation.DFA)

    def scan(self, data: bytes) -> list[Hit]:
        """One hit for each canary that `data` holds, in its plainest form."""
        first: dict[str, Hit] = {}
        for hit in self._hits(data, MAX_LAYERS, set()):
            first.setdefault(hit.source, hit)
        return list(first.values())

    def _hits(self, data: bytes, layers: int, seen: set[bytes]) -> Iterator[Hit]:
        stretches: list[list[int]] = []
        payloads: list[int] = []
        for index, start, end in self._automaton.find_matches_as_indexes(data, overlapping=True):
            if index < len(self._forms):
                for form in self._forms[index]:
                    if _confirmed(form, data, start, end):
                        yield Hit(form.source, form.encoding, start)
            elif index < len(self._forms) + len(_DATA_URI):
                payloads.append(end)
            elif stretches and start - self._reach <= stretches[-1][1]:
                stretches[-1][1] = end + self._reach
            else:
                stretches.append([start, end + self._reach])
        if not layers:
            return
        for layer, offset, decoded in self._decodings(data, stretches, payloads):
            if decoded not in seen:
                seen.add(decoded)
                for source, encoding, _ in self._hits(decoded, layers - 1, seen):
                    yield Hit(source, layer if encoding == "plain text" else f"{encoding} in {layer}", offset)

    def _decodings(
        self, data: bytes, stretches: list[list[int]], payloads: list[int]
    ) -> Iterator[tuple[str, int, bytes]]:
        for start, end in stretches:
            stretch = data[max(0, start - self._reach) : end]
            for layer, (introducer, decode) in DECODERS.items():
                if introducer in stretch and (decoded := decode(stretch)) != stretch:
                    yield layer, start, decoded
        for start in payloads:
            # A raster's comments are not escaped, so the base64 forms find a canary in them.
            if not data.startswith(_RASTERS, start) and (payload := _PAYLOAD.match(data, start)):
                yield "a data: URI", start, _from_base64(payload[0].translate(None, b"\r\n \t"))


def _forms(source: str, canary: str) -> Iterator[tuple[bytes, _Form]]:
    plain = canary.encode()
    wide = canary.encode("utf-16-le")
    # Without its last zero, an ASCII canary in little-endian order matches big-endian text too.
    wides = [wide[:-1]] if canary.isascii() else [wide, canary.encode("utf-16-be")]
    for text in (canary, canary.lower(), canary.upper(), canary.replace(" ", "+")):
        yield text.encode(), _Form(source, "plain text")
    yield plain.hex().encode(), _Form(source, "hexadecimal")
    for content in wides:
        yield content, _Form(source, "UTF-16")
    for content, encoding in ((plain, "base64"), *((each, "UTF-16 in base64") for each in wides)):
        for alignment in range(3):
            first, last = -(-alignment * 4 // 3), (alignment + len(content)) * 4 // 3
            core = base64.b64encode(bytes(alignment) + content)[first:last]
            for pattern in (core, core.translate(_URL_SAFE)):
                yield pattern, _Form(source, encoding, content, alignment)


def _confirmed(form: _Form, data: bytes, start: int, end: int) -> bool:
    if not form.decoded:
        return True
    lead = data[max(0, start - 1) : start].rjust(form.alignment + 1, b"A") if form.alignment else b""
    return form.decoded in _from_base64(lead + data[start : end + 1])


def _from_base64(text: bytes) -> bytes:
    try:
        return base64.urlsafe_b64decode(text + b"A===")
    except binascii.Error:
        return base64.urlsafe_b64decode(text + b"===")
