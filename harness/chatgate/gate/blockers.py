"""What stands in the way of a pass, arranged so that each cause is told once."""

import re
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property

from chatgate.gate.report import Report
from chatgate.gate.results import NO_CASE, Result, Status
from chatgate.gate.verdict import RequirementStatus

_WORD = re.compile(r"[^\W_]+")


@dataclass(frozen=True, eq=False)
class Blocker:
    """One requirement that does not hold, or one crash or gap that stops many from being judged."""

    status: Status
    requirements: list[RequirementStatus]
    results: list[Result]
    is_known: bool
    """The expectations excuse all of it."""

    @cached_property
    def causes(self) -> list[list[Result]]:
        """The results that say the same, together. The most telling comes first, at both levels."""
        by_wording: dict[frozenset[str], list[Result]] = {}
        for result in sorted(self.results, key=_clarity):
            by_wording.setdefault(_wording(result), []).append(result)
        return list(by_wording.values())

    @property
    def example(self) -> Result | None:
        return self.causes[0][0] if self.results else None

    @property
    def message(self) -> str:
        return " ".join(self.example.message.split()) if self.example else "no check judged it"

    @property
    def title(self) -> str:
        first, *others = self.requirements
        return f"{len(self.requirements)} requirements" if others else first.id

    @property
    def label(self) -> str:
        return "crash" if self.example and self.example.crashed else self.status

    @property
    def checks(self) -> int:
        return len({result.check for result in self.results})


def blockers_of(report: Report) -> list[Blocker]:
    """What was not expected comes first. Then crashes, failures and blocked checks, in that order."""
    rows = {row.id: row for row in report.requirements}
    failures = report.failures()
    expected = report.expectations.entries if report.expectations else []
    groups: dict[tuple[object, bool], list[Result]] = {}
    for requirement, results in failures.items():
        entries = [entry for entry in expected if entry.requirement == requirement]
        for result in results:
            about_the_rule = result.status == "fail" and not result.crashed
            cause = requirement if about_the_rule else (result.status, _wording(result))
            groups.setdefault((cause, any(entry.excuses(result) for entry in entries)), []).append(result)
    found = [
        Blocker(
            results[0].status,
            [rows[name] for name in dict.fromkeys(result.requirement for result in results)],
            results,
            is_known,
        )
        for (_, is_known), results in groups.items()
    ]
    if unjudged := [row for row in rows.values() if row.status == "blocked" and row.id not in failures]:
        found.append(Blocker("blocked", unjudged, [], is_known=False))
    order = ("crash", "fail", "blocked")
    return sorted(found, key=lambda one: (one.is_known, order.index(one.label), -len(one.requirements)))


def foremost(blockers: list[Blocker], status: Status, limit: int) -> list[Blocker]:
    """A few that stand for all: of each gate in turn, those that the most checks ran into."""
    turns: Counter[tuple[str, bool]] = Counter()
    rank = {}
    for one in sorted(blockers, key=lambda one: -one.checks):
        if one.status == status:
            lane = (one.requirements[0].gate, one.is_known)
            turns[lane] += 1
            rank[one] = (one.is_known, one.label != "crash", turns[lane])
    chosen = set(sorted(rank, key=rank.__getitem__)[:limit])
    return [one for one in blockers if one in chosen]


def cases_of(results: Iterable[Result]) -> list[str]:
    return sorted({result.case for result in results} - {NO_CASE})


def smallest_failure(results: Iterable[Result]) -> Result | None:
    return min((result for result in results if result.scenario), key=_clarity, default=None)


def _wording(result: Result) -> frozenset[str]:
    """Messages that differ only in numbers and ids, or in the order of a list, have one cause."""
    return frozenset(filter(str.isalpha, _WORD.findall(result.message)))


def _clarity(result: Result) -> tuple[bool, int, bool, bool]:
    return not result.scenario, len(result.scenario), not result.screenshot, not result.differences
