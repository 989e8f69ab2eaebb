"""The JSON report on disk. One that is read back may come from anywhere, and is trusted in nothing."""

from pathlib import Path
from typing import TypeVar

import msgspec
from msgspec.structs import replace

from chatgate.contract.errors import InputError
from chatgate.contract.files import read_bytes
from chatgate.gate.evidence import safe_message
from chatgate.gate.report import Report, made_safe

REPORT = "gate-report.json"
SCREENSHOTS = "gate-screenshots.json"
MAX_REPORT_BYTES = 256 << 20

_T = TypeVar("_T")


def to_json(report: Report) -> bytes:
    results = [replace(one, screenshot=b"") if one.screenshot else one for one in report.results]
    return msgspec.json.format(msgspec.json.encode(replace(report, results=results)), indent=1) + b"\n"


def screenshots_of(report: Report) -> dict[str, bytes]:
    return {result.check: result.screenshot for result in report.results if result.screenshot}


def report_path(path: Path) -> Path:
    """A folder stands for the report in it."""
    return path / REPORT if path.is_dir() else path


def load_report(path: Path) -> Report:
    path = report_path(path)
    report = _decode(path, Report)
    listed = {row.id for row in report.requirements}
    if not listed.issuperset(result.requirement for result in report.results):
        raise InputError("it has a result for a requirement that it does not list", path=path)
    beside = path.with_name(SCREENSHOTS)
    screenshots = _decode(beside, dict[str, bytes]) if path.name == REPORT and beside.exists() else {}
    for result in report.results:
        result.screenshot = screenshots.get(result.check, b"") if result.status == "fail" else b""
    return made_safe(report)


def _decode(path: Path, kind: type[_T]) -> _T:
    content = read_bytes(path, MAX_REPORT_BYTES).removeprefix(b"\xef\xbb\xbf")
    hint = f"give the {REPORT} of a run of this version of chatgate, as it was written"
    try:
        return msgspec.json.decode(content, type=kind)
    except msgspec.ValidationError as error:
        raise InputError(f"not a gate report: {safe_message(str(error))}", hint=hint, path=path) from error
    except (ValueError, msgspec.DecodeError, RecursionError) as error:
        raise InputError(f"not JSON in UTF-8: {safe_message(str(error))}", hint=hint, path=path) from error
