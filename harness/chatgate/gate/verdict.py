"""The verdict: one pure function of the results, the requirements and what the run set out to cover."""

from collections.abc import Iterable, Sequence
from typing import Literal

from msgspec import field

from chatgate.contract.model import BLOCK_KINDS, CANDIDATES, Candidate
from chatgate.contract.requirements import GATES, Contract, Gate, Profile, Requirement
from chatgate.gate.results import Record, Result, Status

Overall = Literal["pass", "fail", "partial"]
Path = Literal["acp", "direct-daemon"]

PREPEND = "ID-PREPEND"
FIRST_EVENT_DROPPED = "ID-FAIL-CLOSED"
_PATHS: dict[Candidate, Path] = {"acp": "acp", "directDaemon": "direct-daemon"}


class Coverage(Record):
    contracts: list[Contract]
    profile: Profile
    gates: tuple[Gate, ...] = GATES
    filtered: bool = False
    """Only some checks were asked for, so a requirement with no result is not a gap."""
    producer: bool = False
    """A real producer, or a recording of one, is there to be judged."""
    dropped_candidates: dict[Candidate, str] = field(default_factory=dict)

    @property
    def has_artifacts(self) -> bool:
        return "artifacts" in self.contracts and "artifacts" in self.gates

    def includes(self, requirement: Requirement) -> bool:
        if requirement.needs_producer and not self.producer:
            return False
        in_profile = requirement.profile in ("contract", self.profile)
        return in_profile and requirement.contract in self.contracts and requirement.gate in self.gates


class RequirementStatus(Record):
    id: str
    gate: Gate
    status: Status
    judged: int
    rule: str
    fix: str
    section: str
    capability: str


class CandidateStatus(Record):
    status: Status
    stable_under_partial_prepend: bool
    unstable_block_kinds: list[str]
    missing_native_text_identity: list[str]


class Verdict(Record):
    overall: Overall
    selected_vscode_path: Path | None
    path_is_provisional: bool
    path_reason: str
    candidates: dict[Candidate, CandidateStatus]
    blockers: list[str]
    requirements: list[RequirementStatus]


def decide(results: Sequence[Result], requirements: Iterable[Requirement], coverage: Coverage) -> Verdict:
    by_requirement: dict[str, list[Result]] = {}
    for result in results:
        by_requirement.setdefault(result.requirement, []).append(result)
    rows, blockers, transcript, whole = [], [], [], not coverage.filtered
    for requirement in requirements:
        own = by_requirement.get(requirement.id, []) if coverage.includes(requirement) else []
        unjudged: Status = (
            "blocked" if coverage.includes(requirement) and not coverage.filtered else "deferred"
        )
        status = worst(own) if own else unjudged
        rows.append(_row(requirement, status, own))
        if status in ("fail", "blocked"):
            blockers.append(_blocker(requirement, status, own))
        if requirement.contract == "transcript":
            transcript.append(status)
        whole = whole and (
            requirement.gate in coverage.gates or requirement.contract not in coverage.contracts
        )
    if not blockers and not any(row.status == "pass" for row in rows):
        blockers.append("No requirement passed.")
    judged_whole = whole and "transcript" in coverage.contracts
    candidates = {name: _candidate([one for one in results if one.candidate == name]) for name in CANDIDATES}
    path, reason = None, "The run did not cover the whole transcript contract."
    if {"fail", "blocked"} & set(transcript):
        reason = "The transcript contract does not pass."
    elif judged_whole:
        path, reason = _select_path(candidates, coverage)
        blockers += [] if path else [reason]
    return Verdict(
        overall="fail" if blockers else "pass" if whole else "partial",
        selected_vscode_path=path,
        path_is_provisional=path is not None and coverage.profile != "release",
        path_reason=" ".join([reason, *_dropped(coverage)]),
        candidates=candidates,
        blockers=blockers,
        requirements=rows,
    )


def _select_path(candidates: dict[Candidate, CandidateStatus], coverage: Coverage) -> tuple[Path | None, str]:
    kept = [name for name in _PATHS if name not in coverage.dropped_candidates]
    if not kept:
        return None, "Both candidates are dropped."
    if unproven := [name for name in kept if candidates[name].status != "pass"]:
        return None, f"The {_PATHS[unproven[0]]} candidate was not shown to pass."
    if len(kept) == 1:
        return _PATHS[kept[0]], f"The {_PATHS[kept[0]]} candidate passes."
    return "acp", "Both candidates pass, and the tie goes to ACP, which is in production already."


def _dropped(coverage: Coverage) -> list[str]:
    return [f"The target drops {_PATHS[name]}: {why}" for name, why in coverage.dropped_candidates.items()]


def worst(results: Sequence[Result]) -> Status:
    statuses = {"blocked" if one.status == "pass" and not one.judged else one.status for one in results}
    order: tuple[Status, ...] = ("fail", "blocked", "pass")
    return next((status for status in order if status in statuses), "deferred")


def _row(requirement: Requirement, status: Status, results: Sequence[Result]) -> RequirementStatus:
    return RequirementStatus(
        id=requirement.id,
        gate=requirement.gate,
        status=status,
        judged=sum(result.judged for result in results),
        rule=requirement.rule,
        fix=requirement.fix,
        section=requirement.section,
        capability=requirement.capability.name,
    )


def _blocker(requirement: Requirement, status: Status, results: Sequence[Result]) -> str:
    causes = [result for result in results if result.status == status]
    if not causes:
        return f"{requirement.id} is blocked: no check judged it"
    verb = "fails" if status == "fail" else "is blocked"
    return f"{requirement.id} {verb} in {len(causes)} of {len(results)} checks: {causes[0].message}"


def _candidate(results: Sequence[Result]) -> CandidateStatus:
    prepends = [result for result in results if result.requirement == PREPEND]
    probes = [result for result in results if result.requirement == FIRST_EVENT_DROPPED]
    # The design's own probe comes first, so that its figures can be compared between products.
    unstable = _kinds(one.unstable_block_kinds for one in probes) or _kinds(
        one.unstable_block_kinds for one in prepends
    )
    return CandidateStatus(
        status=worst(results),
        stable_under_partial_prepend=worst(prepends) == "pass" and not unstable,
        unstable_block_kinds=unstable,
        missing_native_text_identity=_kinds(one.missing_native_text_identity for one in results),
    )


def _kinds(lists: Iterable[list[str]]) -> list[str]:
    found = {kind for kinds in lists for kind in kinds}
    return [kind for kind in BLOCK_KINDS if kind in found]
