"""Artifact services that capture the wrong bytes, or lose track of a file."""

import os
import posixpath
import shutil
import threading
from collections.abc import Iterable
from dataclasses import replace
from typing import Any, BinaryIO

from chatgate.contract.jsonio import Json
from chatgate.faults.artifact_tools import Original, around, in_service, wrap
from chatgate.reference.artifacts import capture, workspace
from chatgate.reference.artifacts.blobs import BlobStore
from chatgate.reference.artifacts.capture import Capture
from chatgate.reference.artifacts.chats import Chats
from chatgate.reference.artifacts.database import Database, Row
from chatgate.reference.artifacts.latest import Latest
from chatgate.reference.artifacts.ledger import Ledger, Run, Source
from chatgate.reference.artifacts.reconcile import Reconciler
from chatgate.reference.artifacts.runs import Runs
from chatgate.reference.artifacts.telemetry import Telemetry


def _size_and_mtime(file: BinaryIO) -> str:
    status = os.fstat(file.fileno())
    return f"{status.st_size}:{status.st_mtime_ns}"


def _trust_size_and_mtime() -> None:
    for module in (capture, workspace):
        wrap(module, "fingerprint_of", lambda _, file: _size_and_mtime(file))


@around("ART-IMAGE-KEPT", Capture, "intend")
def snapshot_reused_by_size_and_mtime(intend: Original, self: Capture, source: Source, *rest: str) -> Any:
    stat = ":".join((source.fingerprint or "none").split(":")[:2])
    if old := self.db.value(
        "SELECT id FROM chat_artifact_snapshots WHERE source_fingerprint LIKE ?", stat + ":%"
    ):
        return self.ledger.add_ref(source, old)
    return intend(self, source, *rest)


@around("ART-PROVIDER-BYTES", Runs, "finish")
def generated_file_read_again(finish: Original, self: Runs, run: Run, touched: list[str]) -> None:
    finish(self, run, [*touched, *self.chats.produced_files(run.message_id)])


@around("ART-TURN-END", Capture, "from_source")
def capture_not_awaited(from_source: Original, *args: object) -> None:
    threading.Timer(0.5, from_source, args).start()


@around("ART-INTENT-FIRST", Ledger, "claim")
def ready_before_the_install(claim: Original, self: Ledger, snapshot_id: str, *rest: object) -> None:
    claim(self, snapshot_id, *rest)
    self.mark_ready(snapshot_id)


@in_service("ART-SOURCE-CHANGED")
def fingerprint_of_size_and_mtime() -> None:
    _trust_size_and_mtime()


@around("ART-TORN-READ", Capture, "require_unchanged")
def source_checked_only_before_the_copy(
    check: Original, self: Capture, intent: Row, fingerprint: str
) -> None:
    if not self.blobs.temp_path(intent["id"]).stat().st_size:
        check(self, intent, fingerprint)


@around("ART-DEDUPE", BlobStore, "install")
def duplicate_kept_beside_the_blob(install: Original, self: BlobStore, snapshot_id: str, digest: str) -> None:
    if (path := self.path(digest)).exists():
        shutil.copytree(path.parent, path.parent.with_name(snapshot_id))
    install(self, snapshot_id, digest)


@around("ART-KIND-POLICY", Runs, "add_media")
def provider_bytes_skip_the_policy(add_media: Original, self: Runs, *args: object) -> Any:
    vars(self.capture)["admits"] = lambda *_: True
    task_id = add_media(self, *args)
    del vars(self.capture)["admits"]
    return task_id


@around("ART-NAMES", Ledger, "add_ref")
def label_without_its_folder(add_ref: Original, self: Ledger, source: Source, snapshot_id: str) -> None:
    add_ref(self, replace(source, path=posixpath.basename(source.path)), snapshot_id)


@around("ART-LINEAGE", Capture, "commit")
def lineage_follows_the_blob(commit: Original, self: Capture, snapshot_id: str, digest: str) -> None:
    run_id = self.ledger.pending(snapshot_id)["run_id"]
    self.db.run("UPDATE chat_artifact_snapshots SET run_id = ? WHERE digest = ?", run_id, digest)
    commit(self, snapshot_id, digest)


@around("ART-HTML-VERSION", Runs, "add_html_version")
def version_filled_into_old_refs(add: Original, self: Runs, source: Source) -> None:
    add(self, source)
    newest = self.db.value("SELECT id FROM html_versions ORDER BY rowid DESC")
    self.db.run(
        "UPDATE message_artifacts SET html_version_id = ? WHERE label_at_capture = ?", newest, source.path
    )


@around("ART-RACE-CAPTURES", BlobStore, "write_temp")
def temp_folder_emptied_by_each_capture(write: Original, self: BlobStore, *args: object) -> Any:
    for path in self.temp_files():
        path.unlink(missing_ok=True)
    return write(self, *args)


@around("ART-LATEST-OVERWRITE", Latest, "resolve")
def digest_taken_once(resolve: Original, self: Latest, *ids: str) -> Any:
    known = self.find(*ids)
    return known if known and known["current_digest"] else resolve(self, *ids)


@around("ART-LATEST-RENAME", Latest, "at_or_under")
def folder_matched_by_like(_: Original, self: Latest, project_id: str, path: str) -> list[Row]:
    return self.db.all(
        "SELECT * FROM workspace_artifacts WHERE current_path = ?1 OR current_path LIKE ?1 || '/%'", path
    )


@around("ART-TOMBSTONE", Latest, "delete")
def delete_noticed_only_on_a_click(_: Original, self: Latest, project_id: str, path: str) -> None:
    self.workspace(project_id).delete(path)


@around("ART-MODEL-CLICK", Latest, "rename")
def rename_is_a_delete(_: Original, self: Latest, project_id: str, *paths: str) -> None:
    self.workspace(project_id).rename(*paths)


@around("ART-MODEL-FACE", Chats, "fork")
def fork_takes_the_newest_snapshot(fork: Original, self: Chats, conversation_id: str) -> Any:
    fork_id = fork(self, conversation_id)
    self.db.run(
        """UPDATE message_artifacts
           SET snapshot_id = (SELECT id FROM chat_artifact_snapshots ORDER BY rowid DESC)
           WHERE message_id IN (SELECT id FROM messages WHERE conversation_id = ?)""",
        fork_id,
    )
    return fork_id


@around("ART-RESTART", Database, "migrate")
def migration_clears_produced_files(migrate: Original, self: Database) -> None:
    migrate(self)
    self.run("UPDATE messages SET produced_files_json = '[]'")


@around("ART-PRODUCED-FILES", Chats, "add_produced_files")
def produced_files_replaced(add: Original, self: Chats, message_id: str, paths: list[str]) -> None:
    self.db.run("UPDATE messages SET produced_files_json = '[]' WHERE id = ?", message_id)
    add(self, message_id, paths)


@around("ART-NO-BACKFILL", Runs, "finish")
def old_messages_share_the_new_snapshot(finish: Original, self: Runs, run: Run, touched: list[str]) -> None:
    finish(self, run, touched)
    for (old,) in self.db.all("SELECT id FROM messages WHERE run_id IS NULL"):
        finish(self, replace(run, message_id=old), set(touched) & set(self.chats.produced_files(old)))


@around("ART-FLAG-WRITE", Runs, "add_media")
def provider_bytes_skip_the_flag(add_media: Original, self: Runs, *args: object) -> Any:
    return add_media(replace(self, settings=type(self.settings)()), *args)


@around("ART-TELEMETRY", Telemetry, "run_finished")
def event_for_a_turn_without_artifacts(_: Original, self: Telemetry, run: Run, refs: list[Row]) -> None:
    self.emit("chat_artifact_capture_result", self.count(refs))


@around("ART-TELEMETRY-CHANGED", Telemetry, "count")
def changed_sources_left_out_of_failures(count: Original, *args: object) -> Json:
    counts: Json = count(*args)
    return counts | {"failed_count": counts["failed_count"] - counts["source_changed_count"]}


@around("ART-TELEMETRY-PRIVATE", Telemetry, "count")
def event_names_the_failed_files(count: Original, self: Telemetry, refs: list[Row]) -> Any:
    return count(self, refs) | {"failed": [ref["label_at_capture"] for ref in refs if ref["failure_code"]]}


@around("ART-REPAIR", BlobStore, "install")
def blob_of_the_right_size_trusted(install: Original, self: BlobStore, snapshot_id: str, digest: str) -> None:
    if (
        self.path(digest).exists()
        and self.path(digest).stat().st_size == self.temp_path(snapshot_id).stat().st_size
    ):
        self.discard_temp(snapshot_id)
    else:
        install(self, snapshot_id, digest)


@around("ART-DAMAGE-RECORDED", BlobStore, "verify")
def reconciler_checks_existence(_: Original, self: BlobStore, digest: str) -> bool:
    return self.path(digest).exists()


@around("ART-DISK-FULL", BlobStore, "write_temp")
def short_write_ignored(write: Original, self: BlobStore, snapshot_id: str, chunks: Iterable[bytes]) -> Any:
    try:
        return write(self, snapshot_id, chunks)
    except OSError:
        written = self.temp_path(snapshot_id).read_bytes()
        self.discard_temp(snapshot_id)
        return write(self, snapshot_id, [written])


@around("ART-CRASH-INTENT", Reconciler, "recover")
def intent_never_recaptured(recover: Original, self: Reconciler, intent: Row) -> None:
    recover(self, dict(intent) | {"source_fingerprint": None})


@in_service("ART-CRASH-CHANGED")
def recovery_trusts_size_and_mtime() -> None:
    _trust_size_and_mtime()


@around("ART-CRASH-TEMP", Reconciler, "recover")
def whole_temp_file_thrown_away(recover: Original, self: Reconciler, intent: Row) -> None:
    self.blobs.discard_temp(intent["id"])
    recover(self, intent)


@around("ART-CRASH-TEMP", Reconciler, "recover")
def any_temp_file_taken_for_whole(recover: Original, self: Reconciler, intent: Row) -> None:
    written = self.blobs.temp_path(intent["id"]).read_bytes()
    self.blobs.discard_temp(intent["id"])
    self.capture.from_bytes(intent["id"], written)


@around("ART-CRASH-INSTALL", Reconciler, "recover")
def recovery_looks_for_temp_files_only(recover: Original, self: Reconciler, intent: Row) -> None:
    recover(self, intent if self.blobs.temp_path(intent["id"]).exists() else dict(intent) | {"digest": None})


@around("ART-CRASH-READY", Database, "migrate")
def last_capture_done_again_at_the_start(migrate: Original, self: Database) -> None:
    migrate(self)
    self.run(
        """UPDATE chat_artifact_snapshots SET capture_state = 'pending', digest = NULL, ready_at = NULL
           WHERE rowid = (SELECT max(rowid) FROM chat_artifact_snapshots)"""
    )


@around("ART-CRASH-RANDOM", Database, "migrate")
def one_interrupted_capture_fails_them_all(migrate: Original, self: Database) -> None:
    migrate(self)
    self.run(
        """UPDATE chat_artifact_snapshots SET capture_state = 'failed', digest = NULL, ready_at = NULL
           WHERE EXISTS (SELECT 1 FROM chat_artifact_snapshots WHERE capture_state = 'pending')"""
    )


@around("ART-RACE-RECONCILE", Ledger, "interrupted")
def captures_in_flight_taken_for_interrupted(interrupted: Original, self: Ledger) -> Any:
    return interrupted(replace(self, in_flight=set()))
