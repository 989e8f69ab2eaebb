"""Rows as the wire shows them. An absent value is left out, never null."""

from chatgate.contract.jsonio import Json
from chatgate.reference.artifacts.database import Row


def ref(row: Row, project_id: str) -> Json:
    view = {
        "id": row["id"],
        "label": row["label_at_capture"],
        "kind": row["kind"],
        "displayPolicy": row["display_policy"],
        "snapshotState": row["capture_state"] or "legacy_unavailable",
        "workspaceArtifactId": row["workspace_artifact_id"],
    }
    if row["capture_state"] == "ready":
        view["snapshotId"] = row["snapshot_id"]
        url = f"/api/projects/{project_id}/chat-artifact-snapshots/{row['snapshot_id']}/{row['role']}"
        view["snapshotUrl" if row["role"] == "content" else "thumbnailUrl"] = url
    return view


def snapshot(row: Row) -> Json:
    return _present(
        id=row["id"],
        projectId=row["project_id"],
        sourcePathAtCapture=row["source_path_at_capture"],
        kind=row["kind"],
        state=row["capture_state"],
        createdAt=row["created_at"],
        workspaceArtifactId=row["workspace_artifact_id"],
        mime=row["mime"],
        contentDigest=row["content_digest"],
        thumbnailDigest=row["thumbnail_digest"],
        byteSize=row["byte_size"],
        failureCode=row["failure_code"],
        runId=row["run_id"],
        mediaTaskId=row["media_task_id"],
        readyAt=row["ready_at"],
    )


def workspace_artifact(row: Row) -> Json:
    return _present(
        id=row["id"],
        projectId=row["project_id"],
        kind=row["kind"],
        deleted=row["deleted_at"] is not None,
        createdAt=row["created_at"],
        updatedAt=row["updated_at"],
        mime=row["mime"],
        currentDigest=row["current_digest"],
        currentSize=row["current_size"],
        currentMtime=row["current_mtime"],
    ) | {"currentPath": row["current_path"]}


def _present(**fields: object) -> Json:
    return {name: value for name, value in fields.items() if value is not None}
