"""The operations that act on a running service. Each method takes its request's fields in snake case."""

import base64
import errno
import os
import subprocess
import sys
import tempfile
from collections.abc import Iterable
from pathlib import Path

from chatgate.contract.artifacts import digest_of
from chatgate.contract.jsonio import Json, dumps, loads
from chatgate.reference.artifacts.blobs import BlobStore
from chatgate.reference.artifacts.database import new_id
from chatgate.reference.artifacts.ledger import Run
from chatgate.reference.artifacts.pages import sign_in_path
from chatgate.reference.artifacts.service import Service


class Operations:
    def __init__(self, service: Service, url: str) -> None:
        self._service, self._url = service, url

    def create_project(self) -> Json:
        project_id = new_id()
        self._service.chats.create_project(project_id)
        token = self._service.chats.add_member(project_id)
        return {"projectId": project_id, "headers": {"authorization": f"Bearer {token}"}}

    def revoke_members(self, project_id: str) -> None:
        self._service.chats.remove_members(project_id)

    def delete_project(self, project_id: str) -> None:
        self._service.chats.delete_project(project_id)

    def create_conversation(self, project_id: str) -> Json:
        return {"conversationId": self._service.chats.create_conversation(project_id)}

    def fork(self, project_id: str, conversation_id: str) -> Json:
        fork_id = self._service.chats.fork(conversation_id)
        return {
            "conversationId": fork_id,
            "messageIds": [m["id"] for m in self._service.chats.messages(fork_id)],
        }

    def delete_conversation(self, project_id: str, conversation_id: str) -> None:
        self._service.chats.delete_conversation(conversation_id)

    def delete_message(self, project_id: str, message_id: str) -> None:
        self._service.chats.delete_message(message_id)

    def add_legacy_message(self, project_id: str, conversation_id: str, produced_files: list[str]) -> Json:
        message_id = self._service.chats.add_message(conversation_id)
        self._service.chats.add_produced_files(message_id, produced_files)
        return {"messageId": message_id}

    def read_message(self, project_id: str, message_id: str) -> Json:
        refs = self._service.ledger.refs(message_id)
        versions = self._service.db.all(
            """SELECT label_at_capture, source FROM message_artifacts
               JOIN html_versions ON html_versions.id = html_version_id WHERE message_id = ?""",
            message_id,
        )
        return {
            "producedFiles": self._service.chats.produced_files(message_id),
            "snapshotIds": {
                ref["label_at_capture"]: ref["snapshot_id"] for ref in refs if ref["snapshot_id"]
            },
            "htmlVersionDigests": {label: digest_of(source) for label, source in versions},
        }

    def write(self, project_id: str, files: dict[str, str], keep_mtime: bool = False) -> None:
        workspace = self._service.latest.workspace(project_id)
        for path, content in files.items():
            before = (workspace.root / path).stat() if keep_mtime else None
            workspace.write(path, base64.b64decode(content))
            if before:
                os.utime(workspace.root / path, ns=(before.st_atime_ns, before.st_mtime_ns))

    def rename(self, project_id: str, source: str, destination: str) -> None:
        self._service.latest.rename(project_id, source, destination)

    def delete(self, project_id: str, path: str) -> None:
        self._service.latest.delete(project_id, path)

    def link_outside(
        self, project_id: str, name: str, content: str, file_link: str, folder_link: str
    ) -> Json:
        root = self._service.latest.workspace(project_id).root
        outside = root.with_name(f"{root.name}-outside") / name
        outside.parent.mkdir(exist_ok=True)
        outside.write_bytes(base64.b64decode(content))
        (root / file_link).symlink_to(outside)
        (root / folder_link).symlink_to(outside.parent)
        return {"relativePath": os.path.relpath(outside, root), "absolutePath": str(outside)}

    def begin_run(self, project_id: str, conversation_id: str) -> Json:
        run = self._service.runs.begin(conversation_id)
        return {"runId": run.id, "messageId": run.message_id}

    def generate_media(self, project_id: str, run_id: str, message_id: str, path: str, content: str) -> Json:
        run = Run(run_id, project_id, message_id)
        return {"mediaTaskId": self._service.runs.add_media(run, path, base64.b64decode(content))}

    def finish_run(self, project_id: str, run_id: str, message_id: str, touched: list[str]) -> None:
        self._service.runs.finish(Run(run_id, project_id, message_id), touched)

    def maintain(self) -> Json:
        return self._service.maintenance.tick()

    def inventory(self) -> Json:
        return {
            "blobs": self._service.blobs.digests(),
            "tempFiles": len(self._service.blobs.temp_files()),
            "snapshots": self._service.db.value("SELECT count(*) FROM chat_artifact_snapshots"),
            "refs": self._service.db.value("SELECT count(*) FROM message_artifacts"),
        }

    def telemetry(self) -> Json:
        path = self._service.telemetry.path
        return {"events": [loads(line) for line in path.read_bytes().splitlines()] if path.exists() else []}

    def damage_blob(self, digest: str, how: str) -> None:
        path = self._service.blobs.path(digest)
        before, content = path.stat(), bytearray(path.read_bytes())
        if how == "remove":
            path.unlink()
            return
        if how == "flip":
            content[len(content) // 2] ^= 1
        else:
            del content[len(content) // 2 :]
        path.write_bytes(content)
        os.utime(path, ns=(before.st_atime_ns, before.st_mtime_ns))

    def plant(self, what: str, content: str) -> None:
        blobs, stray = self._service.blobs, base64.b64decode(content)
        path = blobs.temp_path(new_id()) if what == "temp" else blobs.path(digest_of(stray))
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(stray)
        now = self._service.host.now() / 1000
        os.utime(path, (now, now))

    def limit_disk(self, free_bytes: int | None) -> None:
        blobs = self._service.blobs

        def until_full(chunks: Iterable[bytes]) -> Iterable[bytes]:
            room = sys.maxsize if free_bytes is None else free_bytes
            for chunk in chunks:
                yield chunk[:room]
                room -= len(chunk)
                if room < 0:
                    raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))

        blobs.write_temp = lambda snapshot_id, chunks: BlobStore.write_temp(  # type: ignore[method-assign]
            blobs, snapshot_id, until_full(chunks)
        )

    def become_mirror(self, project_id: str) -> None:
        self._service.db.run("UPDATE projects SET mirrored = 1 WHERE id = ?", project_id)
        for (digest,) in self._service.db.all(
            "SELECT digest FROM chat_artifact_snapshots WHERE project_id = ? AND digest NOT NULL", project_id
        ):
            self._service.blobs.remove(digest)

    def locate_page(self, project_id: str, conversation_id: str) -> Json:
        path = sign_in_path(project_id, conversation_id, self._service.chats.add_member(project_id))
        return {"url": self._url + path, "preview": "#preview"}

    def locate_card(self, message_id: str, label: str) -> Json:
        return {"selector": f"#message-{message_id} .card[data-label={dumps(label).decode()}]"}

    def cli(self, project_id: str, command: str, snapshot_id: str | None = None) -> Json:
        with tempfile.TemporaryDirectory() as folder:
            out = Path(folder) / "exported"
            result = subprocess.run(
                [
                    *(sys.executable, "-P", "-m", "chatgate", "artifacts", command),
                    *("--project", project_id, "--url", self._url, "--json"),
                    *([snapshot_id] if snapshot_id else []),
                    *(["--out", str(out)] if command == "export" else []),
                ],
                env=os.environ | {"CHATGATE_ARTIFACTS_TOKEN": self._service.authority.owner_token},
                stdin=subprocess.DEVNULL,
                capture_output=True,
            )
            written = {"content": base64.b64encode(out.read_bytes()).decode()} if out.exists() else {}
        return {"exitCode": result.returncode, "stdout": result.stdout.decode()} | written
