"""One module for each format of the report."""

from pathlib import Path

import msgspec

from chatgate.contract.errors import InputError
from chatgate.contract.files import write_whole
from chatgate.gate.formats.html import to_html
from chatgate.gate.formats.junit import to_junit
from chatgate.gate.formats.markdown import to_markdown
from chatgate.gate.report import Report

REPORT_FILES = ("gate-report.json", "gate-report.md", "gate-report.html", "junit.xml")


def remove_reports(folder: Path) -> None:
    """A run that cannot finish must not leave an earlier PASS to be read as its own."""
    try:
        folder.mkdir(parents=True, exist_ok=True)
        for name in REPORT_FILES:
            (folder / name).unlink(missing_ok=True)
    except OSError as error:
        raise InputError(f"cannot write the report there: {error.strerror}", path=folder) from error


def write_reports(report: Report, folder: Path) -> None:
    as_json = msgspec.json.format(msgspec.json.encode(report), indent=1) + b"\n"
    contents = (as_json, to_markdown(report).encode(), to_html(report).encode(), to_junit(report))
    for name, content in zip(REPORT_FILES, contents, strict=True):
        write_whole(folder / name, content)
