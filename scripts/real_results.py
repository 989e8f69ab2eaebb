"""Run the gate on the reference and the real products, and rewrite the table in docs/real-targets.md.

With folders as arguments, it reads the reports in them instead.
"""

import platform
import re
import shlex
import subprocess
import sys
from collections import Counter
from pathlib import Path

from chatgate.contract.requirements import requirements
from chatgate.gate.report import Report
from chatgate.gate.stored import load_report
from chatgate.targets.npm import installed

ROOT = Path(__file__).resolve().parent.parent
PAGE = ROOT / "docs" / "real-targets.md"
OPENCODE_VERSION = "1.19.5"
GATES = ("semantics", "identity", "export", "hosts")
# Beside those on a running product, which all get a row.
ROWS = {"ID-PREPEND", "EXP-CSP", "EXP-CSP-VIOLATIONS", "EXP-OFFLINE", "EXP-RENDERER-PINNED", "EXP-SECRETS"}
CELLS = {"pass": "pass", "fail": "**fail**", "blocked": "blocked", "deferred": ""}


def run_all() -> list[Path]:
    machine = "x64" if platform.machine() == "x86_64" else "arm64"
    package = f"opencode-{sys.platform}-{machine}"
    opencode = installed(package, OPENCODE_VERSION) / "node_modules" / package / "bin" / "opencode"
    runs = {
        "reference": ["--contract", "transcript"],
        "qwen-code": ["--target", "qwen-code"],
        "qwen-code-0.21.10": ["--target", "qwen-code@0.21.10"],
        "opencode": ["--agent", shlex.join([str(ROOT / "examples" / "opencode-agent.sh"), str(opencode)])],
    }
    for name, options in runs.items():
        command = [sys.executable, "-m", "chatgate", "run", *options, "--out", str(ROOT / "reports" / name)]
        if subprocess.run(command, check=False).returncode not in (0, 1):
            sys.exit(f"{name} could not be judged")
    return [ROOT / "reports" / name for name in runs]


def tally(report: Report, gate: str) -> str:
    counts = Counter(row.status for row in report.requirements if row.gate == gate)
    return ", ".join(f"{counts[status]} {status}" for status in ("pass", "fail", "blocked") if counts[status])


def table(reports: list[Report]) -> str:
    statuses = [{row.id: CELLS[row.status] for row in report.requirements} for report in reports]
    shown = [one.id for one in requirements().values() if one.needs_producer or one.id in ROWS]
    rows = [
        ["", *(f"{report.target.name} {report.target.version}" for report in reports)],
        ["---"] * (len(reports) + 1),
        ["Verdict", *(report.overall.upper() for report in reports)],
        *([f"Gate: {gate}", *(tally(report, gate) for report in reports)] for gate in GATES),
        *([f"`{name}`", *(status[name] for status in statuses)] for name in shown),
    ]
    return "".join(f"| {' | '.join(row)} |\n" for row in rows)


def main() -> None:
    folders = list(map(Path, sys.argv[1:])) or run_all()
    new = table([load_report(folder / "gate-report.json") for folder in folders])
    between = re.compile(r"(?<=<!-- results -->\n).*?(?=<!-- end of results -->)", re.DOTALL)
    PAGE.write_text(between.sub(lambda _: new, PAGE.read_text(encoding="utf-8")), encoding="utf-8")


if __name__ == "__main__":
    main()
