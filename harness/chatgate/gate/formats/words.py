"""Wording that the formats share."""

from collections.abc import Sequence

from chatgate.gate.report import Report
from chatgate.gate.results import Result

CANDIDATE_NAMES = {"directDaemon": "direct-daemon", "acp": "acp"}


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'s' * (number != 1)}"


def some(names: Sequence[str], limit: int) -> str:
    return ", ".join(names[:limit]) + (f" and {len(names) - limit:,} more" if len(names) > limit else "")


def one_line(text: str, limit: int) -> str:
    text = " ".join(text.split())
    return text if len(text) <= limit else f"{text[: limit - 1]}…"


def scope_note(report: Report) -> str:
    """What the run left out, where a reader could take it for more than it is."""
    notes = []
    if shard := report.shard:
        notes.append(f"This is shard {shard.index} of {shard.count}: only a merge of all gives the verdict.")
    elif report.overall == "partial":
        notes.append("Only a part of the gate was asked for, so this is no pass.")
    if report.deferred_by_profile:
        notes.append(f"Left to the release profile: {some(report.deferred_by_profile, 12)}.")
    if report.overall == "pass" and (others := _deferred_in_scope(report)):
        notes.append(f"Not for this kind of target: {counted(others, 'requirement')}.")
    return " ".join(notes)


def _deferred_in_scope(report: Report) -> int:
    return sum(
        row.status == "deferred"
        and row.id not in report.deferred_by_profile
        and ("artifacts" if row.gate == "artifacts" else "transcript") in report.coverage.contracts
        for row in report.requirements
    )


def expectations_note(report: Report) -> str:
    if not (review := report.expectations):
        return ""
    state = counted(len(review.problems), "problem") if review.problems else "all as expected"
    return f"{len(review.entries)} listed, {state}"


def keep_command(result: Result) -> str:
    """The command that makes a case of a generated failure."""
    return f"chatgate case new NAME --from-failure {result.requirement}"


def describe(result: Result) -> str:
    lines = [result.message]
    for difference in result.differences:
        lines += [
            f"  at {difference.path}",
            f"    expected {difference.expected}",
            f"    actual   {difference.actual}",
        ]
    if result.scenario:
        lines += ["The smallest scenario found:", *(f"  {line}" for line in result.scenario.splitlines())]
    return "\n".join([*lines, f"Repeat: {result.repeat}"] if result.repeat else lines)
