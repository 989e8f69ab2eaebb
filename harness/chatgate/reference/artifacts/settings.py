"""Feature flags and budgets. In JSON their names are camelCase."""

import msgspec

from chatgate.contract import artifacts as contract


class Settings(msgspec.Struct, frozen=True, rename="camel", forbid_unknown_fields=True):
    chat_artifact_refs_write: bool = True
    chat_artifact_snapshots_read: bool = True
    html_chat_thumbnail_capture: bool = True
    chat_snapshot_gc: bool = False
    maintenance_interval_ms: int = 0
    original_limit: int = contract.ORIGINAL_LIMIT
    cover_limit: int = contract.COVER_LIMIT
    project_limit: int = contract.PROJECT_LIMIT
    store_limit: int = contract.STORE_LIMIT
    cover_timeout_ms: int = contract.COVER_TIMEOUT_MS
    frame_timeout_ms: int = contract.FRAME_TIMEOUT_MS
    renderer_available: bool = True
