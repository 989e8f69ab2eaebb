"""One module for each format of the report."""

from pathlib import Path

import msgspec

from chatgate.contract.errors import InputError
from chatgate.contract.files import write_whole
from chatgate.gate.formats.html import to_html
from chatgate.gate.formats.junit import to_junit
from chatgate.gate.formats.markdown import to_markdown
from chatgate.gate.report import Report
from chatgate.gate.stored import REPORT, SCREENSHOTS, screenshots_of, to_json

REPORT_FILES = (REPORT, "gate-report.md", "gate-report.html", "junit.xml")


def write_reports(report: Report, folder: Path) -> None:
    contents = (to_json(report), to_markdown(report).encode(), to_html(report).encode(), to_junit(report))
    remove_reports(folder)
    if screenshots := screenshots_of(report):
        write_whole(folder / SCREENSHOTS, msgspec.json.encode(screenshots))
    for name, content in zip(REPORT_FILES, contents, strict=True):
        write_whole(folder / name, content)


def remove_reports(folder: Path) -> None:
    """A run that cannot finish must not leave an earlier PASS to be read as its own."""
    try:
        folder.mkdir(parents=True, exist_ok=True)
        for name in (*REPORT_FILES, SCREENSHOTS):
            (folder / name).unlink(missing_ok=True)
    except OSError as error:
        raise InputError(f"cannot write the report there: {error.strerror}", path=folder) from error
