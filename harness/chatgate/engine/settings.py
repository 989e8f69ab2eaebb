"""What a run is asked to do. `chatgate run` and pytest's options both fill this in."""

import shlex
from dataclasses import dataclass, fields, replace
from pathlib import Path
from typing import TYPE_CHECKING, Any

import msgspec

from chatgate.contract.authored import did_you_mean
from chatgate.contract.errors import InputError
from chatgate.contract.requirements import GATES, Contract, Gate, Profile
from chatgate.engine.project import project_table

if TYPE_CHECKING:
    import pytest

SUBJECTS = ("target", "adapter", "agent")


@dataclass(frozen=True)
class Settings:
    target: str = "reference"
    adapter: str | None = None
    agent: str | None = None
    contract: Contract | None = None
    gate: tuple[Gate, ...] = ()
    profile: Profile = "contract"
    evidence: Path | None = None
    cases: Path | None = None
    expect: Path | None = None
    only: tuple[str, ...] = ()
    shard: str | None = None
    seed: int = 0
    examples: int = 40
    timeout: float = 60
    out: Path = Path("reports")

    def __post_init__(self) -> None:
        if self.examples < 1 or not self.timeout > 0:
            raise InputError("examples and timeout must be above zero")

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
        same = self.as_arguments("", (*SUBJECTS, "profile", "evidence", "cases", "examples"))
        if not self.as_arguments("", SUBJECTS):
            same.insert(0, f"--target={self.target}")  # Or a project's own would be taken.
        words = [word for argument in same for word in argument.split("=", 1)]
        return shlex.join(["chatgate", "run", *words, "--seed", str(self.seed), "--only", check])

    @classmethod
    def for_project(cls, folder: Path, given: dict[str, Any]) -> "Settings":
        """The options that were given, over `[tool.chatgate]` of the project that `folder` is in."""
        names_a_subject = not given.keys().isdisjoint(SUBJECTS)
        path, table = project_table(folder) or (None, {})
        if path and path.parent != folder:
            if not names_a_subject:
                hint = f"run from {path.parent}, where its paths and commands start"
                raise InputError("the settings of the gate are here", hint=hint, path=path)
            table = {}
        known = [field.name for field in fields(cls)]
        if unknown := [key for key in table if key not in known]:
            cause = f"unknown key {unknown[0]!r} in [tool.chatgate]"
            raise InputError(cause, hint=did_you_mean(unknown[0], known), path=path)
        # Another subject has other known failures.
        kept = {
            key: one for key, one in table.items() if not names_a_subject or key not in (*SUBJECTS, "expect")
        }
        try:
            return replace(msgspec.convert(kept, cls, dec_hook=lambda _, text: Path(text)), **given)
        except msgspec.ValidationError as error:
            raise InputError(f"in [tool.chatgate]: {error}", path=path) from error


def given_options(config: "pytest.Config") -> dict[str, Any]:
    given = {field.name: config.getoption(f"chatgate_{field.name}") for field in fields(Settings)}
    return {
        name: tuple(value) if isinstance(value, list) else value
        for name, value in given.items()
        if value is not None
    }


def add_options(parser: "pytest.Parser") -> None:
    group = parser.getgroup("chatgate", "chatgate (the options of `chatgate run`)")
    group.addoption("--chatgate", action="store_true", help="Run the gate too, beside the paths given.")
    group.addoption("--chatgate-target", metavar="NAME[@VERSION]")
    group.addoption("--chatgate-adapter", metavar="CMD")
    group.addoption("--chatgate-agent", metavar="CMD")
    group.addoption("--chatgate-contract", choices=["transcript", "artifacts"])
    group.addoption("--chatgate-gate", action="append", choices=GATES)
    group.addoption("--chatgate-profile", choices=["contract", "release"])
    group.addoption("--chatgate-evidence", type=Path, metavar="DIR")
    group.addoption("--chatgate-cases", type=Path, metavar="DIR")
    group.addoption("--chatgate-expect", type=Path, metavar="FILE")
    group.addoption("--chatgate-only", action="append", metavar="ID|CHECK|CASE")
    group.addoption("--chatgate-shard", metavar="I/N")
    group.addoption("--chatgate-seed", type=int, metavar="N")
    group.addoption("--chatgate-examples", type=int, metavar="N")
    group.addoption("--chatgate-timeout", type=float, metavar="SECONDS")
    group.addoption("--chatgate-out", type=Path, metavar="DIR")
