"""What a probe reports."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple


class Finding(NamedTuple):
    """A fault and its place. Neither part quotes the content that was judged."""

    where: str
    what: str

    def __str__(self) -> str:
        return f"{self.where}: {self.what}"


def within(place: str, findings: Iterable[Finding]) -> list[Finding]:
    return [Finding(f"{place}, {where}", what) for where, what in findings]


def summary(findings: Sequence[Finding], most: int = 4) -> str:
    rest = [f"and {len(findings) - most} more"] if len(findings) > most else []
    return "; ".join([*map(str, findings[:most]), *rest])
