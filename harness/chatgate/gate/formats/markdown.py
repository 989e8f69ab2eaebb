"""Markdown, short enough for a comment on a merge request."""

import re
from collections.abc import Iterable, Sequence

from chatgate.gate.blockers import Blocker, blockers_of
from chatgate.gate.diff import Section
from chatgate.gate.formats.words import (
    CANDIDATE_NAMES,
    counted,
    describe,
    expectations_note,
    one_line,
    scope_note,
    some,
)
from chatgate.gate.report import Report

# GitHub takes 65,536 characters in a comment. Each part has its share, and the shares add up to less.
_TABLE_BYTES = 14_000
_EVIDENCE_BYTES = 20_000
_LIST_BYTES = 5_000
_MAX_EVIDENCE = 2_500


def to_markdown(report: Report) -> str:
    parts = [
        f"## {_text(report.headline)}",
        f"{report.tally}. {_text(report.path_reason)}",
        _text(scope_note(report)),
        *_blockers(report),
        *_expectations(report),
        _candidates(report),
        _text(_provenance(report)),
    ]
    return "\n\n".join(filter(None, parts)) + "\n"


def diff_markdown(old: Report, new: Report, sections: Sequence[Section]) -> str:
    parts = [
        "## Changes in the gate report",
        f"- Before: {_text(old.headline)}\n- After: {_text(new.headline)}",
    ]
    for section in sections:
        lines = [f"- **{_text(one.subject, 60)}**: {_text(one.detail)}" for one in section.changes]
        parts += [f"### {section.title} ({len(lines)})", _within(_LIST_BYTES, lines)]
    return "\n\n".join(parts if sections else [*parts, "Nothing changed."]) + "\n"


def _blockers(report: Report) -> list[str]:
    if not (blockers := blockers_of(report)):
        return ["### Blockers", *map(_text, report.blockers[:3])] if report.blockers else []
    rows = [
        f"| {one.label}{' (known)' * one.is_known} | {_text(some([row.id for row in one.requirements], 3))} "
        f"| {_text(one.message, 200)} | {one.checks} |"
        for one in blockers
    ]
    evidence = [_evidence(one) for one in blockers if one.status == "fail" and not one.is_known]
    return [
        "### Blockers",
        "| Status | Requirement | Cause | Checks |\n|---|---|---|--:|\n" + _within(_TABLE_BYTES, rows),
        _within(_EVIDENCE_BYTES, evidence),
    ]


def _evidence(blocker: Blocker) -> str:
    rule = _text(blocker.requirements[0].rule) if len(blocker.requirements) == 1 else ""
    text = describe(blocker.causes[0][0])
    if len(text) > _MAX_EVIDENCE:  # The command that repeats it is at the end.
        text = f"{text[: _MAX_EVIDENCE - 500]}\n…\n{text[-500:]}"
    # Markdown is not read inside <summary>, so nothing but an id goes there.
    title = re.sub(r"[^\w -]", "", blocker.title)
    lines = [f"<details><summary>{title}</summary>", rule, _fenced(text), "</details>"]
    return "\n\n".join(filter(None, lines))


def _expectations(report: Report) -> list[str]:
    if not (review := report.expectations):
        return []
    entries = [
        f"- {_text(one.requirement)} ({_text(some(one.cases, 3))}, {one.candidate}): {_text(one.reason, 200)}"
        for one in review.entries
    ]
    problems = [f"- **{_text(problem)}**" for problem in review.problems]
    listed = _within(_LIST_BYTES, entries)
    return [
        f"### Expectations: {expectations_note(report)}",
        _within(_LIST_BYTES, problems),
        listed and f"<details><summary>Known failures</summary>\n\n{listed}\n\n</details>",
    ]


def _candidates(report: Report) -> str:
    if all(candidate.status == "deferred" for candidate in report.candidates.values()):
        return ""
    lines = [
        "### VS Code paths\n",
        "| Candidate | Status | Stable under prepend | Ids move for | No native identity for |",
        "|---" * 5 + "|",
    ]
    for name, one in report.candidates.items():
        kinds = (one.unstable_block_kinds, one.missing_native_text_identity)
        cells = [
            CANDIDATE_NAMES[name],
            one.status,
            "yes" if one.stable_under_partial_prepend else "not shown",
        ]
        cells[2] = "no" if one.unstable_block_kinds else cells[2]
        lines.append(f"| {' | '.join([*cells, *(_text(', '.join(names)) or '-' for names in kinds)])} |")
    return "\n".join(lines)


def _provenance(report: Report) -> str:
    facts = [f"chatgate {report.chatgate_version}"]
    if report.seed is not None:
        facts += [f"seed {report.seed}", counted(len(report.cases), "case")]
    if report.identity_comparisons:
        facts.append(counted(report.identity_comparisons, "identity comparison"))
    return f"Made by {', '.join(facts)}. The HTML report has the rest."


def _within(budget: int, pieces: Iterable[str]) -> str:
    """As many whole pieces as fit, and the number of the others."""
    pieces = list(pieces)
    for count, piece in enumerate(pieces):
        budget -= len(piece.encode()) + 1
        if budget < 0:
            return "\n".join([*pieces[:count], "", f"… and {len(pieces) - count:,} more."])
    return "\n".join(pieces)


def _text(text: str, limit: int = 400) -> str:
    """On one line, with nothing that could start markup, a link, a mention or a reference."""
    inert = re.sub(r"[\\`*_\[\]<>|~#&!$]", r"\\\g<0>", one_line(text, limit))
    return re.sub(r"(?i)@|://|www\.|[#!]\d", lambda match: f"{match[0][0]}\u2060{match[0][1:]}", inert)


def _fenced(text: str) -> str:
    fence = "`" * max(3, 1 + max(map(len, re.findall("`+", text)), default=0))
    return f"{fence}text\n{text}\n{fence}"
