"""The mock product as a daemon on loopback."""

import json
import os
import queue
import threading
import uuid
from contextlib import suppress
from http.server import BaseHTTPRequestHandler
from pathlib import Path
from socketserver import ThreadingTCPServer
from typing import Any
from urllib.parse import parse_qsl, urlsplit

from chatgate.faults.producer_mock import FLAW
from chatgate.faults.producer_mock.chat import Chat, Json, ModelError

_EPOCH = str(uuid.uuid4())
_answers: queue.SimpleQueue[Json] = queue.SimpleQueue()


class _Session:
    def __init__(self, session: str) -> None:
        self.chat = Chat(
            session, lambda update: self.publish("session_update", {"update": update}), self._ask
        )
        self.events: list[Json] = []
        self.news = threading.Condition()

    def publish(self, kind: str, data: Json) -> None:
        with self.news:
            number = (len(self.events) + 1) * (2 if FLAW == "event-ids-skipped" else 1)
            self.events.append(
                {"id": number, "v": 1, "type": kind, "data": {"sessionId": self.chat.session, **data}}
            )
            self.news.notify_all()

    def prompt(self, parts: list[Json]) -> None:
        try:
            self.publish("turn_complete", {"stopReason": self.chat.prompt(parts, echo=True)})
        except ModelError as error:
            self.publish("turn_error", {"message": str(error)})

    def _ask(self, params: Json) -> Json:
        request = {"requestId": str(uuid.uuid4())}
        self.publish("permission_request", request | params)
        answer = _answers.get()
        self.publish("permission_resolved", request | answer)
        return answer


_sessions: dict[str, _Session] = {}


class _Handler(BaseHTTPRequestHandler):
    def do_GET(self) -> None:
        url = urlsplit(self.path)
        body = json.loads(self.rfile.read(int(self.headers.get("Content-Length", 0))) or "{}")
        root, name, route, *_ = [*url.path.split("/")[1:], "", ""]
        foreign = not self.headers["Host"].startswith("127.0.0.1:") or "Origin" in self.headers
        unlocked = FLAW == "events-without-token" and route == "events"
        if foreign and FLAW != "any-host-served":
            self._send(403, {})
        elif self.headers["Authorization"] != f"Bearer {os.environ['QWEN_SERVER_TOKEN']}" and not unlocked:
            self._send(401, {})
        elif root == "permission":
            _answers.put(body)
            self._send(200, {})
        elif Path(body.get("cwd", ".")).resolve() != Path.cwd() and FLAW != "any-folder-served":
            self._send(400, {})
        else:
            name = name or str(uuid.uuid4())
            self._route(_sessions.setdefault(name, _Session(name)), route, body | dict(parse_qsl(url.query)))

    do_POST = do_DELETE = do_GET  # noqa: N815

    def log_message(self, format: str, *args: Any) -> None:
        pass

    def _route(self, session: _Session, route: str, given: Json) -> None:
        if route == "events":
            with suppress(ConnectionError):
                self._stream(session)
        elif route == "transcript":
            history, start = session.chat.history(), int(given.get("cursor", 0))
            end = start + int(given.get("limit", 100))
            events = [{"v": 1, "type": "session_update", "data": update} for update in history[start:end]]
            cursor = end + (FLAW == "pages-skip-an-item")
            self._send(200, {"events": events, "hasMore": end < len(history), "nextCursor": str(cursor)})
        else:
            if route == "prompt":
                threading.Thread(target=session.prompt, args=(given["prompt"],), daemon=True).start()
            elif route == "cancel":
                session.chat.cancelled.set()
            self._send(200, {"sessionId": session.chat.session})

    def _stream(self, session: _Session) -> None:
        same_life = self.headers["X-Qwen-Event-Epoch"] == _EPOCH or FLAW == "old-cursor-believed"
        sent = int(self.headers.get("Last-Event-ID", 0)) if same_life else 0
        sent -= bool(sent) and FLAW == "cursor-event-repeated"
        self.send_response(200)
        self.send_header("X-Qwen-Event-Epoch", _EPOCH)
        self.end_headers()
        while True:
            with session.news:
                while len(session.events) <= sent:
                    session.news.wait()
            self.wfile.write(f"data: {json.dumps(session.events[sent])}\n\n".encode())
            sent += 1

    def _send(self, status: int, content: Json) -> None:
        self.send_response(status)
        self.end_headers()
        self.wfile.write(json.dumps(content).encode())


def serve() -> None:
    server = ThreadingTCPServer(("127.0.0.1", 0), _Handler)
    print(f"listening on http://127.0.0.1:{server.server_address[1]}", flush=True)
    server.serve_forever()
