"""Markdown, short enough for a comment on a merge request."""

import re

from chatgate.gate.formats.plain import describe
from chatgate.gate.report import Report

_MAX_FAILURES = 10
_MAX_PROBLEMS = 20
_MAX_EVIDENCE = 2_500


def to_markdown(report: Report) -> str:
    lines = [f"# {_text(report.headline)}", "", f"{report.tally}. {_text(report.path_reason)}", ""]
    if report.deferred_by_profile:
        lines += [f"Left to the release profile: {', '.join(report.deferred_by_profile)}.", ""]
    lines += [
        "| Candidate | Status | Stable under prepend | Unstable kinds | No native identity |",
        "|---" * 5 + "|",
    ]
    for name, candidate in report.candidates.items():
        kinds = (candidate.unstable_block_kinds, candidate.missing_native_text_identity)
        stable = "yes" if candidate.stable_under_partial_prepend else "no"
        lines.append(
            f"| {name} | {candidate.status} | {stable} | {' | '.join(', '.join(k) or '-' for k in kinds)} |"
        )
    lines += [
        "",
        f"{report.identity_comparisons:,} identity comparisons, seed {report.seed}.",
    ]
    if review := report.expectations:
        lines += [
            "",
            "## Expectations",
            "",
            f"{len(review.entries)} entries, {len(review.problems)} problems.",
            "",
        ]
        lines += [f"- {_text(problem)}" for problem in review.problems[:_MAX_PROBLEMS]]
    return "\n".join([*lines, *_blockers(report)]) + "\n"


def _blockers(report: Report) -> list[str]:
    if not report.blockers:
        return []
    lines = ["", "## Blockers", ""]
    for status in ("fail", "blocked"):
        if ids := [row.id for row in report.requirements if row.status == status]:
            lines += [f"**{status.capitalize()}:** {', '.join(ids)}", ""]
    rules = {row.id: row.rule for row in report.requirements}
    failures = report.failures()
    for requirement, results in list(failures.items())[:_MAX_FAILURES]:
        lines += [f"### {requirement}", "", _text(rules[requirement]), ""]
        lines += [_fenced(f"{results[0].check}\n{describe(results[0])}"[:_MAX_EVIDENCE]), ""]
    return lines + (["The HTML report has every failure."] if failures else list(map(_text, report.blockers)))


def _text(text: str) -> str:
    """On one line, with nothing that could start markup, a link or a mention."""
    inert = re.sub(r"[\\`*_\[\]<>|~#&!$]", r"\\\g<0>", " ".join(text.split()))
    return re.sub(r"@|://|www\.", lambda match: f"{match[0][0]}\u2060{match[0][1:]}", inert)


def _fenced(text: str) -> str:
    fence = "`" * max(3, 1 + max(map(len, re.findall("`+", text)), default=0))
    return f"{fence}text\n{text}\n{fence}"
