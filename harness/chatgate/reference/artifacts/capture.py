"""The one way into the store: intent, streamed hash, atomic install, ready."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass

from chatgate.reference.artifacts import kinds
from chatgate.reference.artifacts.blobs import BlobStore
from chatgate.reference.artifacts.database import Database, Row
from chatgate.reference.artifacts.errors import CaptureError, failure_code
from chatgate.reference.artifacts.host import Host
from chatgate.reference.artifacts.latest import Latest
from chatgate.reference.artifacts.ledger import Ledger, Role, Source
from chatgate.reference.artifacts.quota import SOFT_SHARE, Quota
from chatgate.reference.artifacts.sweep import Sweeper
from chatgate.reference.artifacts.workspace import fingerprint_of

CHUNK_BYTES = 1 << 20


@dataclass
class Capture:
    db: Database
    host: Host
    ledger: Ledger
    blobs: BlobStore
    latest: Latest
    quota: Quota
    sweeper: Sweeper

    def admits(self, kind: str, role: str) -> bool:
        """The kind policy. It is held here, so that no caller can store what the contract excludes."""
        return role == "thumbnail" or kinds.stores_original(kind)

    def intend(self, source: Source, role: Role, blob_mime: str) -> str | None:
        """Write the ref, and its pending snapshot if the policy admits one."""
        with self.db.transaction():
            admitted = self.admits(source.kind, role)
            snapshot_id = self.ledger.add_pending(source, role, blob_mime) if admitted else None
            self.ledger.add_ref(source, snapshot_id)
            return snapshot_id

    @contextmanager
    def attempt(self, snapshot_id: str) -> Iterator[None]:
        """Whatever goes wrong inside fails this snapshot, and never the turn."""
        try:
            yield
        except Exception as error:
            self.fail(snapshot_id, error)

    def fail(self, snapshot_id: str, error: Exception) -> None:
        try:
            # The temp file goes first: on a full disk, the row needs its room.
            self.blobs.discard_temp(snapshot_id)
            self.ledger.mark_failed(snapshot_id, failure_code(error))
        finally:
            self.ledger.in_flight.discard(snapshot_id)

    def from_bytes(self, snapshot_id: str, content: bytes) -> None:
        with self.attempt(snapshot_id):
            self.store(self.ledger.pending(snapshot_id), [content])

    def from_source(self, snapshot_id: str) -> None:
        with self.attempt(snapshot_id):
            intent = self.ledger.pending(snapshot_id)
            self.store(intent, self.read_source(intent))

    def read_source(self, intent: Row) -> Iterator[bytes]:
        """The file's bytes, if it is the file of the intent both before and after they are read."""
        with self.latest.workspace(intent["project_id"]).open_source(
            intent["source_path_at_capture"]
        ) as file:
            self.require_unchanged(intent, fingerprint_of(file))
            while chunk := file.read(CHUNK_BYTES):
                yield chunk
                self.host.reach("copying")
            self.require_unchanged(intent, fingerprint_of(file))

    def require_unchanged(self, intent: Row, fingerprint: str) -> None:
        if fingerprint != intent["source_fingerprint"]:
            raise CaptureError("source_changed")

    def store(self, intent: Row, chunks: Iterable[bytes]) -> None:
        if not self.admits(intent["kind"], intent["role"]):
            raise CaptureError("not_captured")
        digest, size = self.blobs.write_temp(
            intent["id"], _at_most(self.quota.size_limit(intent["role"]), chunks)
        )
        self.reserve(intent, digest, size)
        self.host.reach("temp")
        self.blobs.install(intent["id"], digest)
        self.host.reach("install")
        self.commit(intent["id"], digest)
        self.host.reach("ready")

    def reserve(self, intent: Row, digest: str, size: int) -> None:
        if not self.quota.fits(intent["project_id"], digest, size, SOFT_SHARE):
            self.sweeper.relieve()
        with self.db.transaction():
            if not self.quota.fits(intent["project_id"], digest, size):
                raise CaptureError("quota_exceeded")
            self.ledger.claim(intent["id"], digest, size)

    def commit(self, snapshot_id: str, digest: str) -> None:
        with self.db.transaction():
            self.ledger.mark_ready(snapshot_id)
            self.ledger.mark_blob(digest, intact=True)
        self.ledger.in_flight.discard(snapshot_id)


def _at_most(limit: int, chunks: Iterable[bytes]) -> Iterator[bytes]:
    for chunk in chunks:
        limit -= len(chunk)
        if limit < 0:
            raise CaptureError("too_large")
        yield chunk
