"""The gate report: the verdict, and all that is needed to check and repeat it."""

from collections import Counter
from collections.abc import Iterable, Sequence

from msgspec.structs import asdict

from chatgate import __version__
from chatgate.contract.requirements import Requirement
from chatgate.gate.expectations import Expectation, ExpectationReview, review
from chatgate.gate.results import Record, Result, Status
from chatgate.gate.verdict import Coverage, Verdict, decide


class Subject(Record):
    """What was judged."""

    name: str
    version: str


class Report(Verdict):
    report_version: int
    chatgate_version: str
    target: Subject
    coverage: Coverage
    deferred_by_profile: list[str]
    seed: int | None
    cases: dict[str, str]
    """The SHA-256 of each case's manifest, which holds those of its files."""
    identity_comparisons: int
    expectations: ExpectationReview | None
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
        subject = f"{self.target.name} {self.target.version}".strip()
        return f"{self.overall.upper()}: {subject}, profile {self.coverage.profile}, VS Code path {path}"

    @property
    def tally(self) -> str:
        counts = self.counts
        return (
            f"{counts['pass']} requirements pass, {counts['fail']} fail, "
            f"{counts['blocked']} are blocked, {counts['deferred']} are deferred"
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
    return Report(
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
        cases=cases or {},
        identity_comparisons=sum(result.identity_comparisons for result in ordered),
        expectations=reviewed,
        results=ordered,
    )
