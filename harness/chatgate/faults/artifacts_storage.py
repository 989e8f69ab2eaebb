"""Artifact services whose GC, maintenance or budgets are wrong."""

from dataclasses import replace
from typing import Any

from msgspec.structs import replace as with_settings

from chatgate.contract.artifacts import HOUR_MS
from chatgate.contract.jsonio import Json
from chatgate.faults.artifact_tools import Original, around, in_service
from chatgate.reference.artifacts import reconcile
from chatgate.reference.artifacts.chats import Chats
from chatgate.reference.artifacts.database import Row
from chatgate.reference.artifacts.maintenance import Maintenance
from chatgate.reference.artifacts.quota import Quota
from chatgate.reference.artifacts.reconcile import Reconciler
from chatgate.reference.artifacts.sweep import Sweeper


@around("ART-FORK", Chats, "delete_conversation")
def conversation_takes_its_snapshots_along(delete: Original, self: Chats, conversation_id: str) -> None:
    for message in self.messages(conversation_id):
        self.db.run(
            """UPDATE chat_artifact_snapshots SET unreferenced_since = created_at
               WHERE id IN (SELECT snapshot_id FROM message_artifacts WHERE message_id = ?)""",
            message["id"],
        )
    delete(self, conversation_id)


@around("ART-CASCADE", Chats, "delete_project")
def project_deleted_without_its_rows(delete: Original, self: Chats, project_id: str) -> None:
    self.db.run("PRAGMA foreign_keys = OFF")
    delete(self, project_id)


@around("ART-GC-REPORT-ONLY", Sweeper, "sweep")
def gc_deletes_by_default(sweep: Original, self: Sweeper, *args: object) -> Any:
    return sweep(replace(self, settings=with_settings(self.settings, chat_snapshot_gc=True)), *args)


@around("ART-GC-GRACE", Sweeper, "mark")
def grace_counted_from_creation(mark: Original, self: Sweeper) -> None:
    mark(self)
    for table in ("chat_artifact_snapshots", "chat_artifact_blobs"):
        self.db.run(f"UPDATE {table} SET unreferenced_since = created_at WHERE unreferenced_since NOT NULL")


@around("ART-GC-KEEPS", Sweeper, "mark")
def covers_not_marked(mark: Original, self: Sweeper) -> None:
    self.db.run("UPDATE chat_artifact_snapshots SET unreferenced_since = created_at WHERE role = 'thumbnail'")
    mark(self)


@around("ART-MODEL-GC", Sweeper, "mark")
def snapshots_of_deleted_files_not_marked(mark: Original, self: Sweeper) -> None:
    self.db.run(
        """UPDATE chat_artifact_snapshots SET unreferenced_since = created_at
           WHERE workspace_artifact_id IN (SELECT id FROM workspace_artifacts WHERE deleted_at NOT NULL)"""
    )
    mark(self)


@around("ART-GC-REACH", Sweeper, "due")
def batch_limited_before_filtering(due: Original, self: Sweeper, cutoff: int) -> list[Row]:
    batch = {
        row[0] for row in self.db.all("SELECT digest FROM chat_artifact_blobs ORDER BY digest LIMIT 1000")
    }
    return [blob for blob in due(self, cutoff) if blob["digest"] in batch]


@around("ART-GC-ORPHAN", Reconciler, "adopt_orphans")
def orphans_get_no_grace(adopt: Original, self: Reconciler) -> Any:
    count = adopt(self)
    self.db.run("UPDATE chat_artifact_blobs SET unreferenced_since = 0 WHERE last_verified_at IS NULL")
    return count


@in_service("ART-GC-TEMP")
def temp_files_get_the_long_grace() -> None:
    vars(reconcile)["TEMP_GRACE_MS"] = 24 * HOUR_MS


@around("ART-RACE-GC", Sweeper, "remove")
def no_second_look_before_a_delete(remove: Original, self: Sweeper, digest: str, cutoff: int) -> Any:
    self.blobs.remove(digest)
    return remove(self, digest, cutoff)


@around("ART-RACE-GC", Sweeper, "run")
def pending_captures_hold_no_blob(run: Original, self: Sweeper) -> Any:
    for (digest,) in self.db.all(
        "SELECT digest FROM chat_artifact_snapshots WHERE capture_state = 'pending' AND digest NOT NULL"
    ):
        self.blobs.remove(digest)
    return run(self)


@around("ART-PASS-ORDER", Maintenance, "run_pass")
def sweep_before_reconcile(_: Original, self: Maintenance) -> Json:
    return self.sweeper.run() | self.reconciler.run()


@around("ART-TICK-OVERLAP", Maintenance, "tick")
def skipped_ticks_not_counted(tick: Original, self: Maintenance) -> Any:
    return tick(self) | {"overlappedTicks": 0}


@around("ART-TICK-PERIOD", Maintenance, "start")
def period_taken_for_seconds(start: Original, self: Maintenance, interval_ms: int) -> None:
    start(self, interval_ms * 1000)


@around("ART-STOP-WAITS", Maintenance, "stop")
def stop_only_clears_the_timer(_: Original, self: Maintenance) -> None:
    self.stopped.set()


@around("ART-SIZE-LIMIT", Quota, "size_limit")
def covers_get_the_limit_of_originals(size_limit: Original, self: Quota, role: str) -> Any:
    return size_limit(self, "content")


@around("ART-QUOTA-PROJECT", Quota, "project_bytes_with")
def quota_checked_without_the_new_bytes(_: Original, self: Quota, project_id: str, *blob: object) -> int:
    return self.used(project_id)


@around("ART-QUOTA-STORE", Quota, "store_bytes_with")
def store_full_one_byte_early(bytes_with: Original, *args: object) -> Any:
    return bytes_with(*args) + 1


@around("ART-QUOTA-SOFT", Sweeper, "relieve")
def oldest_snapshot_evicted(relieve: Original, self: Sweeper) -> None:
    self.db.run("UPDATE chat_artifact_snapshots SET unreferenced_since = 0 WHERE rowid = 1")
    relieve(self)
