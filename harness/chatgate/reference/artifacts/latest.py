"""Workspace artifacts: ids that follow a file through overwrite and rename, and end in a tombstone."""

import os
from dataclasses import dataclass
from pathlib import Path

from chatgate.reference.artifacts.blobs import digest_of_file
from chatgate.reference.artifacts.database import Database, Row, new_id
from chatgate.reference.artifacts.host import Host
from chatgate.reference.artifacts.kinds import kind_of, mime_of
from chatgate.reference.artifacts.workspace import Workspace, settled_fingerprint_of


@dataclass
class Latest:
    db: Database
    host: Host
    root: Path

    def workspace(self, project_id: str) -> Workspace:
        return Workspace(self.root / project_id)

    def ensure(self, project_id: str, path: str) -> str:
        """The id of the file at `path`, made now if it has none."""
        with self.db.transaction():
            found: str | None = self.db.value(
                "SELECT id FROM workspace_artifacts WHERE project_id = ? AND current_path = ?",
                project_id,
                path,
            )
            if found:
                return found
            artifact_id, now = new_id(), self.host.now()
            self.db.insert(
                "workspace_artifacts",
                id=artifact_id,
                project_id=project_id,
                current_path=path,
                kind=kind_of(path),
                mime=mime_of(path),
                created_at=now,
                updated_at=now,
            )
            return artifact_id

    def rename(self, project_id: str, source: str, destination: str) -> None:
        """Move a file or a folder. A file that the move replaces is deleted."""
        if source == destination:
            return
        with self.db.transaction():
            for replaced in self.at_or_under(project_id, destination):
                self.bury(replaced["id"])
            for moved in self.at_or_under(project_id, source):
                path = destination + moved["current_path"].removeprefix(source)
                self.db.run(
                    """UPDATE workspace_artifacts SET current_path = ?, kind = ?, mime = ?, updated_at = ?
                       WHERE id = ?""",
                    *(path, kind_of(path), mime_of(path), self.host.now(), moved["id"]),
                )
            self.workspace(project_id).rename(source, destination)

    def delete(self, project_id: str, path: str) -> None:
        with self.db.transaction():
            for deleted in self.at_or_under(project_id, path):
                self.bury(deleted["id"])
            self.workspace(project_id).delete(path)

    def at_or_under(self, project_id: str, path: str) -> list[Row]:
        # '0' follows '/', so the range holds the folder's files and needs no pattern.
        return self.db.all(
            """SELECT * FROM workspace_artifacts WHERE project_id = ?1 AND current_path = ?2
               UNION ALL SELECT * FROM workspace_artifacts
               WHERE project_id = ?1 AND current_path > ?2 || '/' AND current_path < ?2 || '0'""",
            project_id,
            path,
        )

    def bury(self, artifact_id: str) -> None:
        self.db.run(
            """UPDATE workspace_artifacts SET current_path = NULL, current_digest = NULL, current_size = NULL,
               current_mtime = NULL, deleted_at = ?1, updated_at = ?1 WHERE id = ?2""",
            self.host.now(),
            artifact_id,
        )

    def find(self, project_id: str, artifact_id: str) -> Row | None:
        return self.db.one(
            "SELECT * FROM workspace_artifacts WHERE id = ? AND project_id = ?", artifact_id, project_id
        )

    def resolve(self, project_id: str, artifact_id: str) -> Row | None:
        """The artifact as the disk has it now: any program may write to a workspace."""
        with self.db.transaction():
            known = self.find(project_id, artifact_id)
            if known is None or known["current_path"] is None:
                return known
            try:
                file = self.workspace(project_id).open(known["current_path"])
            except (FileNotFoundError, NotADirectoryError):
                self.bury(artifact_id)
                return self.find(project_id, artifact_id)
            except OSError:
                return known
        with file:
            if (fingerprint := settled_fingerprint_of(file)) != known["fingerprint"]:
                status = os.fstat(file.fileno())
                self.db.run(
                    """UPDATE workspace_artifacts SET current_digest = ?, current_size = ?, current_mtime = ?,
                       fingerprint = ?, updated_at = ? WHERE id = ? AND deleted_at IS NULL""",
                    *(digest_of_file(file), status.st_size, status.st_mtime_ns // 1_000_000),
                    *(fingerprint, self.host.now(), artifact_id),
                )
        return self.find(project_id, artifact_id)
