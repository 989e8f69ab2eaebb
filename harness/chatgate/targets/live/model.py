"""A streaming chat-completions server on loopback, which says what the script says."""

import json
import threading
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from http import HTTPStatus
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from itertools import count
from pathlib import Path
from typing import Any

from chatgate.contract import jsonio
from chatgate.contract.errors import BlockedError
from chatgate.contract.jsonio import Json
from chatgate.scenario.frames import frame_of
from chatgate.targets.live.dialect import function_call
from chatgate.targets.live.script import MAIN_LANE, OUT_OF_SCRIPT, Reply, TurnScript

NAME = "scripted"
MODEL_ERROR = "The scripted model refuses this request"

_ERROR = {"error": {"message": MODEL_ERROR, "type": "invalid_request_error", "code": "scripted"}}
_USAGE = {"prompt_tokens": 10, "completion_tokens": 5, "total_tokens": 15}


@dataclass
class Performance:
    """One turn, while it is played."""

    script: TurnScript
    holding: threading.Event = field(default_factory=threading.Event)
    """The model has said all, and keeps its response open for the user to cancel."""
    over: threading.Event = field(default_factory=threading.Event)
    given: dict[str, int] = field(default_factory=dict)
    blocked: BlockedError | None = None

    def next_reply(self, request: Json) -> Reply:
        asked = [_text(message) for message in request["messages"] if message.get("role") == "user"]
        lanes = (lane for lane in self.script.lanes if lane and any(lane in text for text in asked))
        lane = max(lanes, key=len, default=MAIN_LANE)
        replies, place = self.script.lanes[lane], self.given.get(lane, 0)
        self.given[lane] = place + 1
        reply = replies[place] if place < len(replies) else Reply(end=replies[-1].end)
        return reply if reply.deltas or reply.calls or reply.end != "complete" else _aside()

    def is_cancellable(self, messages: list[Json]) -> bool:
        """Whether all that the model said before it paused has reached the client."""
        deltas = self.script.lanes[MAIN_LANE][-1].deltas
        last = next(iter(deltas[-1].values())).strip() if deltas else ""
        return last in "".join(frame.text for frame in map(frame_of, messages) if frame.kind != "user")


class ScriptedModel(ThreadingHTTPServer):
    """Also the product's proxy, which refuses every request for another host."""

    def __init__(self, workspace: Path) -> None:
        super().__init__(("127.0.0.1", 0), _Handler)
        self.workspace, self.numbers = workspace, count(1)
        self.origin = f"http://127.0.0.1:{self.server_port}"
        self.performance: Performance | None = None
        threading.Thread(target=self.serve_forever, args=(0.05,), daemon=True).start()

    def server_bind(self) -> None:
        """The inherited one also looks the host's name up."""
        self.socket.bind(self.server_address)
        self.server_port = self.socket.getsockname()[1]

    def begin(self, script: TurnScript) -> Performance:
        self.end()
        self.performance = Performance(script)
        return self.performance

    def end(self) -> None:
        if self.performance:
            self.performance.over.set()
        self.performance = None

    def close(self) -> None:
        self.end()
        self.shutdown()
        self.server_close()


class _Handler(BaseHTTPRequestHandler):
    server: ScriptedModel

    def do_CONNECT(self) -> None:
        self._send(HTTPStatus.FORBIDDEN, {"error": {"message": "chatgate keeps the product off the network"}})

    def do_GET(self) -> None:
        if self.path != "/v1/models":
            return self.do_CONNECT()
        return self._send(HTTPStatus.OK, {"object": "list", "data": [{"id": NAME, "object": "model"}]})

    def do_POST(self) -> None:
        body = self.rfile.read(int(self.headers.get("Content-Length", 0)))
        if self.path != "/v1/chat/completions":
            return self.do_CONNECT()
        request, performance = jsonio.loads(body), self.server.performance
        # A request that offers no tool is an aside, such as one for the chat's title.
        if not (performance and request.get("tools") and request.get("stream")):
            return self._answer_aside(request)
        reply = performance.next_reply(request)
        try:
            calls = list(self._call_deltas(reply, request["tools"]))
        except BlockedError as error:
            performance.blocked, reply, calls = error, _aside(), []
        if reply.end == "error" and not reply.deltas:
            return self._send(HTTPStatus.BAD_REQUEST, _ERROR)
        with suppress(ConnectionError):
            self._stream([*reply.deltas, *calls])
            if reply.end == "cancelled":
                performance.holding.set()
                performance.over.wait()
            elif reply.end == "error":
                self._event(_ERROR)
            else:
                self._finish("tool_calls" if calls else "stop")
        return None

    def log_message(self, format: str, *args: Any) -> None:
        pass

    def _answer_aside(self, request: Json) -> None:
        if request.get("stream"):
            with suppress(ConnectionError):
                self._stream(_aside().deltas)
                self._finish("stop")
        else:
            message = {"role": "assistant", "content": OUT_OF_SCRIPT}
            choice = {"index": 0, "message": message, "finish_reason": "stop"}
            whole = {"object": "chat.completion", "choices": [choice], "usage": _USAGE}
            self._send(HTTPStatus.OK, self._new_head() | whole)

    def _call_deltas(self, reply: Reply, offered: list[Json]) -> Iterator[Json]:
        for index, call in enumerate(reply.calls):
            name, arguments = function_call(call, offered, self.server.workspace)
            head = {"index": index, "id": call.id, "type": "function"}
            yield {"tool_calls": [head | {"function": {"name": name, "arguments": ""}}]}
            yield {"tool_calls": [{"index": index, "function": {"arguments": json.dumps(arguments)}}]}

    def _new_head(self) -> Json:
        return {"id": f"chatcmpl-{next(self.server.numbers)}", "created": 0, "model": NAME}

    def _stream(self, deltas: list[Json]) -> None:
        self.send_response(HTTPStatus.OK)
        self.send_header("Content-Type", "text/event-stream")
        self.end_headers()
        self._head = self._new_head() | {"object": "chat.completion.chunk"}
        for delta in [{"role": "assistant"}, *deltas]:
            self._event(self._head | {"choices": [{"index": 0, "delta": delta, "finish_reason": None}]})

    def _finish(self, reason: str) -> None:
        self._event(self._head | {"choices": [{"index": 0, "delta": {}, "finish_reason": reason}]})
        self._event(self._head | {"choices": [], "usage": _USAGE})
        self.wfile.write(b"data: [DONE]\n\n")

    def _event(self, data: Json) -> None:
        self.wfile.write(b"data: " + jsonio.dumps(data) + b"\n\n")

    def _send(self, status: HTTPStatus, content: Json) -> None:
        body = jsonio.dumps(content)
        with suppress(ConnectionError):
            self.send_response(status)
            self.send_header("Content-Type", "application/json")
            self.send_header("Content-Length", str(len(body)))
            self.end_headers()
            self.wfile.write(body)


def _aside() -> Reply:
    return Reply([{"content": OUT_OF_SCRIPT}])


def _text(message: Json) -> str:
    content = message.get("content") or ""
    return content if isinstance(content, str) else "".join(part.get("text", "") for part in content)
