"""The ACP source: bare updates, or a JSON-RPC log with its prompts, permissions and turn ends."""

from collections import deque
from contextlib import ExitStack
from typing import Any

import msgspec

from chatgate.contract.model import ERROR_KINDS, Arrival
from chatgate.reference.transcript.feed import Feed
from chatgate.reference.transcript.permissions import request_permission, resolve_permission
from chatgate.reference.transcript.text import NO_META, NO_STAMP
from chatgate.reference.transcript.timeline import Node, Timeline
from chatgate.reference.transcript.updates import apply_update
from chatgate.wire.messages import AcpMessage, Content, Payload, Update

_NO_PAYLOAD = Payload()


class AcpFeed(Feed):
    """ACP has no cursor, so only the host can say that a batch is a replay."""

    def __init__(self) -> None:
        super().__init__()
        self._batches: deque[tuple[Arrival, list[AcpMessage]]] = deque()
        self._replays: list[list[AcpMessage]] = []
        self._connection = _Connection(self.timeline())

    def deliver(
        self, messages: list[AcpMessage], arrival: Arrival = "append", epoch: str | None = None
    ) -> None:
        if not messages:
            return
        if arrival == "prepend":
            self._reach_back()
            self._batches.appendleft((arrival, messages))
            self._timeline = None
            return
        self._batches.append((arrival, messages))
        if arrival == "replay":
            self._replays.append(messages)
        if self._timeline:
            self._connection.receive(arrival, messages)

    def _reach_back(self) -> None:
        """Where a replay began before the journal, older history joins on there, and leaves no gap."""
        for messages in self._replays:
            first = self._batches[0][1][0]
            if first in messages and (earlier := messages[: messages.index(first)]):
                self._batches.appendleft(("prepend", earlier))
        self._replays.clear()

    def _reduce_journal(self, timeline: Timeline) -> None:
        self._connection = _Connection(timeline)
        for arrival, messages in self._batches:
            self._connection.receive(arrival, messages)


class _Connection:
    """Pairs responses with requests. Client and agent count ids apart, so an id alone is not enough."""

    def __init__(self, timeline: Timeline) -> None:
        self._timeline = timeline
        self._open_requests: dict[object, list[tuple[str, Node | None]]] = {}
        self._loading = ExitStack()

    def receive(self, arrival: Arrival, messages: list[AcpMessage]) -> None:
        with ExitStack() as batch:
            if arrival == "replay":
                self._loading.close()
                batch.enter_context(self._timeline.replaying())
            for message in messages:
                self._apply(message)

    def _apply(self, message: AcpMessage) -> None:
        params = message.params if type(message.params) is Payload else _NO_PAYLOAD
        if update := params.update or message.update:
            apply_update(self._timeline, update)
        elif message.session_update:
            apply_update(self._timeline, message)
        elif message.method:
            self._request(message, message.method, params)
        elif message.id is not None:
            self._response(message)
        elif message.error is None:
            self._timeline.problems["malformed_input"] += 1

    def _request(self, message: AcpMessage, method: str, params: Payload) -> None:
        timeline, asked = self._timeline, None
        if method == "session/prompt":
            self._loading.close()
            self._prompt(params)
        elif method == "session/request_permission":
            asked = self._permission(params)
        elif method == "session/load" and timeline.replay is None:
            timeline.forget_unidentified_text()
            self._loading.enter_context(timeline.replaying())
        elif method == "session/update":
            timeline.problems["malformed_input"] += 1
        if message.id is not None:
            self._open_requests.setdefault(message.id, []).append((method, asked))

    def _prompt(self, params: Payload) -> None:
        self._timeline.turn.open_text.pop(None, None)
        for part in params.prompt if isinstance(params.prompt, list) else [None]:
            try:
                content = msgspec.convert(part, Content)
            except msgspec.ValidationError:
                content = None
            apply_update(self._timeline, Update("user_message_chunk", content, params.meta))

    def _permission(self, params: Payload) -> Node | None:
        """ACP gives a permission no id of its own, so it goes by its tool call."""
        timeline = self._timeline
        call_id = params.tool_call.get("toolCallId") if isinstance(params.tool_call, dict) else None
        if not isinstance(call_id, str):
            timeline.problems["malformed_input"] += 1
            return None
        identity: tuple[Any, ...] = (call_id, ((params.meta or NO_META).stamp or NO_STAMP).prompt_id)
        asked_before = 0
        while (
            earlier := timeline.find("permission", (*identity, asked_before))
        ) and "resolved" in earlier.fields:
            if timeline.replay and earlier not in timeline.replay.seen:
                break
            asked_before += 1
        return request_permission(timeline, (*identity, asked_before), params)

    def _response(self, message: AcpMessage) -> None:
        timeline = self._timeline
        result = message.result if type(message.result) is Payload else _NO_PAYLOAD
        error = message.error if isinstance(message.error, dict) else {}
        details = error["data"] if isinstance(error.get("data"), dict) else {}
        prompt_id = ((result.meta or NO_META).stamp or NO_STAMP).prompt_id or details.get("promptId")
        prompt_id = prompt_id if isinstance(prompt_id, str) else None
        ends_prompt = result.stop_reason is not None or prompt_id is not None
        shape = "session/prompt" if ends_prompt else "session/request_permission" if result.outcome else None
        method, asked = self._close_request(message.id, shape)
        if method == "session/request_permission":
            resolve_permission(timeline, asked, result.outcome or {"outcome": "cancelled"})
        elif method == "session/load":
            self._loading.close()
            timeline.turn.open_text.clear()
        elif method == "session/prompt" and result.stop_reason == "cancelled":
            timeline.cancel_turn(prompt_id)
        elif method == "session/prompt":
            if error:
                self._turn_error(prompt_id or timeline.turn.name, error, details)
            timeline.end_turn(prompt_id)

    def _close_request(self, request_id: object, shape: str | None) -> tuple[str | None, Node | None]:
        """The latest open request with this id that such a response could answer."""
        waiting = self._open_requests.get(request_id, [])
        for index in reversed(range(len(waiting))):
            if shape in (None, waiting[index][0]):
                return waiting.pop(index)
        return shape, None

    def _turn_error(self, prompt: str | None, error: dict[str, Any], details: dict[str, Any]) -> None:
        fields = {
            "text": str(error.get("message") or "The turn failed"),
            "errorKind": details.get("errorKind") if details.get("errorKind") in ERROR_KINDS else None,
            "source": "turn_error",
            "promptId": prompt,
        }
        self._timeline.notice("error", ("prompt", prompt) if prompt else None, fields)
