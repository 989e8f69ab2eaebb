"""Covers: a still of an HTML file's first viewport, or of a video's first frame."""

import signal
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field
from typing import BinaryIO

from chatgate.contract.artifacts import COVERS_PER_RUN, FRAMES_PER_RUN
from chatgate.reference.artifacts.capture import Capture
from chatgate.reference.artifacts.errors import CaptureError
from chatgate.reference.artifacts.freeze import Freezer
from chatgate.reference.artifacts.host import Host
from chatgate.reference.artifacts.latest import Latest
from chatgate.reference.artifacts.ledger import Source
from chatgate.reference.artifacts.renderer import Renderer
from chatgate.reference.artifacts.settings import Settings
from chatgate.reference.artifacts.workspace import fingerprint_of

COVER_MIME = {"html": "image/png", "video": "image/jpeg"}


@dataclass
class Covers:
    host: Host
    latest: Latest
    capture: Capture
    renderer: Renderer
    settings: Settings
    queue: ThreadPoolExecutor = field(default_factory=lambda: ThreadPoolExecutor(1, "covers"))

    def allowance(self) -> dict[str, int]:
        """How many covers of each kind one run may have."""
        return {"html": COVERS_PER_RUN * self.settings.html_chat_thumbnail_capture, "video": FRAMES_PER_RUN}

    def start_html(self, snapshot_id: str, source: Source) -> None:
        """Freeze now, in the turn. Render later, from the frozen document alone."""
        with self.capture.attempt(snapshot_id):
            if not self.settings.renderer_available:
                raise CaptureError("renderer_unavailable")
            self.queue.submit(self.render, snapshot_id, self.freeze(source))

    def freeze(self, source: Source) -> str:
        freezer = Freezer(self.latest.workspace(source.run.project_id))
        freezer.fingerprints[source.path] = source.fingerprint or ""
        document = freezer.freeze(source.path)
        self.host.reach("freeze")
        freezer.verify()
        return document

    def render(self, snapshot_id: str, document: str) -> None:
        with self.capture.attempt(snapshot_id):
            self.host.reach("render")
            cover = self.renderer.render(document, self.settings.cover_timeout_ms)
            self.capture.from_bytes(snapshot_id, cover)

    def take_frame(self, snapshot_id: str, source: Source) -> None:
        """A video is too large to freeze, so its frame is taken within the turn."""
        with self.capture.attempt(snapshot_id):
            with self.latest.workspace(source.run.project_id).open_source(source.path) as video:
                self.require_unchanged(source, video)
                try:
                    frame = self.first_frame(video)
                    self.host.reach("frame")
                finally:
                    self.require_unchanged(source, video)
            self.capture.from_bytes(snapshot_id, frame)

    def require_unchanged(self, source: Source, video: BinaryIO) -> None:
        if fingerprint_of(video) != source.fingerprint:
            raise CaptureError("source_changed")

    def first_frame(self, video: BinaryIO) -> bytes:
        timeout = str(self.settings.frame_timeout_ms)
        command = [sys.executable, "-P", "-m", f"{__package__}.first_frame", timeout]
        result = subprocess.run(command, stdin=video, capture_output=True)
        if result.returncode:
            raise CaptureError("timeout" if result.returncode == -signal.SIGALRM else "source_unreadable")
        return result.stdout

    def close(self) -> None:
        """Covers still in the queue stay pending, and the next start records them as interrupted."""
        self.queue.shutdown(cancel_futures=True)
