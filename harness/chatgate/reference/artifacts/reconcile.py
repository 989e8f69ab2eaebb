"""Making rows and files agree again after a crash or damage."""

from contextlib import suppress
from dataclasses import dataclass

from chatgate.contract.artifacts import TEMP_GRACE_MS
from chatgate.contract.jsonio import Json
from chatgate.reference.artifacts.blobs import BlobStore, holds
from chatgate.reference.artifacts.capture import Capture
from chatgate.reference.artifacts.database import Database, Row
from chatgate.reference.artifacts.errors import CaptureError
from chatgate.reference.artifacts.host import Host
from chatgate.reference.artifacts.ledger import Ledger


@dataclass
class Reconciler:
    db: Database
    host: Host
    ledger: Ledger
    blobs: BlobStore
    capture: Capture

    def run(self) -> Json:
        interrupted = self.ledger.interrupted()
        for intent in interrupted:
            with self.capture.attempt(intent["id"]):
                self.recover(intent)
        return {
            "interruptedCaptures": len(interrupted),
            "removedTempFiles": self.remove_stale_temp_files(),
            "orphanBlobs": self.adopt_orphans(),
            "damagedBlobs": self.verify_blobs(),
        }

    def recover(self, intent: Row) -> None:
        snapshot_id, digest = intent["id"], intent["digest"]
        if not self.capture.admits(intent["kind"], intent["role"]):
            raise CaptureError("not_captured")
        if digest and holds(self.blobs.temp_path(snapshot_id), digest):
            self.blobs.install(snapshot_id, digest)
        self.blobs.discard_temp(snapshot_id)
        if digest and self.blobs.verify(digest):
            self.capture.commit(snapshot_id, digest)
        elif intent["role"] == "content" and intent["source_fingerprint"]:
            self.capture.from_source(snapshot_id)
        else:
            # Provider bytes and frozen documents lived in memory. Today's file cannot stand in for them.
            raise CaptureError("interrupted")

    def remove_stale_temp_files(self) -> int:
        removed = 0
        for path in self.blobs.temp_files():
            with suppress(OSError):
                age = self.host.now() - path.stat().st_mtime * 1000
                if age >= TEMP_GRACE_MS and path.name not in self.ledger.in_flight:
                    path.unlink()
                    removed += 1
        return removed

    def adopt_orphans(self) -> int:
        """A file with no row gets one, and then waits out its grace like any other."""
        known = {row["digest"] for row in self.db.all("SELECT digest FROM chat_artifact_blobs")}
        orphans = set(self.blobs.digests()) - known
        with self.db.transaction():
            for digest in orphans:
                with suppress(OSError):
                    self.ledger.add_blob(digest, self.blobs.path(digest).stat().st_size)
        return len(orphans)

    def verify_blobs(self) -> int:
        served = self.db.all(
            """SELECT digest, max(capture_state = 'failed') AS failed FROM chat_artifact_snapshots
               WHERE ready_at IS NOT NULL GROUP BY digest"""
        )
        intact = []
        for digest, failed in served:
            whole = self.blobs.verify(digest)
            if failed or not whole:
                with self.db.transaction():  # Again, since a capture may just have repaired it.
                    whole = self.blobs.verify(digest)
                    self.ledger.mark_blob(digest, intact=whole)
            if whole:
                intact.append(digest)
        now = self.host.now()
        with self.db.transaction():
            for digest in intact:
                self.db.run(
                    "UPDATE chat_artifact_blobs SET last_verified_at = ? WHERE digest = ?", now, digest
                )
        return len(served) - len(intact)
