"""How a check records what it found. One check may decide several requirements, each on its own."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from typing import Any

import pytest
from msgspec.structs import replace

from chatgate.contract.errors import BlockedError
from chatgate.contract.model import Candidate
from chatgate.gate.evidence import differences, safe_message
from chatgate.gate.results import NO_CASE, Result, Status

MARK = "decides"


def decides(*requirement_ids: str) -> pytest.MarkDecorator:
    """Mark a check with the requirements that it decides."""
    mark: pytest.MarkDecorator = getattr(pytest.mark, MARK)
    return mark(*requirement_ids)


class Judge:
    """Keeps the first failure of each requirement, and counts what was judged.

    A requirement that the check never judged gets no result, so it cannot pass by default.
    """

    def __init__(self, requirement_ids: Iterable[str], check: str = "", focus: str | None = None) -> None:
        self.requirement_ids = tuple(requirement_ids)
        self.focus = focus
        """While a failure shrinks: the one requirement that matters, so that a check can skip the rest."""
        self.case: str = NO_CASE
        self.candidate: Candidate | None = None
        self.camera: Callable[[], bytes] | None = None
        """Gives a PNG of the page that the check looked at, if it fails. It must show no secret or canary."""
        self._check = check
        self._results: dict[str, Result] = {}

    def that(self, requirement: str, holds: object, problem: str) -> bool:
        """Judge one thing. `problem` says what is wrong if it does not hold."""
        result = self.result(requirement)
        result.judged += 1
        if not holds and result.status != "fail":
            result.status, result.message = "fail", safe_message(problem)
        return bool(holds)

    def equal(self, requirement: str, expected: Any, actual: Any, problem: str) -> bool:
        """Judge one comparison, and keep expected beside actual if it fails."""
        holds = expected == actual
        if not holds and not self.failed(requirement):
            self.result(requirement).differences = differences(expected, actual)
        return self.that(requirement, holds, problem)

    def conclude(self, status: Status, message: str, *requirement_ids: str, crashed: bool = False) -> None:
        """Give these requirements, or else all, a status. A failure that was already found stands."""
        for requirement in requirement_ids or self.requirement_ids:
            if not self.failed(requirement):
                result = self.result(requirement)
                result.status, result.message, result.crashed = status, safe_message(message), crashed

    @contextmanager
    def part(self, *requirement_ids: str) -> Iterator[None]:
        """If this part of the check is blocked, only these requirements are, and the rest goes on."""
        try:
            yield
        except BlockedError as error:
            self.conclude("blocked", str(error), *requirement_ids)

    def absorb(self, other: "Judge") -> None:
        """Add what another judge found. The first failure of each requirement stands."""
        for found in other.results():
            if found.requirement not in self.requirement_ids:
                continue
            own = self.result(found.requirement)
            found.judged += own.judged
            found.identity_comparisons += own.identity_comparisons
            if own.status == "fail" or (own.status == "blocked" and found.status != "fail"):
                own.judged, own.identity_comparisons = found.judged, found.identity_comparisons
            else:
                self._results[found.requirement] = replace(found, check=self._check)

    def failed(self, requirement: str) -> bool:
        return requirement in self._results and self._results[requirement].status == "fail"

    def result(self, requirement: str) -> Result:
        if requirement not in self._results:
            if requirement not in self.requirement_ids:
                raise LookupError(f"the check is not marked as deciding {requirement}")
            self._results[requirement] = Result(requirement, self._check, "pass")
        return self._results[requirement]

    def results(self) -> list[Result]:
        for result in self._results.values():
            result.case, result.candidate = self.case, self.candidate
        return [result for result in self._results.values() if result.judged or result.status != "pass"]
