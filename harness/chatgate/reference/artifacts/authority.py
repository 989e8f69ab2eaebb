"""Who may read a project. Knowing an id grants nothing."""

import hmac
import secrets
from dataclasses import dataclass, field

from chatgate.contract.artifacts import digest_of
from chatgate.reference.artifacts.database import Database


@dataclass
class Authority:
    db: Database
    # Reads every project. It is new at each start, and only the data root's owner can learn it.
    owner_token: str = field(default_factory=lambda: secrets.token_urlsafe(32))

    def allows(self, project_id: str, token: str) -> bool:
        if hmac.compare_digest(token.encode(), self.owner_token.encode()):
            return self.db.one("SELECT 1 FROM projects WHERE id = ?", project_id) is not None
        member_of = self.db.value(
            "SELECT project_id FROM members WHERE token_digest = ?", digest_of(token.encode())
        )
        return bool(member_of == project_id)

    def preview_ticket(self, project_id: str) -> str:
        """A sandboxed page has no origin and so no cookie. This, in its URL, lets it load live files only.

        It changes when the project's members do.
        """
        members = self.db.all("SELECT token_digest FROM members WHERE project_id = ? ORDER BY 1", project_id)
        subject = " ".join([project_id, *(member[0] for member in members)])
        return hmac.new(self.owner_token.encode(), subject.encode(), "sha256").hexdigest()

    def honours(self, project_id: str, ticket: str) -> bool:
        return hmac.compare_digest(ticket.encode(), self.preview_ticket(project_id).encode())
