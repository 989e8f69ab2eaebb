"""The report, and a comparison of two, as plain text for the terminal."""

from collections.abc import Sequence
from pathlib import Path

from chatgate.gate.blockers import Blocker, blockers_of, foremost
from chatgate.gate.diff import Section
from chatgate.gate.formats.words import (
    CANDIDATE_NAMES,
    counted,
    describe,
    expectations_note,
    keep_command,
    one_line,
    scope_note,
)
from chatgate.gate.report import Report

COLOURS = {"pass": "green", "fail": "red", "partial": "yellow"}
_MAX_FAILURES = 10
_MAX_BLOCKED = 4
_MAX_PROBLEMS = 10
_MAX_EVIDENCE_LINES = 30
_WIDTH = 160


def summary_lines(report: Report, folder: Path) -> list[str]:
    """The verdict comes last, where a reader's eye lands. It is always `report.headline`."""
    lines = blocker_lines(report)
    for name, candidate in report.candidates.items():
        if candidate.unstable_block_kinds or candidate.missing_native_text_identity:
            unstable = ", ".join(candidate.unstable_block_kinds) or "none"
            missing = ", ".join(candidate.missing_native_text_identity) or "none"
            lines.append(
                f"{CANDIDATE_NAMES[name]}: ids move for {unstable}; no native identity for {missing}"
            )
    lines.append(f"{report.tally}.")
    if report.identity_comparisons:
        lines.append(f"{report.identity_comparisons:,} identity comparisons, seed {report.seed}.")
    has_path = "transcript" in report.coverage.contracts
    lines += filter(None, [scope_note(report), one_line(report.path_reason, 400) if has_path else ""])
    if report.expectations:
        lines.append(f"Expectations: {expectations_note(report)}.")
        problems = [f"  {one_line(problem, _WIDTH)}" for problem in report.expectations.problems]
        lines += _first(problems, _MAX_PROBLEMS)
    return [*lines, f"Report: {folder / 'gate-report.html'}", one_line(report.headline, 400)]


def blocker_lines(report: Report) -> list[str]:
    if not (blockers := blockers_of(report)):
        return [one_line(text, _WIDTH) for text in report.blockers if text not in report.path_reason]
    unknown = [blocker for blocker in blockers if not blocker.is_known]
    return [*_evidence(foremost(unknown, "fail", _MAX_FAILURES)), *_table(unknown)]


def diff_lines(old: Report, new: Report, sections: Sequence[Section]) -> list[str]:
    lines = [f"Before: {one_line(old.headline, 400)}", f"After:  {one_line(new.headline, 400)}"]
    for section in sections:
        width = max(len(one_line(change.subject, 60)) for change in section.changes)
        lines += ["", f"{section.title} ({len(section.changes)})"]
        lines += [
            f"  {one_line(change.subject, 60):{width}}  {one_line(change.detail, 500)}"
            for change in section.changes
        ]
    return lines if sections else [*lines, "", "Nothing changed."]


def _evidence(blockers: list[Blocker]) -> list[str]:
    """The first failure in full, so that a run of one check needs no other file."""
    if not blockers or (example := blockers[0].example) is None:
        return []
    first, *others = describe(example).split("\n")
    if example.scenario:
        others.append(f"Keep it as a case: {keep_command(example)}")
    if len(others) > _MAX_EVIDENCE_LINES:
        others[_MAX_EVIDENCE_LINES - 3 : -2] = ["  …"]
    return [f"{example.requirement}: {first}", *(f"  {line}" for line in others), ""]


def _table(blockers: list[Blocker]) -> list[str]:
    shown = foremost(blockers, "fail", _MAX_FAILURES) + foremost(blockers, "blocked", _MAX_BLOCKED)
    width = max((len(blocker.title) for blocker in shown), default=0)
    lines = [
        f"  {one.label:8}{one.title:{width}}  {one_line(one.message, _WIDTH - width - 12)}"
        + (f" ({counted(one.checks, 'check')})" if one.checks > 1 else "")
        for one in shown
    ]
    if len(blockers) > len(shown):
        lines.append(f"  … and {len(blockers) - len(shown)} more")
    return [*lines, ""] if lines else []


def _first(lines: list[str], limit: int) -> list[str]:
    return lines if len(lines) <= limit else [*lines[:limit], f"  … and {len(lines) - limit} more"]
