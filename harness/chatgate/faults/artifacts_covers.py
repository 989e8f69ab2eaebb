"""Artifact services whose covers are wrong."""

import io
from contextlib import suppress
from dataclasses import replace
from typing import Any, BinaryIO

from msgspec.structs import replace as with_settings
from playwright.sync_api import Browser, Page

from chatgate.contract.chromium import LAUNCH_ARGUMENTS
from chatgate.faults.artifact_tools import Original, around, in_service, wrap
from chatgate.reference.artifacts.browser import CoverBrowser
from chatgate.reference.artifacts.covers import Covers
from chatgate.reference.artifacts.database import Row
from chatgate.reference.artifacts.errors import CaptureError
from chatgate.reference.artifacts.freeze import ORIGIN, Freezer
from chatgate.reference.artifacts.ledger import Source
from chatgate.reference.artifacts.reconcile import Reconciler
from chatgate.reference.artifacts.renderer import Renderer
from chatgate.scenario.artifact_media import file_in

_FROZEN_BY_ENTRY: dict[bytes, str] = {}
_PLACEHOLDER = file_in("cyan", "cover.png")


@around("ART-COVER-KEPT", Freezer, "freeze")
def cover_reused_by_the_digest_of_the_entry(freeze: Original, self: Freezer, path: str) -> str:
    return _FROZEN_BY_ENTRY.setdefault(self.read(path), freeze(self, path))


@around("ART-COVER-DEPENDENCIES", Freezer, "embed")
def style_sheets_not_followed(embed: Original, self: Freezer, reference: str, base: str) -> Any:
    return "data:," if base.endswith(".css") else embed(self, reference, base)


@around("ART-COVER-INCOMPLETE", Freezer, "embed")
def missing_dependency_left_out(embed: Original, *args: object) -> Any:
    with suppress(CaptureError):
        return embed(*args)
    return "data:,"


@around("ART-COVER-RECHECK", Freezer, "verify")
def only_the_entry_checked_again(verify: Original, self: Freezer) -> None:
    self.fingerprints = {path: seen for path, seen in self.fingerprints.items() if path.endswith(".html")}
    verify(self)


@around("ART-COVER-FROZEN", Covers, "start_html")
def renderer_given_a_base_url(start: Original, self: Covers, snapshot_id: str, source: Source) -> None:
    root = self.latest.workspace(source.run.project_id).root
    wrap(
        CoverBrowser, "refuse", lambda *args: args[2].fulfill(path=root / args[2].request.url[len(ORIGIN) :])
    )
    start(self, snapshot_id, source)


@around("ART-COVER-ASYNC", Covers, "start_html")
def render_awaited(start: Original, self: Covers, *args: object) -> None:
    start(self, *args)
    self.queue.submit(int).result()


@around("ART-COVER-VIEWPORT", CoverBrowser, "shoot")
def page_not_scrolled_back(_: Original, self: CoverBrowser, page: Page, deadline: float) -> bytes:
    return page.screenshot(animations="disabled")


@around("ART-COVER-STILL", CoverBrowser, "new_context")
def motion_not_reduced(_: Original, self: CoverBrowser, browser: Browser) -> Any:
    return browser.new_context(viewport={"width": 1440, "height": 900})


@in_service("ART-COVER-OFFLINE")
def sockets_escape_interception() -> None:
    CoverBrowser.arguments = (*LAUNCH_ARGUMENTS, "--disable-features=LocalNetworkAccessChecks")


@around("ART-COVER-TIMEOUT", Renderer, "render")
def placeholder_after_a_timeout(render: Original, *args: object) -> Any:
    with suppress(CaptureError):
        return render(*args)
    return _PLACEHOLDER


@around("ART-COVER-NO-RENDERER", Covers, "start_html")
def placeholder_without_a_renderer(start: Original, self: Covers, snapshot_id: str, source: Source) -> None:
    if self.settings.renderer_available:
        start(self, snapshot_id, source)
    else:
        self.capture.from_bytes(snapshot_id, _PLACEHOLDER)


@around("ART-COVERS-PER-RUN", Covers, "allowance")
def one_cover_too_many(allowance: Original, self: Covers) -> dict[str, int]:
    return {kind: count + 1 for kind, count in allowance(self).items()}


@around("ART-FLAG-COVERS", Covers, "allowance")
def cover_flag_ignored(allowance: Original, self: Covers) -> Any:
    return allowance(replace(self, settings=with_settings(self.settings, html_chat_thumbnail_capture=True)))


@around("ART-CRASH-COVER", Reconciler, "recover")
def cover_drawn_again_from_the_live_file(recover: Original, self: Reconciler, intent: Row) -> None:
    if intent["kind"] != "html":
        recover(self, intent)
        return
    document = Freezer(self.capture.latest.workspace(intent["project_id"])).freeze(
        intent["source_path_at_capture"]
    )
    self.capture.from_bytes(intent["id"], Renderer().render(document, 8000))


@around("ART-FRAME-FIRST", Covers, "first_frame")
def second_frame_taken(_: Original, self: Covers, video: BinaryIO) -> bytes:
    import av

    picture = io.BytesIO()
    with av.open(video, "r") as container:
        list(container.decode(video=0))[1].to_image().save(picture, "JPEG")  # type: ignore[no-untyped-call]
    return picture.getvalue()


@around("ART-FRAME-CHANGED", Covers, "require_unchanged")
def video_checked_only_before(check: Original, self: Covers, source: Source, video: BinaryIO) -> None:
    if not video.tell():
        check(self, source, video)


@around("ART-FRAME-FAILURE", Covers, "first_frame")
def exit_status_of_the_decoder_ignored(first_frame: Original, *args: object) -> Any:
    with suppress(CaptureError):
        return first_frame(*args)
    return b""
