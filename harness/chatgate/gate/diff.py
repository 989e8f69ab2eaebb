"""What changed between two reports: in the product, and in the gate that judged it."""

from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import dataclass

from chatgate.gate.report import Report
from chatgate.gate.results import Result

_BAD = ("fail", "blocked")


@dataclass(frozen=True)
class Change:
    subject: str
    detail: str = ""


@dataclass(frozen=True)
class Section:
    title: str
    needs_review: bool
    changes: list[Change]


def compare(old: Report, new: Report) -> list[Section]:
    """The sections that have a change. Those that need review come first."""
    sections = (Section(title, needs_review, list(find(old, new))) for title, needs_review, find in _SECTIONS)
    return [section for section in sections if section.changes]


def _broke(old: Report, new: Report) -> Iterator[Change]:
    before = {row.id: row.status for row in old.requirements}
    known = {(one.requirement, one.check, one.status, one.crashed) for one in old.results}
    failures = new.failures()
    for row in new.requirements:
        was, own = before.get(row.id, "new"), failures.get(row.id, [])
        fresh = [one for one in own if (one.requirement, one.check, one.status, one.crashed) not in known]
        cause = f": {(fresh or own)[0].message}" if own else ""
        if row.status in _BAD and row.status != was:
            yield Change(row.id, f"{was} → {row.status}{cause}")
        elif fresh:
            yield Change(row.id, f"still {was}, and now also in {_some_checks(fresh)}{cause}")
    if new.overall == "fail" != old.overall and not any(row.status in _BAD for row in new.requirements):
        yield Change("verdict", " ".join(new.blockers))


def _mended(old: Report, new: Report) -> Iterator[Change]:
    after = {row.id: row.status for row in new.requirements}
    passing = {(one.requirement, one.check) for one in new.results if one.status == "pass"}
    failures = old.failures()
    for row in old.requirements:
        own = failures.get(row.id, [])
        mended = [one for one in own if (row.id, one.check) in passing]
        if row.status in _BAD and after.get(row.id) == "pass":
            doubt = ", but nothing that failed was judged again" if own and not mended else ""
            yield Change(row.id, f"{row.status} → pass{doubt}")
        elif mended:
            yield Change(row.id, f"in {_some_checks(mended)}, but not in all")


def _requirements_weakened(old: Report, new: Report) -> Iterator[Change]:
    after = {row.id: row for row in new.requirements}
    for row in old.requirements:
        if row.id not in after:
            yield Change(row.id, f"removed; its status was {row.status}")
        elif after[row.id].status == "deferred" != row.status:
            yield Change(row.id, f"{row.status} → deferred")
        elif (after[row.id].rule, after[row.id].gate) != (row.rule, row.gate):
            yield Change(
                row.id, f"was ({row.gate}) {row.rule} Now ({after[row.id].gate}) {after[row.id].rule}"
            )


def _cases_weakened(old: Report, new: Report) -> Iterator[Change]:
    for name, digest in old.cases.items():
        if new.cases.get(name) != digest:
            yield Change(name, "changed" if name in new.cases else "removed")


def _checks_dropped(old: Report, new: Report) -> Iterator[Change]:
    """Those that no other section accounts for."""
    judged = {row.id for row in new.requirements if row.status != "deferred"}
    kept = {(one.requirement, one.check) for one in new.results if one.status != "deferred"}
    dropped: dict[str, list[Result]] = {}
    for one in old.results:
        same_case = old.cases.get(one.case) == new.cases.get(one.case)
        if (
            one.judged
            and same_case
            and one.requirement in judged
            and (one.requirement, one.check) not in kept
        ):
            dropped.setdefault(one.requirement, []).append(one)
    for requirement, results in dropped.items():
        yield Change(requirement, _some_checks(results))


def _run_narrowed(old: Report, new: Report) -> Iterator[Change]:
    was, now = old.coverage, new.coverage
    if (was.profile, now.profile) == ("release", "contract"):
        yield Change("profile", "release → contract")
    if now.filtered and not was.filtered:
        yield Change("checks", "only some were asked for")
    if (new.examples or 0) < (old.examples or 0):
        yield Change("examples", f"{old.examples} → {new.examples}")
    for name, reason in now.dropped_candidates.items():
        if name not in was.dropped_candidates:
            yield Change(name, f"dropped: {reason}")


def _expectations_added(old: Report, new: Report) -> Iterator[Change]:
    earlier = {
        (entry.requirement, entry.candidate, entry.status, case)
        for entry in (old.expectations.entries if old.expectations else ())
        for case in entry.cases
    }
    for entry in new.expectations.entries if new.expectations else ():
        key = (entry.requirement, entry.candidate, entry.status)
        if cases := [case for case in entry.cases if earlier.isdisjoint({(*key, case), (*key, "*")})]:
            yield Change(entry.requirement, f"{', '.join(cases)} ({entry.candidate}): {entry.reason}")


def _judged_less(old: Report, new: Report) -> Iterator[Change]:
    counts = {(one.requirement, one.check): one.judged for one in new.results if one.status == "pass"}
    fewer: Counter[str] = Counter()
    for one in old.results if old.seed == new.seed else ():
        if one.status == "pass":
            fewer[one.requirement] += max(
                0, one.judged - counts.get((one.requirement, one.check), one.judged)
            )
    return (Change(name, f"{count:,} fewer") for name, count in fewer.items() if count)


def _added(old: Report, new: Report) -> Iterator[Change]:
    judged = {row.id for row in old.requirements if row.status != "deferred"}
    for row in new.requirements:
        if row.id not in judged and row.status == "pass":
            yield Change(row.id, "passes")
    yield from (Change(name, "a new case") for name in new.cases if name not in old.cases)


def _setting(old: Report, new: Report) -> Iterator[Change]:
    was, now = (
        {"seed": report.seed, "chatgate": report.chatgate_version, **report.versions} for report in (old, new)
    )
    return (Change(name, f"{was.get(name)} → {now[name]}") for name in now if was.get(name) != now[name])


def _some_checks(results: list[Result]) -> str:
    return results[0].check + (f" and {len(results) - 1} more" if len(results) > 1 else "")


_SECTIONS: tuple[tuple[str, bool, Callable[[Report, Report], Iterator[Change]]], ...] = (
    ("Broke", True, _broke),
    ("Requirements removed or changed", True, _requirements_weakened),
    ("Cases removed or changed", True, _cases_weakened),
    ("Checks that no longer judge", True, _checks_dropped),
    ("A narrower run", True, _run_narrowed),
    ("Failures newly excused", True, _expectations_added),
    ("Mended", False, _mended),
    ("Added", False, _added),
    ("Fewer comparisons in the same checks", False, _judged_less),
    ("Seed and versions", False, _setting),
)
