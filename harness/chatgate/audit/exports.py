"""Which probe decides which requirement, for an export that comes with no chat to compare it with."""

import re
from collections.abc import Iterator, Sequence

from playwright.sync_api import Browser

from chatgate.contract.jsonio import Json
from chatgate.probes import browser, content, csp, document, reading, schema
from chatgate.probes.assets import Asset
from chatgate.probes.exported import Export
from chatgate.probes.finding import Finding
from chatgate.probes.tree import at, objects, place

Verdicts = Iterator[tuple[str, list[Finding]]]
"""Each requirement that could be judged, with what was found."""

NEED_A_BROWSER = ("EXP-CSP-IN-FORCE", "EXP-CSP-VIOLATIONS", "EXP-NETWORK", "EXP-OFFLINE")

_EXPOSURES = {"url_password": "EXP-URL-CREDENTIALS", "home_path": "EXP-HOME-PATHS"}
_ABOUT_RENDERING = re.compile("rich|render|mermaid|diagram|source|fallback", re.IGNORECASE)


def judge_bytes(export: Export, assets: Sequence[Asset]) -> Verdicts:
    for kind, findings in export.exposures().items():
        yield _EXPOSURES.get(kind, "EXP-SECRETS"), findings
    if export.document is not None or export.markup.data:
        yield "EXP-RAW-FIELDS", export.raw_fields()
    if export.html is not None:
        yield "EXP-CSP", csp.judge(export.markup, [asset.url for asset in assets])
        yield "EXP-RENDERER-PINNED", export.markup.unpinned()
        yield "EXP-PAGE-DOCUMENT", export.markup.broken_data()
    if export.document is not None:
        yield from _judge_document(export.document)


def _judge_document(exported: Json) -> Verdicts:
    yield "EXP-SCHEMA", schema.judge(exported)
    yield "EXP-RENDERER-PINNED", schema.inexact_renderer(exported)
    if not schema.is_supported(exported):
        return
    yield "EXP-CONTENT", [] if exported.get("blocks") else [Finding("blocks", "is empty")]
    yield "EXP-REFERENCES", document.bad_references(exported)
    yield "EXP-FLAGS", document.untrue_flags(exported)
    yield "EXP-METADATA-PRIVATE", document.absolute_paths(exported)
    yield "EXP-LINKS", document.unsafe_links(exported)
    pictures = document.unsafe_pictures(exported)
    yield "EXP-ANIMATION", [each for each in pictures if each.what == document.ANIMATION]
    yield "EXP-IMAGES-REFUSED", [each for each in pictures if each.what != document.ANIMATION]
    yield from document.by_budget(exported).items()


def judge_in_browser(export: Export, chromium: Browser, assets: Sequence[Asset]) -> Verdicts:
    landmarks = reading.landmarks_of(export.document or {})
    words = reading.words_to_find(landmarks)
    visit = browser.visit(chromium, export, words=words, assets=assets)
    export.rendered = visit.copied
    yield "EXP-CSP-IN-FORCE", visit.unenforced
    yield "EXP-NETWORK", visit.requests
    offline = browser.visit(chromium, export, words=words, thorough=False) if visit.used_assets else visit
    needs_network = visit.used_assets or bool(visit.requests)
    unread = _unreadable(offline, landmarks)
    # With no document to compare with, an error page cannot be told from a chat.
    if unread or landmarks or not needs_network:
        yield "EXP-OFFLINE", unread
    # What a page does once its renderer has loaded cannot be judged while that is missing.
    drawn = not (visit.requests and _unreadable(visit, landmarks))
    if drawn or visit.violations:
        yield "EXP-CSP-VIOLATIONS", visit.violations
    if drawn:
        yield "EXP-LINKS", reading.dangerous_links(visit)
        yield "EXP-READ-ONLY", reading.host_actions(visit)
    if drawn and landmarks:
        yield "EXP-SHOWN", reading.not_shown(visit, landmarks)
        yield "EXP-FIND-COPY", reading.not_found(visit, landmarks) + reading.not_copied(visit, landmarks)
        yield "EXP-PRINT", reading.not_printed(visit, landmarks)
        yield from _judge_diagrams(export.document, visit)


def _unreadable(visit: browser.Visit, landmarks: reading.Landmarks) -> list[Finding]:
    text = visit.shown["light"]
    if not text.strip():
        return [Finding("the page", "is blank with no network")]
    # An error page has some words in common with any chat, but not most.
    words = {word: [word] for each in landmarks.values() for word in each}
    is_other_text = 2 * len(reading.absent(words, text)) > len(words)
    return [Finding("the page", "does not show its chat with no network")] if is_other_text else []


def _judge_diagrams(exported: Json, visit: browser.Visit) -> Verdicts:
    """Which diagnostic is about a diagram cannot be known, so any that may be is taken as one."""
    texts = ((keys, text) for keys, text in content.markdown_texts(exported) if "mermaid" in text)
    if keys := next((keys for keys, text in texts if content.read_markdown(text).diagrams), None):
        complete = at(exported, "metadata", "complete")
        excused = any(
            _ABOUT_RENDERING.search(str(each.get("code"))) or (complete and each.get("severity") == "warning")
            for each in objects(exported.get("diagnostics"))
        )
        fault = Finding(place(keys), "holds a diagram that is not drawn, and no diagnostic says so")
        yield "EXP-RICH", [] if visit.elements["drawings"] or excused else [fault]
