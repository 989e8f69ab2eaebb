"""One offline HTML file."""

from base64 import b64encode
from hashlib import sha256
from pathlib import Path

from jinja2 import Environment, FileSystemLoader, StrictUndefined

from chatgate.gate.formats.words import describe
from chatgate.gate.report import Report

_HERE = Path(__file__).parent


def to_html(report: Report) -> str:
    environment = Environment(
        loader=FileSystemLoader(_HERE),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    style = (_HERE / "report.css").read_text(encoding="utf-8")
    style_hash = b64encode(sha256(style.encode()).digest()).decode()
    return environment.get_template("report.html").render(
        report=report, describe=describe, style=style, style_hash=style_hash
    )
