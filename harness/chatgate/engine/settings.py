"""What a run is asked to do. `chatgate run` and pytest's options both fill this in."""

import shlex
from dataclasses import dataclass, fields
from pathlib import Path
from typing import Any

import pytest

from chatgate.contract.requirements import GATES, Contract, Gate, Profile


@dataclass(frozen=True)
class Settings:
    target: str = "reference"
    adapter: str | None = None
    contract: Contract | None = None
    gate: tuple[Gate, ...] = ()
    profile: Profile = "contract"
    evidence: Path | None = None
    cases: Path | None = None
    expect: Path | None = None
    only: tuple[str, ...] = ()
    seed: int = 0
    examples: int = 40
    timeout: float = 60
    out: Path = Path("reports")

    def as_arguments(self, prefix: str, names: tuple[str, ...] | None = None) -> list[str]:
        """The settings that differ from their defaults, as options."""
        arguments = []
        for field in fields(self):
            value = getattr(self, field.name)
            if value != field.default and (names is None or field.name in names):
                values = value if isinstance(value, tuple) else (value,)
                arguments += [f"--{prefix}{field.name}={one}" for one in values]
        return arguments

    def repeat_command(self, check: str) -> str:
        same = self.as_arguments("", ("target", "adapter", "profile", "evidence", "cases", "examples"))
        words = [word for argument in same for word in argument.split("=", 1)]
        return shlex.join(["chatgate", "run", *words, "--seed", str(self.seed), "--only", check])

    @classmethod
    def of(cls, config: pytest.Config) -> "Settings":
        given = {field.name: config.getoption(f"chatgate_{field.name}") for field in fields(cls)}
        values: dict[str, Any] = {
            name: tuple(value) if isinstance(value, list) else value
            for name, value in given.items()
            if value is not None
        }
        return cls(**values)


def add_options(parser: pytest.Parser) -> None:
    group = parser.getgroup("chatgate", "chatgate (the options of `chatgate run`)")
    group.addoption("--chatgate-target", metavar="NAME[@VERSION]")
    group.addoption("--chatgate-adapter", metavar="CMD")
    group.addoption("--chatgate-contract", choices=["transcript", "artifacts"])
    group.addoption("--chatgate-gate", action="append", choices=GATES)
    group.addoption("--chatgate-profile", choices=["contract", "release"])
    group.addoption("--chatgate-evidence", type=Path, metavar="DIR")
    group.addoption("--chatgate-cases", type=Path, metavar="DIR")
    group.addoption("--chatgate-expect", type=Path, metavar="FILE")
    group.addoption("--chatgate-only", action="append", metavar="ID|CHECK|CASE")
    group.addoption("--chatgate-seed", type=int, metavar="N")
    group.addoption("--chatgate-examples", type=int, metavar="N")
    group.addoption("--chatgate-timeout", type=float, metavar="SECONDS")
    group.addoption("--chatgate-out", type=Path, metavar="DIR")
