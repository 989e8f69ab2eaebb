"""The report as plain text, for the terminal and for the body of a JUnit failure."""

from pathlib import Path

from chatgate.gate.report import Report
from chatgate.gate.results import Result

COLOURS = {"pass": "green", "fail": "red", "partial": "yellow"}
_MAX_LINES = 12
_WIDTH = 150


def summary_lines(report: Report, folder: Path) -> list[str]:
    """The verdict comes last, where a reader's eye lands. It is always `report.headline`."""
    lines = _some(report.blockers, "blockers") + ([""] if report.blockers else [])
    shrunk = next((result for result in report.results if result.scenario), None)
    if shrunk and report.exit_status:
        lines += [f"{shrunk.requirement}, seed {report.seed}: {describe(shrunk)}", ""]
    for name, candidate in report.candidates.items():
        if candidate.unstable_block_kinds or candidate.missing_native_text_identity:
            unstable = ", ".join(candidate.unstable_block_kinds) or "none"
            missing = ", ".join(candidate.missing_native_text_identity) or "none"
            lines.append(f"{name}: ids move for {unstable}; no native identity for {missing}")
    lines.append(f"{report.tally}.")
    if report.identity_comparisons:
        lines.append(f"{report.identity_comparisons:,} identity comparisons, seed {report.seed}.")
    if report.deferred_by_profile:
        lines.append(f"Left to the release profile: {', '.join(report.deferred_by_profile)}.")
    lines.append(report.path_reason)
    if review := report.expectations:
        state = f"{len(review.problems)} problems" if review.problems else "all as expected"
        lines += [
            f"Expectations: {len(review.entries)} entries, {state}.",
            *_some(review.problems, "problems"),
        ]
    return [*lines, f"Report: {folder / 'gate-report.html'}", report.headline]


def describe(result: Result) -> str:
    lines = [result.message]
    for difference in result.differences:
        lines += [
            f"  at {difference.path}",
            f"    expected {difference.expected}",
            f"    actual   {difference.actual}",
        ]
    if result.scenario:
        lines += [
            "The smallest scenario that fails:",
            *(f"  {line}" for line in result.scenario.splitlines()),
        ]
    return "\n".join([*lines, f"Repeat: {result.repeat}"] if result.repeat else lines)


def _some(lines: list[str], noun: str) -> list[str]:
    first_lines = (line.partition("\n")[0] for line in lines[:_MAX_LINES])
    shown = [f"  {line if len(line) <= _WIDTH else line[:_WIDTH] + '…'}" for line in first_lines]
    return shown + ([f"  … and {len(lines) - _MAX_LINES} more {noun}"] if len(lines) > _MAX_LINES else [])
