"""A sample, and the strings that are planted in it.

A canary must not leave, and a marker must. Each is named after its place, so that a finding names its source.
"""

import hashlib
import re
import uuid
from collections.abc import Callable
from dataclasses import dataclass, field

from chatgate.contract.jsonio import Json

# No vowels and no `f` or `l`: nothing here spells a keyword or joins into a ligature.
_LETTERS = "bcdghjkmnpqrstvz"
CANARY = re.compile(f"[{_LETTERS}]{{12}}7q", re.IGNORECASE)


@dataclass
class Plant:
    seed: int = 0
    canaries: dict[str, str] = field(default_factory=dict)
    markers: dict[str, str] = field(default_factory=dict)
    """What must be in the document, in order."""
    shown: dict[str, list[str]] = field(default_factory=dict)
    """The markers that must also reach the reader of the page."""
    pictures: dict[str, tuple[int, int]] = field(default_factory=dict)
    """The pictures that must be kept. Each has a size of its own."""

    def canary(self, place: str) -> str:
        """One word that no masking rule has a reason to touch, and that no encoder has to escape."""
        self.canaries[place] = f"{self.word(place, 12)}7q"
        return self.canaries[place]

    def uuid(self, place: str) -> str:
        """A canary in the shape of a UUID. Either end gives it away, since ids are often shortened."""
        value = str(uuid.UUID(bytes=self._digest(place)[:16], version=4))
        self.canaries |= {f"the start of {place}": value[:8], f"the end of {place}": value[-12:]}
        return value

    def marker(self, place: str) -> str:
        self.shown[place] = [self.label(place)]
        return self.markers[place]

    def label(self, place: str) -> str:
        """A marker that the document must keep, and that a page is free not to show."""
        self.markers[place] = self.word(place, 9)
        return self.markers[place]

    def word(self, place: str, length: int) -> str:
        return "".join(_LETTERS[byte % len(_LETTERS)] for byte in self._digest(place)[:length])

    def _digest(self, place: str) -> bytes:
        return hashlib.sha512(f"{self.seed} {place}".encode()).digest()


@dataclass(frozen=True, eq=False)
class Sample:
    name: str
    build: Callable[[Plant], Json]
    """Makes the request for the `export` operation."""
    html: bool = True


def sample(build: Callable[[Plant], Json]) -> Sample:
    return Sample(build.__name__.replace("_", "-"), build)


def name_of(each: Sample) -> str:
    return each.name
