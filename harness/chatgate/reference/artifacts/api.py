"""The contract's HTTP routes. `web.py` has checked the caller's authority before any of them runs."""

import os
import re
from collections.abc import Iterator
from dataclasses import dataclass
from typing import BinaryIO

from starlette.requests import Request
from starlette.responses import Response, StreamingResponse

from chatgate.contract.jsonio import Json, dumps
from chatgate.reference.artifacts import kinds, views
from chatgate.reference.artifacts.capture import CHUNK_BYTES
from chatgate.reference.artifacts.database import Row
from chatgate.reference.artifacts.errors import ApiError
from chatgate.reference.artifacts.service import Service

NO_STORE = {"cache-control": "no-store", "x-content-type-options": "nosniff"}
_RANGE = re.compile(r"bytes=([0-9]{1,18})-([0-9]{0,18})")


def json_response(body: Json, status: int = 200) -> Response:
    return Response(dumps(body), status, NO_STORE, "application/json")


@dataclass
class Api:
    service: Service
    request: Request
    project_id: str

    def message_artifacts(self, conversation_id: str, message_id: str) -> Response:
        if not self.service.chats.has_message(self.project_id, conversation_id, message_id):
            raise ApiError(404, "NOT_FOUND", "no such message")
        return json_response({"artifacts": self.refs(message_id)})

    def project_artifacts(self) -> Response:
        chats = self.service.chats
        if chosen := self.request.query_params.get("conversationId"):
            conversations = [self.conversation(chosen)]
        else:
            conversations = chats.conversations(self.project_id)
        messages = [
            message for conversation in conversations for message in chats.messages(conversation["id"])
        ]
        return json_response({"artifacts": [ref for message in messages for ref in self.refs(message["id"])]})

    def snapshot(self, snapshot_id: str) -> Response:
        return json_response({"snapshot": views.snapshot(self.find_snapshot(snapshot_id))})

    def snapshot_bytes(self, snapshot_id: str, role: str) -> Response:
        snapshot = self.find_snapshot(snapshot_id)
        if snapshot["capture_state"] != "ready" or snapshot["role"] != role:
            raise ApiError(404, "ARTIFACT_NOT_FOUND", "the snapshot has no such bytes ready")
        content = self.verified_bytes(snapshot)
        headers = self.snapshot_headers(snapshot)
        known = [
            tag.strip().removeprefix("W/") for tag in self.request.headers.get("if-none-match", "").split(",")
        ]
        if headers["etag"] in known or "*" in known:
            return Response(None, 304, headers)
        return Response(content, 200, headers | {"content-type": snapshot["blob_mime"]})

    def workspace_artifact(self, artifact_id: str) -> Response:
        if (artifact := self.service.latest.resolve(self.project_id, artifact_id)) is None:
            raise ApiError(404, "ARTIFACT_NOT_FOUND", "no such workspace artifact")
        return json_response({"artifact": views.workspace_artifact(artifact)})

    def raw(self, path: str) -> Response:
        try:
            file = self.service.latest.workspace(self.project_id).open(path)
        except OSError as error:
            raise ApiError(404, "NOT_FOUND", "no such file") from error
        size = os.fstat(file.fileno()).st_size
        start, end, headers = 0, size, self.raw_headers(path)
        if wanted := _RANGE.fullmatch(self.request.headers.get("range", "")):  # A video seeks by range.
            first, last = int(wanted[1]), min(int(wanted[2] or size), size - 1)
            if first <= last:
                start, end = first, last + 1
                headers["content-range"] = f"bytes {first}-{last}/{size}"
        headers["content-length"] = str(end - start)
        return StreamingResponse(
            _stream(file, start, end), 206 if "content-range" in headers else 200, headers
        )

    def refs(self, message_id: str) -> list[Json]:
        return [views.ref(row, self.project_id) for row in self.service.ledger.refs(message_id)]

    def conversation(self, conversation_id: str) -> Row:
        if (conversation := self.service.chats.find_conversation(self.project_id, conversation_id)) is None:
            raise ApiError(404, "NOT_FOUND", "no such conversation")
        return conversation

    def find_snapshot(self, snapshot_id: str) -> Row:
        if (snapshot := self.service.ledger.find(self.project_id, snapshot_id)) is None:
            raise ApiError(404, "ARTIFACT_NOT_FOUND", "no such snapshot")
        return snapshot

    def verified_bytes(self, snapshot: Row) -> bytes:
        if (content := self.service.blobs.read(snapshot["digest"])) is None:
            details = {"reason": "blob_verification_failed"}
            raise ApiError(410, "ARTIFACT_NOT_FOUND", "the snapshot's bytes are damaged or missing", details)
        return content

    def snapshot_headers(self, snapshot: Row) -> dict[str, str]:
        return {
            "etag": f'"{snapshot["digest"]}"',
            "cache-control": "private, max-age=31536000, immutable",
            "x-content-type-options": "nosniff",
            "content-disposition": "inline" if kinds.is_inline_safe(snapshot["blob_mime"]) else "attachment",
        }

    def raw_headers(self, path: str) -> dict[str, str]:
        return NO_STORE | {
            "content-type": kinds.mime_of(path),
            "accept-ranges": "bytes",
            # Scripts run, but with no origin: they can read neither the app's cookie nor its API.
            "content-security-policy": "sandbox allow-scripts",
            "referrer-policy": "no-referrer",
        }


def _stream(file: BinaryIO, start: int, end: int) -> Iterator[bytes]:
    with file:
        file.seek(start)
        while chunk := file.read(min(CHUNK_BYTES, end - file.tell())):
            yield chunk
