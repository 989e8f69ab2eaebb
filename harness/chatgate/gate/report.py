"""The gate report: the verdict, and all that is needed to check and repeat it."""

from collections import Counter
from collections.abc import Iterable, Sequence
from functools import cache
from typing import Any, Literal

import msgspec
from msgspec.structs import asdict, replace

from chatgate import __version__
from chatgate.contract.requirements import Capability, Requirement
from chatgate.gate.evidence import masked
from chatgate.gate.expectations import Expectation, ExpectationReview, review
from chatgate.gate.results import Record, Result, Status
from chatgate.gate.verdict import Coverage, Verdict, decide


class Subject(Record):
    """What was judged."""

    name: str
    version: str

    def __str__(self) -> str:
        return f"{self.name} {self.version}".strip()


class Shard(Record):
    """One part of a run that was split. Only a merge of all parts has the run's verdict."""

    index: int
    count: int
    plan: str
    """A digest of the names of the checks that were split."""
    run_is_filtered: bool


class Report(Verdict):
    report_version: Literal[1]
    chatgate_version: str
    target: Subject
    coverage: Coverage
    deferred_by_profile: list[str]
    seed: int | None
    examples: int | None
    versions: dict[str, str]
    """Of what else decides a run, such as the library that draws the scenarios."""
    shard: Shard | None
    cases: dict[str, str]
    """The SHA-256 of each case's manifest, which holds those of its files."""
    identity_comparisons: int
    expectations: ExpectationReview | None
    capabilities: list[Capability]
    results: list[Result]

    @property
    def exit_status(self) -> int:
        if self.expectations:
            return 1 if self.expectations.problems else 0
        return 1 if self.overall == "fail" else 0

    @property
    def counts(self) -> Counter[Status]:
        return Counter(row.status for row in self.requirements)

    @property
    def headline(self) -> str:
        path: str = self.selected_vscode_path or "null"
        path += " (provisional)" if self.path_is_provisional else ""
        return f"{self.overall.upper()}: {self.target}, profile {self.coverage.profile}, VS Code path {path}"

    @property
    def tally(self) -> str:
        counts = self.counts
        return (
            f"Requirements: {counts['pass']} pass, {counts['fail']} fail, "
            f"{counts['blocked']} blocked, {counts['deferred']} deferred"
        )

    def failures(self) -> dict[str, list[Result]]:
        """What stands in the way, by requirement. Failures come before blocked checks."""
        found: dict[str, list[Result]] = {}
        for status in ("fail", "blocked"):
            for result in self.results:
                if result.status == status:
                    found.setdefault(result.requirement, []).append(result)
        return found


def build_report(
    results: Iterable[Result],
    requirements: Sequence[Requirement],
    coverage: Coverage,
    target: Subject,
    *,
    seed: int | None = None,
    cases: dict[str, str] | None = None,
    expectations: list[Expectation] | None = None,
    examples: int | None = None,
    versions: dict[str, str] | None = None,
    shard: Shard | None = None,
) -> Report:
    """The same results give the same report, in whatever order they came."""
    rank = {one.id: place for place, one in enumerate(requirements) if coverage.includes(one)}
    ordered = sorted(
        (result for result in results if result.requirement in rank),
        key=lambda result: (rank[result.requirement], result.check),
    )
    verdict = decide(ordered, requirements, coverage)
    reviewed = (
        None if expectations is None else review(expectations, ordered, verdict, filtered=coverage.filtered)
    )
    report = Report(
        **asdict(verdict),
        report_version=1,
        chatgate_version=__version__,
        target=target,
        coverage=coverage,
        deferred_by_profile=[
            one.id
            for one in requirements
            if one.profile not in ("contract", coverage.profile) and one.contract in coverage.contracts
        ],
        seed=seed,
        examples=examples,
        versions=versions or {},
        shard=shard,
        cases=cases or {},
        identity_comparisons=sum(result.identity_comparisons for result in ordered),
        expectations=reviewed,
        capabilities=list(dict.fromkeys(one.capability for one in requirements)),
        results=ordered,
    )
    return made_safe(report)


def made_safe(report: Report) -> Report:
    """Mask every string, wherever it came from: a case's name or a reason may hold a secret too."""
    mask = cache(masked)

    def walk(value: Any) -> Any:
        if isinstance(value, dict):
            return {mask(key): walk(inner) for key, inner in value.items()}
        if isinstance(value, list | tuple):
            return list(map(walk, value))
        return mask(value) if isinstance(value, str) else value

    # Two names may be masked alike, and neither case's hash may get lost.
    cases = {
        name if mask(name) == name else f"{mask(name)} {digest[:8]}": digest
        for name, digest in report.cases.items()
    }
    plain = msgspec.to_builtins(replace(report, cases=cases), builtin_types=(bytes,))
    return msgspec.convert(walk(plain), Report, builtin_types=(bytes,))
