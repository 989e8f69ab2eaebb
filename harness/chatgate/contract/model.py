"""The vocabulary of the transcript contract. Blocks are JSON objects with its camelCase field names."""

from typing import Literal, NotRequired, TypedDict

from chatgate.contract.jsonio import Json

Source = Literal["daemon", "acp", "records"]
Candidate = Literal["directDaemon", "acp"]
Arrival = Literal["append", "replay", "prepend"]
Severity = Literal["info", "warning", "error"]
Block = Json

CANDIDATES: tuple[Candidate, ...] = ("directDaemon", "acp")
TEXT_KINDS = ("user", "thought", "assistant")
SHELL_KINDS = ("shell", "user_shell")
NOTICE_KINDS = ("status", "error", "prompt_cancelled")
BLOCK_KINDS = (*TEXT_KINDS, "tool", "permission", *SHELL_KINDS, *NOTICE_KINDS, "debug")
FINISHED_STATES = ("completed", "failed", "cancelled")
ERROR_KINDS = (
    "missing_binary",
    "blocked_egress",
    "auth_env_error",
    "init_timeout",
    "restore_timeout",
    "protocol_error",
    "missing_file",
    "parse_error",
    "budget_exhausted",
    "mcp_budget_would_exceed",
    "mcp_server_spawn_failed",
    "invalid_config",
    "prompt_deadline_exceeded",
    "writer_idle_timeout",
    "model_stream_interrupted",
    "loop_detected",
)


class Diagnostic(TypedDict):
    """What went wrong and how often, never the input itself. Severity `error` blocks the gate."""

    code: str
    severity: Severity
    count: int
    affectsCompleteness: bool
    line: NotRequired[int]


class Model(TypedDict):
    blocks: list[Block]
    diagnostics: list[Diagnostic]
    complete: bool
