"""Projects, their members, conversations and messages."""

import re
import secrets
import shutil
from dataclasses import dataclass

from chatgate.contract.artifacts import digest_of
from chatgate.contract.errors import InputError
from chatgate.contract.jsonio import dumps, loads
from chatgate.reference.artifacts.database import Database, Row, new_id
from chatgate.reference.artifacts.latest import Latest

_PROJECT_ID = re.compile("[a-z0-9][a-z0-9-]{0,63}")


@dataclass
class Chats:
    db: Database
    latest: Latest

    def create_project(self, project_id: str) -> None:
        if not _PROJECT_ID.fullmatch(project_id):
            raise InputError("a project's id is 1 to 64 lower-case letters, digits and hyphens")
        self.latest.workspace(project_id).root.mkdir(parents=True, exist_ok=True)
        self.db.insert("projects", id=project_id)

    def find_project(self, project_id: str) -> Row | None:
        return self.db.one("SELECT * FROM projects WHERE id = ?", project_id)

    def delete_project(self, project_id: str) -> None:
        """Rows go by cascade. Blobs are left to GC."""
        if self.db.run("DELETE FROM projects WHERE id = ?", project_id):
            shutil.rmtree(self.latest.workspace(project_id).root)

    def add_member(self, project_id: str) -> str:
        """Returns the member's token. Only its digest is kept."""
        token = secrets.token_urlsafe(32)
        self.db.insert("members", token_digest=digest_of(token.encode()), project_id=project_id)
        return token

    def remove_members(self, project_id: str) -> None:
        self.db.run("DELETE FROM members WHERE project_id = ?", project_id)

    def create_conversation(self, project_id: str, title: str = "") -> str:
        conversation_id = new_id()
        self.db.insert("conversations", id=conversation_id, project_id=project_id, title=title)
        return conversation_id

    def conversations(self, project_id: str) -> list[Row]:
        return self.db.all("SELECT * FROM conversations WHERE project_id = ? ORDER BY rowid", project_id)

    def find_conversation(self, project_id: str, conversation_id: str) -> Row | None:
        return self.db.one(
            "SELECT * FROM conversations WHERE id = ? AND project_id = ?", conversation_id, project_id
        )

    def delete_conversation(self, conversation_id: str) -> None:
        self.db.run("DELETE FROM conversations WHERE id = ?", conversation_id)

    def fork(self, conversation_id: str) -> str:
        """Copy the messages and their refs. The copies point at the same snapshots."""
        fork_id = new_id()
        with self.db.transaction():
            self.db.run(
                "INSERT INTO conversations SELECT ?, project_id, title FROM conversations WHERE id = ?",
                fork_id,
                conversation_id,
            )
            for message in self.messages(conversation_id):
                copy_id = self.add_message(fork_id, message["text"], message["run_id"])
                self.add_produced_files(copy_id, self.produced_files(message["id"]))
                for ref in self.db.all("SELECT * FROM message_artifacts WHERE message_id = ?", message["id"]):
                    self.db.insert("message_artifacts", **dict(ref) | {"id": new_id(), "message_id": copy_id})
        return fork_id

    def add_message(self, conversation_id: str, text: str = "", run_id: str | None = None) -> str:
        message_id = new_id()
        self.db.insert("messages", id=message_id, conversation_id=conversation_id, run_id=run_id, text=text)
        return message_id

    def messages(self, conversation_id: str) -> list[Row]:
        return self.db.all(
            "SELECT * FROM messages WHERE conversation_id = ? ORDER BY position", conversation_id
        )

    def has_message(self, project_id: str, conversation_id: str, message_id: str) -> bool:
        owner = self.db.value("SELECT conversation_id FROM messages WHERE id = ?", message_id)
        return owner == conversation_id and self.find_conversation(project_id, conversation_id) is not None

    def delete_message(self, message_id: str) -> None:
        self.db.run("DELETE FROM messages WHERE id = ?", message_id)

    def produced_files(self, message_id: str) -> list[str]:
        """The paths that clients from before snapshots read."""
        stored = self.db.value("SELECT produced_files_json FROM messages WHERE id = ?", message_id)
        return [file["path"] for file in loads(stored.encode())] if stored else []

    def add_produced_files(self, message_id: str, paths: list[str]) -> None:
        with self.db.transaction():
            files = [{"path": path} for path in dict.fromkeys(self.produced_files(message_id) + paths)]
            self.db.run(
                "UPDATE messages SET produced_files_json = ? WHERE id = ?", dumps(files).decode(), message_id
            )
