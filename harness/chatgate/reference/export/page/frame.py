"""Everything around the timeline: the policy, the heading, the notes and the document itself."""

from base64 import b64encode
from collections.abc import Sequence
from hashlib import sha256
from pathlib import Path
from urllib.parse import quote

from chatgate.contract.jsonio import Json
from chatgate.reference.export import measure
from chatgate.reference.export.notes import describe
from chatgate.reference.export.page.markup import element, escape

_HERE = Path(__file__).parent
_CLOSED = ("default-src", "connect-src", "object-src", "frame-src", "media-src", "base-uri", "form-action")
_FACTS = {
    "projectName": "Project",
    "repository": "Repository",
    "gitBranch": "Branch",
    "model": "Model",
    "channel": "Channel",
    "startedAt": "Started",
    "promptCount": "Prompts",
    "totalTokens": "Tokens",
    "contextUsagePercent": "Context used",
    "contextWindowSize": "Context window",
    "filesWritten": "Files written",
    "linesAdded": "Lines added",
    "linesRemoved": "Lines removed",
}
_CONTROLS = (
    '<div class="controls" hidden><button type="button" id="fold">Collapse all</button>'
    '<button type="button" id="theme">Switch theme</button></div>'
)


def policy(style: str, script: str) -> str:
    def allowing(source: str) -> str:
        return f"'sha256-{b64encode(sha256(source.encode()).digest()).decode()}'" if source else "'none'"

    allowed = ["img-src data:", f"style-src {allowing(style)}", f"script-src {allowing(script)}"]
    return "; ".join([*(f"{directive} 'none'" for directive in _CLOSED), *allowed])


def page(
    document: Json, timeline: str, styles: dict[str, str], parts: Sequence[str] = (), part: int = 0
) -> str:
    metadata = document["metadata"]
    project = metadata.get("projectName")
    title = metadata.get("title") or (f"Chat in {project}" if project else "Chat transcript")
    pager = _pager(parts, part)
    body = (
        f'<header><div class="top"><h1 dir="auto">{escape(title)}</h1>{_CONTROLS}</div>{_facts(metadata)}'
        f"{_banner(document)}{pager}</header>\n<main>\n{timeline}\n</main>\n"
        f"<footer>{pager}{_notes(document['diagnostics'])}"
        f"<p>Exported {escape(_fact('exportedAt', metadata))} "
        f"with chatgate {escape(document['rendererVersion'])}. This file needs no network.</p></footer>\n"
        f'<script type="application/json" id="transcript-document">'
        f"{measure.envelope(document).decode()}</script>"
    )
    rules = "".join(f".{name}{{{declarations}}}" for declarations, name in styles.items())
    return _html(title, body, rules, (_HERE / "page.js").read_text("utf-8"))


def error_page(reason: str) -> str:
    title = "This export cannot be shown"
    advice = "None of its content is in this page. Export the chat again."
    return _html(
        title, f'<main class="refusal" role="alert"><h1>{title}</h1><p>{reason}</p><p>{advice}</p></main>'
    )


def _html(title: str, body: str, rules: str = "", script: str = "") -> str:
    style = (_HERE / "page.css").read_text("utf-8") + rules
    return (
        '<!doctype html>\n<html lang="en">\n<head>\n<meta charset="utf-8">\n'
        f'<meta http-equiv="Content-Security-Policy" content="{policy(style, script)}">\n'
        '<meta name="viewport" content="width=device-width, initial-scale=1">\n'
        '<meta name="referrer" content="no-referrer">\n'
        '<meta http-equiv="x-dns-prefetch-control" content="off">\n'
        f"<title>{escape(title)}</title>\n<style>{style}</style>\n</head>\n<body>\n{body}\n"
        f"{f'<script>{script}</script>' if script else ''}\n</body>\n</html>\n"
    )


def _fact(name: str, metadata: Json) -> str:
    value = metadata[name]
    if name.endswith("At"):
        return f"{value[:10]} {value[11:16]} UTC{'' if value.endswith('Z') else value[-6:]}"
    if name.endswith("Percent"):
        return f"{value:g}%"
    return value if isinstance(value, str) else f"{value:,}"


def _facts(metadata: Json) -> str:
    facts = "".join(
        f"<div><dt>{label}</dt><dd>{escape(_fact(name, metadata))}</dd></div>"
        for name, label in _FACTS.items()
        if name in metadata
    )
    return f'<dl class="facts">{facts}</dl>'


def _banner(document: Json) -> str:
    metadata = document["metadata"]
    if metadata["complete"]:
        return ""
    lead = "Some content was masked or left out." if metadata["truncated"] else "This chat is incomplete."
    where = " The notes at the end say why." if document["diagnostics"] else ""
    return f'<p class="banner" role="note"><strong>{lead}</strong>{where}</p>'


def _notes(diagnostics: list[Json]) -> str:
    items = "".join(
        element("li", found["severity"], describe(found["code"], found["count"])) for found in diagnostics
    )
    return f'<h2>Notes on this export</h2><ul class="notes">{items}</ul>' if items else ""


def _pager(parts: Sequence[str], part: int) -> str:
    if len(parts) < 2:
        return ""
    earlier, later = (
        f'<a href="./{quote(parts[place], errors="surrogateescape")}">{label}</a>'
        if 0 <= place < len(parts)
        else "<span></span>"
        for place, label in ((part - 1, "← Previous"), (part + 1, "Next →"))
    )
    return f'<nav class="pager">{earlier}<span>Part {part + 1} of {len(parts)}</span>{later}</nav>'
