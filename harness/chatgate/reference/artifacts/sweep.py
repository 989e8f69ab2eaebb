"""Mark and sweep. References are counted afresh from the rows in every pass."""

from dataclasses import dataclass

from chatgate.contract.artifacts import GRACE_MS
from chatgate.contract.jsonio import Json
from chatgate.reference.artifacts.blobs import BlobStore
from chatgate.reference.artifacts.database import Database, Row
from chatgate.reference.artifacts.host import Host
from chatgate.reference.artifacts.settings import Settings

_BATCH = 500


@dataclass
class Sweeper:
    db: Database
    host: Host
    blobs: BlobStore
    settings: Settings

    def run(self) -> Json:
        self.mark()
        cutoff = self.host.now() - GRACE_MS
        due = self.due(cutoff)
        self.host.reach("marked")
        return {
            "scannedBlobs": self.db.value("SELECT count(*) FROM chat_artifact_blobs"),
            "collectableBytes": sum(blob["byte_size"] for blob in due),
        } | self.sweep(cutoff, due)

    def relieve(self) -> None:
        """Past a soft quota, what no message refers to goes without waiting out its grace."""
        if self.settings.chat_snapshot_gc:
            self.mark()
            now = self.host.now()
            self.sweep(now, self.due(now))

    def mark(self) -> None:
        """Grace starts when a pass first finds no reference, so never before the last one went."""
        with self.db.transaction():
            now = self.host.now()
            self.db.run(
                """UPDATE chat_artifact_snapshots AS snapshot SET unreferenced_since = ?
                   WHERE unreferenced_since IS NULL AND capture_state != 'pending'
                   AND NOT EXISTS (SELECT 1 FROM message_artifacts WHERE snapshot_id = snapshot.id)""",
                now,
            )
            self.db.run(
                """UPDATE chat_artifact_blobs AS blob SET unreferenced_since = ?
                   WHERE unreferenced_since IS NULL AND NOT EXISTS (SELECT 1 FROM chat_artifact_snapshots
                       WHERE digest = blob.digest AND unreferenced_since IS NULL)""",
                now,
            )

    def due(self, cutoff: int) -> list[Row]:
        return self.db.all("SELECT * FROM chat_artifact_blobs WHERE unreferenced_since <= ?", cutoff)

    def sweep(self, cutoff: int, due: list[Row]) -> Json:
        swept = failures = 0
        if self.settings.chat_snapshot_gc:
            self.db.run("DELETE FROM chat_artifact_snapshots WHERE unreferenced_since <= ?", cutoff)
            for start in range(0, len(due), _BATCH):
                with self.db.transaction():
                    for blob in due[start : start + _BATCH]:
                        try:
                            swept += blob["byte_size"] if self.remove(blob["digest"], cutoff) else 0
                        except OSError:
                            failures += 1
        return {"sweptBytes": swept, "failures": failures}

    def remove(self, digest: str, cutoff: int) -> bool:
        """Look again, inside the transaction: a capture may have claimed the blob since the mark."""
        still_due = self.db.one(
            """SELECT 1 FROM chat_artifact_blobs WHERE digest = ?1 AND unreferenced_since <= ?2
               AND NOT EXISTS (SELECT 1 FROM chat_artifact_snapshots WHERE digest = ?1)""",
            digest,
            cutoff,
        )
        if still_due:
            self.blobs.remove(digest)
            self.db.run("DELETE FROM chat_artifact_blobs WHERE digest = ?", digest)
        return bool(still_due)
