"""Artifact services whose routes say too much, or the wrong thing."""

import os
from typing import Any, BinaryIO

from starlette.requests import Request
from starlette.responses import Response

from chatgate.contract.jsonio import Json
from chatgate.faults.artifact_tools import Original, around, edit_page, in_service, wrap
from chatgate.reference.artifacts import kinds, views
from chatgate.reference.artifacts.api import Api
from chatgate.reference.artifacts.blobs import BlobStore
from chatgate.reference.artifacts.chats import Chats
from chatgate.reference.artifacts.database import Row
from chatgate.reference.artifacts.ledger import Ledger
from chatgate.reference.artifacts.web import Web
from chatgate.reference.artifacts.workspace import Workspace, split

_VERIFIED: set[str] = set()


@around("ART-WIRE", views, "ref")
def pending_ref_names_its_snapshot(ref: Original, row: Row, project_id: str) -> Any:
    return ref(row, project_id) | ({"snapshotId": row["snapshot_id"]} if row["snapshot_id"] else {})


@around("ART-METADATA", Api, "find_snapshot")
def source_path_follows_renames(find: Original, self: Api, snapshot_id: str) -> Json:
    snapshot = dict(find(self, snapshot_id))
    latest = self.service.latest.find(self.project_id, snapshot["workspace_artifact_id"])
    return snapshot | {"source_path_at_capture": latest and latest["current_path"]}


@around("ART-HEADERS", Api, "snapshot_headers")
def snapshots_cached_in_public(headers: Original, *args: object) -> Any:
    return headers(*args) | {"cache-control": "public, max-age=31536000, immutable"}


@around("ART-REVALIDATE", Api, "snapshot_bytes")
def any_etag_matches(respond: Original, self: Api, **names: str) -> Any:
    return Response(status_code=304) if "if-none-match" in self.request.headers else respond(self, **names)


@around("ART-DISPOSITION", kinds, "is_inline_safe")
def every_image_is_inline(is_safe: Original, mime: str) -> Any:
    return is_safe(mime) or mime.startswith("image/")


@around("ART-ERRORS", Api, "find_snapshot")
def installed_bytes_served_while_pending(find: Original, self: Api, snapshot_id: str) -> Json:
    snapshot = dict(find(self, snapshot_id))
    return snapshot | ({"capture_state": "ready"} if snapshot["digest"] else {})


@around("ART-CLI", Chats, "conversations")
def list_shows_the_last_conversation(conversations: Original, *args: object) -> Any:
    return conversations(*args)[-1:]


@around("ART-AUTHORITY", Web, "admits")
def revalidation_skips_authority(admits: Original, self: Web, request: Request, project_id: str) -> Any:
    cached = request.headers.get("if-none-match", "").startswith('"sha256:')
    return cached or admits(self, request, project_id)


@around("ART-PROJECT-SCOPE", Ledger, "find")
def snapshot_found_by_id_alone(_: Original, self: Ledger, project_id: str, snapshot_id: str) -> Row | None:
    return self.db.one("SELECT * FROM chat_artifact_snapshots WHERE id = ?", snapshot_id)


@around("ART-TRAVERSAL", Workspace, "open")
def path_checked_by_its_prefix(open_file: Original, self: Workspace, path: str) -> Any:
    full = (self.root / path).resolve()
    return full.open("rb") if ".." in path and str(full).startswith(str(self.root)) else open_file(self, path)


@around("ART-SYMLINK", Workspace, "open")
def only_the_last_link_refused(_: Original, self: Workspace, path: str) -> BinaryIO:
    return os.fdopen(os.open(self.root.joinpath(*split(path)), os.O_RDONLY | os.O_NOFOLLOW), "rb")


@around("ART-ORIGIN", Api, "raw_headers")
def only_html_is_sandboxed(headers: Original, self: Api, path: str) -> Any:
    return headers(self, path) | (
        {} if path.endswith(".html") else {"content-security-policy": "base-uri 'none'"}
    )


@in_service("ART-ORIGIN")
def preview_keeps_the_origin() -> None:
    edit_page("page.js", '"allow-scripts"', '"allow-scripts allow-same-origin"')
    wrap(
        Api,
        "raw_headers",
        lambda headers, self, path: (
            headers(self, path)
            | ({"content-security-policy": "base-uri 'none'"} if "ticket" in self.request.path_params else {})
        ),
    )


@around("ART-VERIFIED-READ", BlobStore, "read")
def blob_verified_only_once(read: Original, self: BlobStore, digest: str) -> Any:
    if digest in _VERIFIED and self.path(digest).exists():
        return self.path(digest).read_bytes()
    _VERIFIED.add(digest)
    return read(self, digest)
