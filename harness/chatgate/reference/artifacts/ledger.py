"""The rows of snapshots and refs, and each change of their state."""

from dataclasses import dataclass, field
from typing import Literal

from chatgate.contract.artifacts import FailureCode
from chatgate.reference.artifacts import kinds
from chatgate.reference.artifacts.blobs import storage_key
from chatgate.reference.artifacts.database import Database, Row, new_id
from chatgate.reference.artifacts.errors import CaptureError
from chatgate.reference.artifacts.host import Host

Role = Literal["content", "thumbnail"]


@dataclass(frozen=True)
class Run:
    id: str
    project_id: str
    message_id: str


@dataclass(frozen=True)
class Source:
    """A file that a run produced. Provider bytes have a media task, and any other file a fingerprint."""

    run: Run
    path: str
    workspace_artifact_id: str
    fingerprint: str | None = None
    media_task_id: str | None = None

    @property
    def kind(self) -> str:
        return kinds.kind_of(self.path)


@dataclass
class Ledger:
    db: Database
    host: Host
    # Pending rows that this process is still working on. The rest were interrupted.
    in_flight: set[str] = field(default_factory=set)

    def add_ref(self, source: Source, snapshot_id: str | None) -> None:
        """A message has one ref for each path, which shows the run's last word on it."""
        self.db.run(
            """INSERT INTO message_artifacts (message_id, ordinal, id, snapshot_id, workspace_artifact_id,
                   kind, display_policy, label_at_capture)
               VALUES (?1, (SELECT coalesce(max(ordinal) + 1, 0) FROM message_artifacts
                   WHERE message_id = ?1),
                   ?2, ?3, ?4, ?5, ?6, ?7)
               ON CONFLICT DO UPDATE SET snapshot_id = ?3, workspace_artifact_id = ?4""",
            *(source.run.message_id, new_id(), snapshot_id, source.workspace_artifact_id),
            *(source.kind, kinds.display_policy(source.kind), source.path),
        )

    def add_pending(self, source: Source, role: Role, blob_mime: str) -> str:
        snapshot_id = new_id()
        self.in_flight.add(snapshot_id)
        self.db.insert(
            "chat_artifact_snapshots",
            id=snapshot_id,
            project_id=source.run.project_id,
            workspace_artifact_id=source.workspace_artifact_id,
            source_path_at_capture=source.path,
            kind=source.kind,
            mime=kinds.mime_of(source.path),
            role=role,
            blob_mime=blob_mime,
            source_fingerprint=source.fingerprint,
            run_id=source.run.id,
            media_task_id=source.media_task_id,
            capture_state="pending",
            created_at=self.host.now(),
        )
        return snapshot_id

    def pending(self, snapshot_id: str) -> Row:
        row = self.db.one("SELECT * FROM chat_artifact_snapshots WHERE id = ?", snapshot_id)
        if row is None:  # Its project was deleted.
            raise CaptureError("interrupted")
        return row

    def interrupted(self) -> list[Row]:
        with self.db.transaction():
            rows = self.db.all("SELECT * FROM chat_artifact_snapshots WHERE capture_state = 'pending'")
            return [row for row in rows if row["id"] not in self.in_flight]

    def add_blob(self, digest: str, size: int) -> None:
        self.db.run(
            """INSERT INTO chat_artifact_blobs (digest, storage_key, byte_size, created_at)
               VALUES (?, ?, ?, ?) ON CONFLICT DO UPDATE SET unreferenced_since = NULL""",
            *(digest, storage_key(digest), size, self.host.now()),
        )

    def claim(self, snapshot_id: str, digest: str, size: int) -> None:
        """Record the digest before the install: from here GC leaves it alone, and a restart can finish."""
        with self.db.transaction():
            self.add_blob(digest, size)
            self.db.run(
                "UPDATE chat_artifact_snapshots SET digest = ?, byte_size = ? WHERE id = ?",
                *(digest, size, snapshot_id),
            )

    def mark_ready(self, snapshot_id: str) -> None:
        with self.db.transaction():
            self.db.run(
                "UPDATE chat_artifact_snapshots SET capture_state = 'ready', ready_at = ? WHERE id = ?",
                self.host.now(),
                snapshot_id,
            )

    def mark_failed(self, snapshot_id: str, code: FailureCode) -> None:
        self.db.run(
            """UPDATE chat_artifact_snapshots SET capture_state = 'failed', failure_code = ?, digest = NULL,
               byte_size = NULL WHERE id = ? AND capture_state = 'pending'""",
            code,
            snapshot_id,
        )

    def mark_blob(self, digest: str, *, intact: bool) -> int:
        """Fail the snapshots of a damaged blob, or bring them back once it is whole. Counts the changes."""
        state, code = ("ready", None) if intact else ("failed", "blob_missing")
        return self.db.run(
            """UPDATE chat_artifact_snapshots SET capture_state = ?1, failure_code = ?2
               WHERE digest = ?3 AND ready_at IS NOT NULL AND capture_state != ?1""",
            *(state, code, digest),
        )

    def refs(self, message_id: str) -> list[Row]:
        return self.db.all(
            """SELECT ref.*, capture_state, failure_code, role, media_task_id FROM message_artifacts AS ref
               LEFT JOIN chat_artifact_snapshots ON chat_artifact_snapshots.id = snapshot_id
               WHERE message_id = ? ORDER BY ordinal""",
            message_id,
        )

    def find(self, project_id: str, snapshot_id: str) -> Row | None:
        return self.db.one(
            "SELECT * FROM chat_artifact_snapshots WHERE id = ? AND project_id = ?", snapshot_id, project_id
        )
