"""One offline HTML file."""

from base64 import b64encode
from collections import Counter
from dataclasses import dataclass
from functools import cache
from hashlib import sha256
from pathlib import Path

from jinja2 import Environment, FileSystemLoader, StrictUndefined

from chatgate.contract.model import CANDIDATES, Candidate
from chatgate.contract.requirements import GATES
from chatgate.gate.blockers import blockers_of, cases_of, foremost
from chatgate.gate.formats import words
from chatgate.gate.report import Report
from chatgate.gate.results import NO_CASE, Result, Status
from chatgate.gate.verdict import RequirementStatus, worst

_PAGE = Path(__file__).parent / "page"
_FIRST_SCREEN = 8
_MAX_CARDS = 400
# Past this many cases the grid shows counts, and squares for failures alone.
_MAX_SQUARES = 120


@dataclass(frozen=True)
class _Cell:
    """One requirement on one candidate."""

    squares: list[tuple[str, Status | None]]
    counts: Counter[Status]


def to_html(report: Report) -> str:
    style, script = ((_PAGE / name).read_text(encoding="utf-8") for name in ("report.css", "report.js"))
    by_capability: dict[str, list[RequirementStatus]] = {}
    for row in report.requirements:
        by_capability.setdefault(row.capability, []).append(row)
    gates = {gate: [row for row in report.requirements if row.gate == gate] for gate in GATES}
    blockers = blockers_of(report)
    kept = {*foremost(blockers, "fail", _MAX_CARDS), *foremost(blockers, "blocked", _MAX_CARDS)}
    cards = [blocker for blocker in blockers if blocker in kept]
    failures = foremost(cards, "fail", _FIRST_SCREEN - 2)
    return (
        _environment()
        .get_template("report.html")
        .render(
            report=report,
            blockers=blockers,
            cards=cards,
            listed=failures + foremost(cards, "blocked", _FIRST_SCREEN - len(failures)),
            first_blocker={
                row.id: number for number, one in [*enumerate(cards, 1)][::-1] for row in one.requirements
            },
            gates={gate: rows for gate, rows in gates.items() if rows},
            by_capability=sorted(
                by_capability.items(), key=lambda item: all(row.status == "deferred" for row in item[1])
            ),
            capabilities={one.name: one for one in report.capabilities},
            grid=_grid(report),
            style=style,
            script=script,
        )
    )


@cache
def _environment() -> Environment:
    environment = Environment(
        loader=FileSystemLoader(_PAGE),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.globals |= {"words": words, "cases_of": cases_of}
    environment.filters |= {
        "base64": lambda content: b64encode(content).decode(),
        "sha256": lambda text: sha256(text.encode()).digest(),
    }
    return environment


def _grid(report: Report) -> list[tuple[RequirementStatus, list[_Cell]]]:
    found: dict[tuple[str, Candidate | None], dict[str, list[Result]]] = {}
    for result in report.results:
        if result.status != "deferred":
            found.setdefault((result.requirement, result.candidate), {}).setdefault(result.case, []).append(
                result
            )
    rows = [row for row in report.requirements if row.gate == "identity"]
    cells = {row.id: [found.get((row.id, candidate), {}) for candidate in CANDIDATES] for row in rows}
    cases = sorted({case for pair in cells.values() for by_case in pair for case in by_case})
    return [(row, [_cell(one, cases) for one in cells[row.id]]) for row in rows if any(cells[row.id])]


def _cell(by_case: dict[str, list[Result]], cases: list[str]) -> _Cell:
    """A case has the same place in every row."""
    statuses = {case: worst(results) for case, results in by_case.items()}
    if len(cases) > _MAX_SQUARES:
        cases = [case for case in cases if statuses.get(case, "pass") != "pass"][:_MAX_SQUARES]
    squares = [("no case" if case == NO_CASE else case, statuses.get(case)) for case in cases]
    return _Cell(squares, Counter(statuses.values()))
