"""The artifact snapshot contract's fixed values: what every implementation shares."""

import hashlib
from typing import Literal

HOUR_MS = 3_600_000
GRACE_MS = 24 * HOUR_MS
TEMP_GRACE_MS = HOUR_MS

ORIGINAL_LIMIT = 64 << 20
COVER_LIMIT = 8 << 20
PROJECT_LIMIT = 2 << 30
STORE_LIMIT = 8 << 30

COVER_WIDTH, COVER_HEIGHT = 1440, 900
COVER_RESOURCES_MS = 5_000
COVER_TIMEOUT_MS = 8_000
COVER_BLANK_RETRIES = 2
COVERS_PER_RUN = 8
FRAME_TIMEOUT_MS = 10_000
FRAMES_PER_RUN = 4

CAPTURE_EVENT = "chat_artifact_capture_result"

FailureCode = Literal[
    "source_changed",
    "source_missing",
    "source_unreadable",
    "dependencies_incomplete",
    "blob_missing",
    "digest_mismatch",
    "not_captured",
    "quota_exceeded",
    "too_large",
    "renderer_unavailable",
    "timeout",
    "interrupted",
    "internal_error",
]

# The places where an adapter can hold the product. docs/artifact-contract.md defines each.
Point = Literal["intent", "copying", "temp", "install", "ready", "freeze", "render", "frame", "marked"]


def digest_of(content: bytes) -> str:
    return f"sha256:{hashlib.sha256(content).hexdigest()}"
