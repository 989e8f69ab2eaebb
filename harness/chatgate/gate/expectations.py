"""Known failures. They keep CI green while the gate is a known FAIL, and never change the verdict."""

from collections.abc import Sequence
from pathlib import Path
from typing import Literal

import msgspec
import yaml

from chatgate.contract.authored import load_authored
from chatgate.gate.results import Record, Result
from chatgate.gate.verdict import Verdict

EVERY_CASE = "*"


class Expectation(Record):
    requirement: str
    case: str | list[str]
    candidate: Literal["directDaemon", "acp", "none"]
    reason: str
    status: Literal["fail", "blocked"] = "fail"

    @property
    def cases(self) -> list[str]:
        return [self.case] if isinstance(self.case, str) else self.case

    def is_about(self, result: Result) -> bool:
        return (
            (result.requirement, result.candidate or "none") == (self.requirement, self.candidate)
            and result.status != "deferred"
            and (result.case in self.cases or EVERY_CASE in self.cases)
        )

    def excuses(self, result: Result) -> bool:
        """A crash is never the failure that was expected."""
        return self.is_about(result) and result.status == self.status and not result.crashed


class ExpectationReview(Record):
    entries: list[Expectation]
    problems: list[str]


def load_expectations(path: Path) -> list[Expectation]:
    return msgspec.convert(load_authored(path, "expectations")["expectations"], list[Expectation])


def review(
    entries: list[Expectation], results: Sequence[Result], verdict: Verdict, *, filtered: bool
) -> ExpectationReview:
    """Every failure must be expected, and every expectation must still fail."""
    statuses = {row.id: row.status for row in verdict.requirements}
    by_requirement: dict[str, list[Result]] = {}
    for result in results:
        by_requirement.setdefault(result.requirement, []).append(result)
    problems = []
    for entry in entries:
        about = [result for result in by_requirement.get(entry.requirement, ()) if entry.is_about(result)]
        may_be_absent = entry.requirement in statuses and (
            filtered or statuses[entry.requirement] == "deferred"
        )
        problems += _entry_problems(entry, about, may_be_absent, filtered)
    for requirement, status in statuses.items():
        own = [entry for entry in entries if entry.requirement == requirement]
        failures = [result for result in by_requirement.get(requirement, ()) if result.blocks_the_gate]
        unexpected = [result for result in failures if not any(entry.excuses(result) for entry in own)]
        problems += sorted(
            {f"unexpected: {requirement} ({one.place or 'no case'}): {one.status}" for one in unexpected}
        )
        if status in ("fail", "blocked") and not failures:
            problems.append(f"unexpected: no check judged {requirement}")
    if "pass" not in statuses.values() and not filtered:
        problems.append("no requirement passed")
    return ExpectationReview(entries=entries, problems=problems)


def _entry_problems(
    entry: Expectation, about: list[Result], may_be_absent: bool, filtered: bool
) -> list[str]:
    judged = dict.fromkeys(result.case for result in about)
    still_failing = {result.case for result in about if result.blocks_the_gate}
    name = f"{entry.requirement} ({{}}, {entry.candidate})"
    # One case may have several checks, and a filter may have left out the one that fails.
    stale = [] if filtered else [case for case in judged if case not in still_failing]
    absent = [case for case in entry.cases if case not in judged and not (case == EVERY_CASE and judged)]
    return [f"stale: {name.format(case)} passes now" for case in stale] + [
        f"unmatched: {name.format(case)} names no check" for case in absent if not may_be_absent
    ]


def draft(results: Sequence[Result], earlier: Sequence[Expectation]) -> bytes:
    """An expectations file for these results. An entry keeps the reason that an earlier one gave."""
    reasons: dict[tuple[str, ...], str] = {
        (entry.requirement, entry.candidate, entry.status): entry.reason for entry in earlier
    }
    groups: dict[tuple[str, str], list[Result]] = {}
    for result in results:
        if result.status != "deferred":
            groups.setdefault((result.requirement, result.candidate or "none"), []).append(result)
    entries = []
    for (requirement, candidate), group in groups.items():
        for status in ("fail", "blocked"):
            if failures := [result for result in group if result.status == status and not result.crashed]:
                cases = sorted({result.case for result in failures})
                everywhere = len(cases) > 1 and len(cases) == len({result.case for result in group})
                reason = reasons.get((requirement, candidate, status), failures[0].message)
                case = EVERY_CASE if everywhere else cases[0] if len(cases) == 1 else cases
                entry = {"requirement": requirement, "case": case, "candidate": candidate, "status": status}
                entries.append(entry | {"reason": reason})
    return yaml.safe_dump({"expectations": entries}, sort_keys=False, allow_unicode=True, width=110).encode()
