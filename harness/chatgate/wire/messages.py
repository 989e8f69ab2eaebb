"""The messages of the three sources, typed as far as the transcript reads them.

A field is `Any` where messages of other types use the same name for something else. Decoding is quickest
when fields stand in the order of the wire.
"""

from typing import Any

from msgspec import Struct, field


class _Message(Struct, rename="camel", gc=False):
    pass


class Stamp(_Message):
    """What a producer writes into `_meta.qwenTranscript` to give an update its identity."""

    segment_id: str | None = None
    source_record_ids: list[str] | None = None
    plan_tool_call_id: str | None = None
    prompt_id: str | None = None
    batch_id: str | None = None


class Meta(_Message):
    stamp: Stamp | None = field(default=None, name="qwenTranscript")
    parent_tool_call_id: str | None = None
    subagent_type: str | None = None
    tool_name: str | None = None
    qwen_todo_plan: Any = None
    prompt_cancelled: Any = None
    source: Any = None
    usage: Any = None


class Content(_Message):
    type: str = "text"
    text: str | None = None
    data: Any = None
    mime_type: Any = None
    uri: Any = None


class Update(_Message):
    """An ACP session update."""

    session_update: str | None = None
    content: Content | list[Any] | str | None = None
    meta: Meta | None = field(default=None, name="_meta")
    message_id: str | None = None
    tool_call_id: str | None = None
    title: str | None = None
    kind: str | None = None
    status: Any = None
    raw_input: Any = None
    raw_output: Any = None
    locations: Any = None
    entries: Any = None
    text: Any = None
    stream: Any = None


class Payload(_Message):
    """The `data` of a daemon event, or the `params` or `result` of a JSON-RPC message."""

    session_id: str | None = None
    update: Update | None = None
    meta: Meta | None = field(default=None, name="_meta")
    prompt_id: Any = None
    prompt: Any = None
    request_id: Any = None
    tool_call: Any = None
    options: Any = None
    outcome: Any = None
    stop_reason: Any = None
    text: Any = None
    output: Any = None
    stream: Any = None
    source: Any = None
    shell_id: Any = None
    command: Any = None
    cwd: Any = None
    exit_code: Any = None
    message: Any = None
    messages: Any = None
    error: Any = None
    error_kind: Any = None
    code: Any = None
    reason: Any = None
    model_id: Any = None
    target_turn_index: Any = None


class DaemonEvent(_Message, kw_only=True):
    id: int | None = None
    v: int = 1
    type: str
    data: Payload | list[Any] | str | None = None
    prompt_id: str | None = None


class AcpMessage(Update):
    """A bare update, a `{sessionId, update}` notification, or a JSON-RPC message."""

    update: Update | None = None
    session_id: str | None = None
    id: int | str | None = None
    method: str | None = None
    params: Payload | list[Any] | None = None
    result: Payload | list[Any] | str | float | bool | None = None
    error: Any = None


class Part(_Message):
    text: str | None = None
    thought: bool | None = None
    segment_id: str | None = None
    function_call: dict[str, Any] | None = None
    function_response: dict[str, Any] | None = None
    inline_data: dict[str, Any] | None = None
    thought_signature: Any = None


class RecordMessage(_Message):
    parts: list[Part] = []


class ChatRecord(_Message):
    uuid: str
    type: str
    parent_uuid: str | None = None
    session_id: str | None = None
    timestamp: Any = None
    subtype: str | None = None
    message: RecordMessage | None = None
    tool_call_result: dict[str, Any] | None = None
    usage_metadata: dict[str, Any] | None = None
    system_payload: Any = None
    daemon_prompt_id: str | None = None
    cwd: str | None = None
    git_branch: str | None = None
    model: str | None = None
