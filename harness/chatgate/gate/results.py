"""What one check found about one requirement."""

from typing import Literal

from msgspec import Struct

from chatgate.contract.model import Candidate

Status = Literal["pass", "fail", "blocked", "deferred"]

NO_CASE = "-"
GENERATED = "generated"


class Record(Struct, rename="camel", omit_defaults=True):
    """A part of the JSON report."""


class Difference(Record):
    path: str
    expected: str
    actual: str


class Result(Record):
    requirement: str
    check: str
    status: Status
    case: str = NO_CASE
    candidate: Candidate | None = None
    judged: int = 0
    """How many things were compared. A pass has judged at least one."""
    message: str = ""
    differences: list[Difference] = []
    crashed: bool = False
    """The failure is a crash, a hang or nonsense, and says nothing about the rule itself."""
    scenario: str = ""
    """For a generated case: the smallest scenario that fails, as YAML."""
    repeat: str = ""
    identity_comparisons: int = 0
    unstable_block_kinds: list[str] = []
    missing_native_text_identity: list[str] = []
    screenshot: bytes = b""
    """A PNG of the page that failed. It stays out of the JSON, since no two runs draw quite alike."""

    @property
    def blocks_the_gate(self) -> bool:
        return self.status in ("fail", "blocked")

    @property
    def place(self) -> str:
        return ", ".join(filter(None, (None if self.case == NO_CASE else self.case, self.candidate)))
