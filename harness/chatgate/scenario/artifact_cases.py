"""Artifact cases: stories in YAML, read from the `artifacts` folder of each case folder."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any

from chatgate.contract.authored import MAX_FILE_BYTES, did_you_mean, fault_at, load_authored
from chatgate.contract.errors import InputError
from chatgate.contract.files import read_bytes
from chatgate.contract.jsonio import Json
from chatgate.contract.requirements import requirements
from chatgate.scenario.artifact_media import COLOURS, css, file_in

Step = str | Json
FIRST_CONVERSATION = "main"
_PATH_KEYS = ("writes", "touches", "generates", "produced")


@dataclass(frozen=True)
class ArtifactCase:
    name: str
    title: str
    requirement: str
    settings: Json
    steps: list[Step]


def load_artifact_cases(case_folders: Iterable[Path]) -> list[ArtifactCase]:
    cases: dict[str, ArtifactCase] = {}
    for folder in case_folders:
        for path in sorted((folder / "artifacts").glob("[!.]*")):
            if path.suffix.lower() in (".yaml", ".yml"):
                for case in _load_file(path, read_bytes(path, MAX_FILE_BYTES)):
                    if cases.setdefault(case.name, case) is not case:
                        raise InputError(f"two artifact cases are named {case.name!r}", path=path)
    return list(cases.values())


def parts_of(step: Step) -> tuple[str, Any]:
    """A step's verb and its argument."""
    return (step, None) if isinstance(step, str) else next(iter(step.items()))


def content_of(path: str, description: str | Json) -> bytes:
    """A colour's name, or `{text: ...}` in which `$red` and its like stand for CSS colours."""
    if isinstance(description, str):
        return file_in(description, path)
    text: str = description["text"]
    for colour in COLOURS:
        text = text.replace(f"${colour}", css(colour))
    return text.encode("utf-8", "replace")


@cache
def _load_file(path: Path, content: bytes) -> list[ArtifactCase]:
    """`content` only keys the cache: a process that runs the gate many times parses each file once."""
    cases = []
    known = [one.id for one in requirements().values() if one.contract == "artifacts"]
    for name, case in load_authored(path, "artifact-cases").items():
        if case["requirement"] not in known:
            hint = did_you_mean(case["requirement"], known)
            raise fault_at(path, [name, "requirement"], "no such artifact requirement", hint)
        story = _Proofreader(path)
        story.read(case["steps"], [name, "steps"])
        if not story.judges:
            raise fault_at(path, [name], "the case judges nothing", "add an expect, see or store step")
        cases.append(
            ArtifactCase(name, case["title"], case["requirement"], case.get("settings", {}), case["steps"])
        )
    return cases


class _Proofreader:
    """Finds a name that a story uses and never made, so that a slip is not blamed on the target."""

    def __init__(self, path: Path) -> None:
        self.judges = False
        self._path = path
        self._conversations = {FIRST_CONVERSATION}
        self._turns: set[str] = set()
        self._cards: set[str] = set()

    def read(self, steps: list[Step], keys: list[str | int]) -> None:
        for number, step in enumerate(steps):
            verb, argument = parts_of(step)
            place = [*keys, number]
            self.judges |= verb in ("expect", "see", "store") and bool(argument.keys() - {"card", "reload"})
            if verb in ("turn", "legacy"):
                name = argument["name"]
                if name in self._turns:
                    raise fault_at(self._path, place, f"two turns are named {name!r}")
                paths = [path for key in _PATH_KEYS for path in argument.get(key, ())]
                self._turns.add(name)
                self._cards.update(f"{name}/{path}" for path in paths)
                self.read(argument.get("meanwhile", []), [*place, verb, "meanwhile"])
            elif verb == "fork":
                self._conversations.add(argument)
                for names in (self._turns, self._cards):
                    names.update(
                        [f"{argument}.{name}" for name in names if "." not in name.partition("/")[0]]
                    )
            elif verb in ("expect", "see", "damage"):
                self._require(argument["card"], self._cards, "card", place)
            elif verb == "deleteTurn":
                self._require(argument, self._turns, "turn", place)
                self._turns.remove(argument)
                self._cards = {card for card in self._cards if card.partition("/")[0] != argument}
            elif verb == "deleteConversation":
                self._require(argument, self._conversations, "conversation", place)

    def _require(self, name: str, known: set[str], what: str, place: list[str | int]) -> None:
        if name not in known:
            hint = did_you_mean(name, sorted(known)) if known else "begin with a turn"
            raise fault_at(self._path, place, f"no earlier step made the {what} {name!r}", hint)
