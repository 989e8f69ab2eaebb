"""A turn's two moments of capture: when a provider returns bytes, and when the run ends."""

from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass

from chatgate.reference.artifacts import kinds
from chatgate.reference.artifacts.capture import Capture
from chatgate.reference.artifacts.chats import Chats
from chatgate.reference.artifacts.covers import COVER_MIME, Covers
from chatgate.reference.artifacts.database import Database, new_id
from chatgate.reference.artifacts.freeze import MAX_DOCUMENT_BYTES
from chatgate.reference.artifacts.host import Host
from chatgate.reference.artifacts.latest import Latest
from chatgate.reference.artifacts.ledger import Ledger, Run, Source
from chatgate.reference.artifacts.settings import Settings
from chatgate.reference.artifacts.telemetry import Telemetry
from chatgate.reference.artifacts.workspace import fingerprint_of


@dataclass
class Runs:
    db: Database
    host: Host
    chats: Chats
    latest: Latest
    ledger: Ledger
    capture: Capture
    covers: Covers
    telemetry: Telemetry
    settings: Settings

    def begin(self, conversation_id: str, text: str = "") -> Run:
        project_id = self.db.value("SELECT project_id FROM conversations WHERE id = ?", conversation_id)
        run_id = new_id()
        return Run(run_id, project_id, self.chats.add_message(conversation_id, text, run_id))

    def add_media(self, run: Run, path: str, content: bytes) -> str:
        """Write a provider's bytes, and capture those, not the file. Returns the media task's id."""
        task_id, snapshot_id = new_id(), None
        self.latest.workspace(run.project_id).write(path, content)
        with self.db.transaction():
            self.chats.add_produced_files(run.message_id, [path])
            if self.settings.chat_artifact_refs_write:
                source = Source(run, path, self.latest.ensure(run.project_id, path), media_task_id=task_id)
                snapshot_id = self.capture.intend(source, "content", kinds.mime_of(path))
        if snapshot_id:
            self.host.reach("intent")
            self.capture.from_bytes(snapshot_id, content)
        return task_id

    def finish(self, run: Run, touched: Iterable[str]) -> None:
        """Capture the files that the run's tools wrote. Only HTML covers are pending when this returns."""
        uncaptured_media = [
            ref["label_at_capture"] for ref in self.ledger.refs(run.message_id) if not ref["snapshot_id"]
        ]
        workspace = self.latest.workspace(run.project_id)
        found = {path: workspace.fingerprint(path) for path in (*uncaptured_media, *touched)}
        fingerprints = {path: fingerprint for path, fingerprint in found.items() if fingerprint}
        with self.db.transaction():
            self.chats.add_produced_files(run.message_id, list(fingerprints))
            if not self.settings.chat_artifact_refs_write:
                return
            sources = [
                Source(run, path, self.latest.ensure(run.project_id, path), fingerprint)
                for path, fingerprint in fingerprints.items()
            ]
            intents = self.intend(sources)
        if intents:
            self.host.reach("intent")
        for snapshot_id, source in intents.items():
            self.take(snapshot_id, source)
        for source in sources:
            if source.kind == "html":
                self.add_html_version(source)
        self.telemetry.run_finished(run, self.ledger.refs(run.message_id))

    def intend(self, sources: list[Source]) -> dict[str, Source]:
        allowance = self.covers.allowance()
        intents = {}
        for source in sources:
            if allowance.get(source.kind):
                allowance[source.kind] -= 1
                snapshot_id = self.capture.intend(source, "thumbnail", COVER_MIME[source.kind])
            else:
                snapshot_id = self.capture.intend(source, "content", kinds.mime_of(source.path))
            if snapshot_id:
                intents[snapshot_id] = source
        return intents

    def take(self, snapshot_id: str, source: Source) -> None:
        if source.kind == "html":
            self.covers.start_html(snapshot_id, source)
        elif source.kind == "video":
            self.covers.take_frame(snapshot_id, source)
        else:
            self.capture.from_source(snapshot_id)

    def add_html_version(self, source: Source) -> None:
        """Lineage only: a version holds the entry's text, and none of its dependencies."""
        project_id, version_id = source.run.project_id, new_id()
        with suppress(OSError), self.latest.workspace(project_id).open(source.path) as file:
            text = file.read(MAX_DOCUMENT_BYTES)
            if file.read(1) or fingerprint_of(file) != source.fingerprint:
                return
            with self.db.transaction():
                if self.db.run(
                    """UPDATE message_artifacts SET html_version_id = ?
                       WHERE message_id = ? AND label_at_capture = ?""",
                    *(version_id, source.run.message_id, source.path),
                ):
                    self.db.insert(
                        "html_versions", id=version_id, project_id=project_id, path=source.path, source=text
                    )
