"""CPU time to build, write, read and compare a report in which every third result fails."""

import time
from collections.abc import Callable
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import TypeVar

from chatgate.contract.requirements import requirements
from chatgate.gate.diff import compare
from chatgate.gate.formats import write_reports
from chatgate.gate.report import Subject, build_report
from chatgate.gate.results import Result
from chatgate.gate.stored import load_report
from chatgate.gate.verdict import Coverage

T = TypeVar("T")


def timed(name: str, work: Callable[[], T]) -> T:
    start = time.process_time()
    value = work()
    print(f"  {name} {time.process_time() - start:.2f} s", end="")
    return value


def measure(size: int, folder: Path) -> None:
    rules = list(requirements().values())
    results = [
        Result(rules[n % len(rules)].id, f"check[case-{n // 20}]", "pass", f"case-{n // 20}", "acp", 1)
        for n in range(size)
    ]
    for n, result in enumerate(results[::3]):
        result.status, result.message = "fail", f"block {n} differs"
    coverage = Coverage(["transcript", "artifacts"], "contract")
    print(f"{size:>7,} results:", end="")
    report = timed("build", lambda: build_report(results, rules, coverage, Subject("product", "1")))
    timed("write", lambda: write_reports(report, folder))
    stored = timed("read", lambda: load_report(folder))
    timed("compare", lambda: compare(report, stored))
    sizes = ((folder / f"gate-report.{suffix}").stat().st_size >> 10 for suffix in ("html", "md"))
    print("  HTML {} KiB, Markdown {} KiB".format(*sizes))


if __name__ == "__main__":
    with TemporaryDirectory() as scratch:
        for size in (1_000, 10_000, 100_000):
            measure(size, Path(scratch))
