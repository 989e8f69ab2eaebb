"""What the engine hands to the checks."""

from dataclasses import dataclass
from pathlib import Path

import pytest

from chatgate.scenario.case import Case
from chatgate.suite.judge import Judge
from chatgate.targets.target import Target


@dataclass(frozen=True)
class Context:
    target: Target
    cases: list[Case]
    case_folders: list[Path]
    """The built-in folder, then the user's."""
    seed: int
    examples: int
    """How many scenarios each generated check tries."""
    shrinks: bool
    evidence: Path | None = None
    """The folder of JUnit files that the release profile reads."""


CONTEXT = pytest.StashKey[Context]()
JUDGE = pytest.StashKey[Judge]()
