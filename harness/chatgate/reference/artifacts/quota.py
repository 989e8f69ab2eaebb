"""Byte budgets. Bytes that are already held cost nothing more."""

from dataclasses import dataclass

from chatgate.reference.artifacts.database import Database
from chatgate.reference.artifacts.settings import Settings

SOFT_SHARE = 0.8
_STORE = ""


@dataclass
class Quota:
    db: Database
    settings: Settings

    def size_limit(self, role: str) -> int:
        return self.settings.original_limit if role == "content" else self.settings.cover_limit

    def fits(self, project_id: str, digest: str, size: int, share: float = 1) -> bool:
        """Whether the project and the store would stay within `share` of their limits."""
        return (
            self.project_bytes_with(project_id, digest, size) <= share * self.settings.project_limit
            and self.store_bytes_with(digest, size) <= share * self.settings.store_limit
        )

    def project_bytes_with(self, project_id: str, digest: str, size: int) -> int:
        held = self.db.one(
            "SELECT 1 FROM chat_artifact_snapshots WHERE digest = ? AND project_id = ?", digest, project_id
        )
        return self.used(project_id) + (0 if held else size)

    def store_bytes_with(self, digest: str, size: int) -> int:
        held = self.db.one("SELECT 1 FROM chat_artifact_blobs WHERE digest = ?", digest)
        return self.used(_STORE) + (0 if held else size)

    def used(self, scope: str) -> int:
        return self.db.value("SELECT bytes FROM chat_artifact_usage WHERE scope = ?", scope) or 0
