"""A scenario: a conversation as its author, or Hypothesis, tells it. docs/cases.md describes each key."""

import re
from pathlib import Path
from typing import Any, Literal

import msgspec
import yaml
from msgspec import Struct

from chatgate.contract import jsonio
from chatgate.contract.authored import fault_at, load_authored

_LONG_TEXT = 200

Chunks = str | list[str]
Answer = Literal["pending", "approved", "rejected", "cancelled", "expired", "resolved"]
Notice = Literal["model_switched", "connection_error", "history_truncated"]
Ending = Literal["complete", "cancelled", "error", "open"]


class _Node(Struct, rename="camel", omit_defaults=True, forbid_unknown_fields=True):
    pass


class Step(_Node):
    """One of the keys in the first group says what happens. The rest give details."""

    say: Chunks | None = None
    think: Chunks | None = None
    tool: str | None = None
    parallel: "list[Step] | None" = None
    finish: str | None = None
    plan: list[dict[str, Any]] | None = None
    shell: list[dict[str, str]] | None = None
    user_shell: str | None = None
    notice: Notice | None = None
    unknown: str | None = None

    usage: dict[str, int] | None = None
    id: str | None = None
    args: dict[str, Any] = {}
    preview: dict[str, Any] | None = None
    permission: Answer | None = None
    steps: "list[Step]" = []
    status: Literal["completed", "failed", "cancelled", "pending", "background"] = "completed"
    result: str | None = None
    revision: int | None = None
    output: list[dict[str, str]] = []
    exit_code: int = 0


class Turn(_Node):
    prompt: Chunks
    images: list[dict[str, str]] = []
    steps: list[Step] = []
    end: Ending = "complete"


class Scenario(_Node, kw_only=True):
    about: str = ""
    stamped: bool = True
    turns: list[Turn]
    export: dict[str, Any] | None = None


def load_scenario(path: Path) -> Scenario:
    scenario = msgspec.convert(_expanded(load_authored(path, "scenario")), Scenario)
    background: set[str | None] = set()
    for number, turn in enumerate(scenario.turns):
        if turn.end == "open" and turn is not scenario.turns[-1]:
            raise fault_at(path, ["turns", number, "end"], "only the last turn can be open")
        _check_calls(path, ["turns", number, "steps"], turn.steps, set(), background)
    return scenario


def _expanded(value: Any) -> Any:
    """Write out each `{repeat: text, times: n}`."""
    if isinstance(value, list):
        return list(map(_expanded, value))
    if not isinstance(value, dict):
        return value
    if value.keys() == {"repeat", "times"}:
        return value["repeat"] * value["times"]
    return {name: inner if name in ("args", "preview") else _expanded(inner) for name, inner in value.items()}


def _check_calls(
    path: Path, keys: list[str | int], steps: list[Step], used: set[str], background: set[str | None]
) -> None:
    for number, step in enumerate(steps):
        if step.id in used:
            raise fault_at(path, [*keys, number, "id"], f"two calls in one turn have the id {step.id!r}")
        used.update(filter(None, [step.id]))
        if step.status == "background":
            background.add(step.id)
        if step.finish is not None and step.finish not in background:
            hint = "give an earlier call this id and `status: background`"
            raise fault_at(
                path, [*keys, number, "finish"], f"no background call has the id {step.finish!r}", hint
            )
        if step.finish is not None:
            background.remove(step.finish)
        _check_calls(path, [*keys, number, "steps"], step.steps, used, background)
        _check_calls(path, [*keys, number, "parallel"], step.parallel or [], used, background)


def to_yaml(scenario: Scenario) -> str:
    """A scenario file that `load_scenario` reads back as the same scenario."""
    plain = jsonio.loads(jsonio.dumps(msgspec.to_builtins(scenario)))
    return yaml.dump(
        plain, Dumper=_Dumper, sort_keys=False, allow_unicode=True, default_flow_style=None, width=100
    )


class _Dumper(yaml.SafeDumper):
    def represent_text(self, text: str) -> yaml.Node:
        if len(text) > _LONG_TEXT and (period := (text + text).find(text, 1)) < len(text):
            return self.represent_dict({"repeat": text[:period], "times": len(text) // period})
        is_word = re.fullmatch(r"[A-Za-z][\w-]*", text)
        return self.represent_scalar("tag:yaml.org,2002:str", text, style=None if is_word else '"')


_Dumper.add_representer(str, _Dumper.represent_text)
