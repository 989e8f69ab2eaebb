"""Picks the checks that a run covers, and notices whatever else keeps one from running."""

import re
from collections import Counter
from hashlib import sha256
from pathlib import Path

import msgspec
import pytest

from chatgate.contract.authored import did_you_mean
from chatgate.contract.errors import InputError
from chatgate.contract.requirements import requirements
from chatgate.engine import SUITE
from chatgate.gate.verdict import Coverage
from chatgate.scenario.case import CANDIDATE_OF_WIRE, Stream
from chatgate.suite.context import JUDGE
from chatgate.suite.judge import MARK, Judge

PLAN = "chatgate_plan"
_ARTIFACTS = SUITE / "artifacts"
_MAX_HINT = 200


class Plan(msgspec.Struct):
    """What collection came to. A worker hands it to the controller, which collects nothing itself."""

    is_passed_over: bool
    """There are checks to run, and a filter has picked only the project's own tests."""
    digest: str
    """Of the names of the checks, before they are split into shards."""
    is_narrowed: bool
    """An option, a plugin or a conftest.py has left out a check that the run should have had."""
    problems: list[str]


def parse_shard(text: str) -> tuple[int, int]:
    match = re.fullmatch(r"([0-9]{1,4})/([0-9]{1,4})", text)
    if not match or not 1 <= int(match[1]) <= int(match[2]):
        raise InputError(f"{text!r} is no shard", hint="write I/N and count from 1, as in 1/3, 2/3 and 3/3")
    return int(match[1]), int(match[2])


def check_name(item: pytest.Item) -> str:
    """A name that does not depend on where the package is installed."""
    return f"{item.path.parent.name}/{item.name.removeprefix('test_')}"


def is_picked(only: tuple[str, ...], requirement: str, check: str, case: str) -> bool:
    return not only or not {requirement, case, check, check.partition("[")[0]}.isdisjoint(only)


class Selection:
    def __init__(
        self,
        coverage: Coverage,
        only: tuple[str, ...],
        shard: tuple[int, int] | None,
        *,
        producer_only: bool = False,
    ) -> None:
        self._producer_only = producer_only
        self._coverage, self._only, self._shard = coverage, only, shard or (1, 1)
        # Collecting them would cost a run of the other contract a second.
        self._skipped = None if coverage.has_artifacts else _ARTIFACTS
        self._unvisited = {path for path in SUITE.rglob("test_*.py") if path.parent != self._skipped}
        self._modules: set[Path] = set()
        self._checks: list[pytest.Item] = []
        self._wanted: list[pytest.Item] = []
        self._own: set[pytest.Item] = set()
        self._problems: list[str] = []
        self.plan: Plan | None = None

    def pytest_ignore_collect(self, collection_path: Path) -> bool | None:
        return collection_path == self._skipped or None

    def pytest_collectstart(self, collector: pytest.Collector) -> None:
        if (path := collector.path.resolve()).is_relative_to(SUITE):
            self._modules.add(collector.path)
            self._unvisited.discard(path)

    def pytest_itemcollected(self, item: pytest.Item) -> None:
        if not isinstance(item, pytest.Function) or item.path not in self._modules:
            return
        mark = item.get_closest_marker(MARK)
        if mark is None:
            self._problems.append(f"the check {check_name(item)} is not marked with what it decides")
        elif unknown := [name for name in mark.args if name not in requirements()]:
            self._problems.append(f"{item.path.name} decides {unknown[0]}, which the capability matrix lacks")
        elif item.path.parent == _ARTIFACTS and any(
            requirements()[one].gate != "artifacts" for one in mark.args
        ):
            self._problems.append(f"{check_name(item)} would be left out of a run of the transcript contract")
        else:
            item.stash[JUDGE] = _judge_for(item, mark.args)
            self._checks.append(item)

    @pytest.hookimpl(trylast=True)
    def pytest_collection_modifyitems(self, config: pytest.Config, items: list[pytest.Item]) -> None:
        self._wanted = sorted(filter(self._is_wanted, self._checks), key=check_name)
        names = Counter(map(check_name, self._wanted))
        self._problems += [f"two checks have the name {name}" for name, count in names.items() if count > 1]
        self._problems += self._unmatched_names()
        index, count = self._shard
        self._own = set(self._wanted[index - 1 :: count])
        left_out = set(items) if self._problems else (set(self._checks) - self._own).intersection(items)
        items[:] = [item for item in items if item not in left_out]
        config.hook.pytest_deselected(items=list(left_out))

    @pytest.hookimpl(trylast=True)
    def pytest_collection_finish(self, session: pytest.Session) -> None:
        running = self._own.intersection(session.items)
        self.plan = Plan(
            is_passed_over=bool(self._own and session.items and not running),
            digest=sha256(ascii(list(map(check_name, self._wanted))).encode()).hexdigest(),
            is_narrowed=bool(self._unvisited) or running != self._own,
            problems=list(dict.fromkeys(self._problems)),
        )
        if hasattr(session.config, "workeroutput"):
            session.config.workeroutput[PLAN] = msgspec.to_builtins(self.plan)

    def _is_wanted(self, item: pytest.Item, only: tuple[str, ...] | None = None) -> bool:
        judge, name = item.stash[JUDGE], check_name(item)
        return any(
            self._coverage.includes(requirements()[one])
            and (requirements()[one].needs_producer or not self._producer_only)
            and is_picked(only or self._only, one, name, judge.case)
            for one in judge.requirement_ids
        )

    def _unmatched_names(self) -> list[str]:
        problems = []
        for name in self._only:
            if any(self._is_wanted(item, (name,)) for item in self._wanted):
                continue
            checks = set(map(check_name, self._checks))
            known = {*requirements(), *checks, *(check.partition("[")[0] for check in checks)}
            known |= {item.stash[JUDGE].case for item in self._checks}
            if name in known:
                cause = f"no check of {name!r} is within this run's target, contract, gates and profile"
                problems.append(cause)
            else:
                hint = did_you_mean(name, sorted(known))
                hint = hint if len(hint) < _MAX_HINT else "`chatgate explain` lists the requirements"
                problems.append(
                    str(InputError(f"there is no requirement, case or check {name!r}", hint=hint))
                )
        return problems


def _judge_for(item: pytest.Item, requirement_ids: tuple[str, ...]) -> Judge:
    """A check's case and candidate follow from its parameters: `stream`, `case`, `story` or `wire`."""
    judge = Judge(requirement_ids, check_name(item))
    params = item.callspec.params if hasattr(item, "callspec") else {}
    if isinstance(stream := params.get("stream"), Stream):
        judge.case, judge.candidate = stream.case, CANDIDATE_OF_WIRE[stream.wire]
    if case := params.get("case") or params.get("story"):
        judge.case = getattr(case, "name", case)
    if "wire" in params:
        judge.candidate = CANDIDATE_OF_WIRE[params["wire"]]
    return judge
