"""The service's parts, joined over one data root."""

import sqlite3
from pathlib import Path

from filelock import FileLock, Timeout

from chatgate.contract.errors import InputError
from chatgate.reference.artifacts.authority import Authority
from chatgate.reference.artifacts.blobs import BlobStore
from chatgate.reference.artifacts.capture import Capture
from chatgate.reference.artifacts.chats import Chats
from chatgate.reference.artifacts.covers import Covers
from chatgate.reference.artifacts.database import Database
from chatgate.reference.artifacts.host import Host
from chatgate.reference.artifacts.latest import Latest
from chatgate.reference.artifacts.ledger import Ledger
from chatgate.reference.artifacts.maintenance import Maintenance
from chatgate.reference.artifacts.quota import Quota
from chatgate.reference.artifacts.reconcile import Reconciler
from chatgate.reference.artifacts.renderer import Renderer
from chatgate.reference.artifacts.runs import Runs
from chatgate.reference.artifacts.settings import Settings
from chatgate.reference.artifacts.sweep import Sweeper
from chatgate.reference.artifacts.telemetry import Telemetry


class Service:
    def __init__(self, root: Path, settings: Settings, host: Host, renderer: Renderer) -> None:
        self.root, self.settings, self.host = root, settings, host
        # One process to a data root: the reconciler takes another's captures for interrupted ones.
        self._lock = FileLock(root / "lock", blocking=False, thread_local=False)
        self.db = db = self._open_database()
        self.blobs = blobs = BlobStore(root / "snapshots")
        self.latest = latest = Latest(db, host, root / "workspaces")
        self.ledger = ledger = Ledger(db, host)
        self.chats = Chats(db, latest)
        self.authority = Authority(db)
        self.telemetry = Telemetry(root / "telemetry.jsonl")
        sweeper = Sweeper(db, host, blobs, settings)
        self.capture = capture = Capture(db, host, ledger, blobs, latest, Quota(db, settings), sweeper)
        self.covers = Covers(host, latest, capture, renderer, settings)
        self.runs = Runs(db, host, self.chats, latest, ledger, capture, self.covers, self.telemetry, settings)
        self.maintenance = Maintenance(Reconciler(db, host, ledger, blobs, capture), sweeper, self.telemetry)
        self.maintenance.start(settings.maintenance_interval_ms)

    def close(self) -> None:
        self.maintenance.stop()
        self.covers.close()
        self.db.close()
        self._lock.release()

    def _open_database(self) -> Database:
        try:
            self.root.mkdir(mode=0o700, parents=True, exist_ok=True)
            self._lock.acquire()
            return Database(self.root / "chat.sqlite")
        except Timeout as error:
            hint = "stop it, or choose another folder with --data"
            raise InputError("another service is using this data root", hint=hint, path=self.root) from error
        except (OSError, sqlite3.Error) as error:
            self._lock.release()
            raise InputError(f"cannot use it as a data root: {error}", path=self.root) from error
