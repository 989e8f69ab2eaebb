"""A client of `qwen serve`: sessions over HTTP, events over SSE."""

import re
import secrets
import socket
import time
from collections.abc import Iterator
from contextlib import suppress
from functools import partial
from typing import Any

import httpx2
import psutil

from chatgate.contract import jsonio
from chatgate.contract.errors import BlockedError, TargetError
from chatgate.contract.jsonio import Json
from chatgate.targets.live.inbox import MAX_MESSAGES, Canceller, Inbox, ticks
from chatgate.targets.live.model import Performance
from chatgate.targets.live.sandbox import Sandbox

_LISTENING = re.compile(rb"listening on http://\S*:(\d+)")
_TURN_ENDS = ("turn_complete", "turn_error", "session_died")
_EPOCH = "X-Qwen-Event-Epoch"
_OUTAGE_SECONDS = 0.05
_GRACE_SECONDS = 10


class Daemon:
    def __init__(self, sandbox: Sandbox, command: list[str], timeout: float) -> None:
        self.token, self.timeout = secrets.token_hex(16), timeout
        self._child = sandbox.start([*command, "--port", "0"], QWEN_SERVER_TOKEN=self.token)
        self._announcements = Inbox(self._ports())
        self._http: httpx2.Client | None = None

    @property
    def http(self) -> httpx2.Client:
        """Waits until the daemon is up. It sends no token by itself."""
        waiting = ticks(self.timeout, "the daemon's port")
        while self._http is None:
            next(waiting)
            if announced := self._announcements.take():
                origin = f"http://127.0.0.1:{announced['port']}"
                self._http = httpx2.Client(base_url=origin, timeout=self.timeout, trust_env=False)
        return self._http

    @property
    def authorization(self) -> dict[str, str]:
        return {"Authorization": f"Bearer {self.token}"}

    def send(self, method: str, path: str, body: Json | None = None, **options: Any) -> httpx2.Response:
        headers = {"Content-Type": "application/json", **options.pop("headers", self.authorization)}
        content = None if body is None else jsonio.dumps(body)
        waiting = ticks(self.timeout, "the end of the daemon's start")
        while True:
            next(waiting)
            try:
                response = self.http.request(method, path, content=content, headers=headers, **options)
            except httpx2.TimeoutException as error:
                raise TargetError(
                    f"hang: no response to {method} {path} within {self.timeout:g} s"
                ) from error
            except httpx2.HTTPError as error:
                raise self._child.crash(f"in {method} {path}") from error
            if response.status_code != 503 or "starting" not in response.text:
                return response
            time.sleep(0.1)

    def call(self, method: str, path: str, body: Json | None = None) -> Json:
        response = self.send(method, path, body)
        if not response.is_success:
            raise TargetError(f"error in {method} {path}: {response.status_code} {response.text[:200]}")
        return _object(response.content or b"{}")

    def new_session(self) -> str:
        session = str(self.call("POST", "/session", {"sessionScope": "thread"}).get("sessionId"))
        self.call("POST", f"/session/{session}/approval-mode", {"mode": "default"})
        return session

    def history(self, session: str, page_size: int) -> Json:
        """The part of a `play` reply that is about history."""
        events: list[Json] = []
        query: Json = {"limit": page_size}
        for pages, _ in enumerate(ticks(self.timeout, "the last page of the history"), 1):
            response = self.send("GET", f"/session/{session}/transcript", params=query)
            if not response.is_success:
                return {
                    "historyError": f"page {pages} was answered with {response.status_code} {response.text}"
                }
            page = _object(response.content)
            events += page.get("events", ())
            query["cursor"] = page.get("nextCursor")
            if not page.get("hasMore") or len(events) > MAX_MESSAGES:
                break
        updates = [event.get("data", {}) for event in events if event.get("type") == "session_update"]
        return {"history": [update.get("update", update) for update in updates], "pages": pages}

    def status_of(self, path: str, headers: dict[str, str]) -> int:
        """The status line alone, since the body may be a stream with no end."""
        try:
            with self.http.stream("GET", path, headers=headers) as response:
                return response.status_code
        except httpx2.HTTPError as error:
            raise TargetError(f"error in GET {path}: {error}") from error

    def addresses(self) -> list[str]:
        _ = self.http
        family = [self._child.process, *self._child.process.children(recursive=True)]
        sockets = (one for member in family for one in _connections(member))
        return sorted({one.laddr.ip for one in sockets if one.status == "LISTEN"})

    def stop(self, *, gently: bool = False) -> None:
        if self._http:
            self._http.close()
        self._child.stop(_GRACE_SECONDS if gently else 0)

    def _ports(self) -> Iterator[Json]:
        with self._child.stdout as output:
            for line in output:
                if found := _LISTENING.search(line):
                    yield {"port": int(found[1])}
        raise self._child.crash("before it listened")


class Subscription:
    """A session's events, resumed from the last one after each loss of the connection."""

    def __init__(self, daemon: Daemon, session: str, drop_every: int | None) -> None:
        self._session, self._drop_every = session, drop_every
        self._cursor: dict[str, str] = {}
        self.connect(daemon)

    def connect(self, daemon: Daemon) -> None:
        self._daemon, self._received = daemon, 0
        path, headers = f"/session/{self._session}/events", daemon.authorization | self._cursor
        try:
            request = daemon.http.build_request("GET", path, headers=headers)
            response = daemon.http.send(request, stream=True)
        except httpx2.HTTPError as error:
            raise TargetError(f"error in GET {path}: {error}") from error
        if not response.is_success:
            raise TargetError(f"error in GET {path}: {response.status_code}")
        self._epoch = {_EPOCH: response.headers[_EPOCH]} if _EPOCH in response.headers else {}
        self._socket: socket.socket = response.extensions["network_stream"].get_extra_info("socket")
        self._inbox = Inbox(_events(response))

    def drop(self) -> None:
        with suppress(OSError):
            self._socket.shutdown(socket.SHUT_RDWR)

    def prompt(self, performance: Performance) -> list[Json]:
        """The events up to the end of one turn."""
        call, path = self._daemon.call, f"/session/{self._session}"
        call("POST", f"{path}/prompt", {"prompt": performance.script.prompt})
        canceller = Canceller(performance, partial(call, "POST", f"{path}/cancel", {}))
        events: list[Json] = []
        for _ in ticks(self._daemon.timeout, "the end of the turn"):
            if event := self._next():
                events.append(event)
                if event.get("type") == "permission_request":
                    answer = performance.script.outcome(event["data"])
                    self._daemon.send("POST", f"/permission/{event['data'].get('requestId')}", answer)
                if event.get("type") in _TURN_ENDS:
                    break
            canceller.consider(events)
        return events

    def _next(self) -> Json | None:
        if self._received == self._drop_every:
            self.drop()
            time.sleep(_OUTAGE_SECONDS)
            self.connect(self._daemon)
        event = self._inbox.take()
        if event and "id" in event:
            self._cursor = {"Last-Event-ID": str(event["id"]), **self._epoch}
            self._received += 1
        return event


def _events(response: httpx2.Response) -> Iterator[Json]:
    # Not iter_lines, which also ends a line at U+2028.
    pending = bytearray()
    try:
        with suppress(httpx2.HTTPError):
            for chunk in response.iter_bytes():
                pending += chunk
                if b"\n" in chunk:
                    *lines, pending = pending.split(b"\n")
                    yield from (_object(bytes(line[5:])) for line in lines if line.startswith(b"data:"))
    finally:
        response.close()
    raise TargetError("crash: the daemon ended the event stream")


def _object(content: bytes) -> Json:
    with suppress(ValueError, RecursionError):
        if isinstance(value := jsonio.loads(content), dict):
            return value
    raise TargetError(f"malformed output: {content[:80]!r} is not a JSON object")


def _connections(process: psutil.Process) -> list[Any]:
    try:
        return process.net_connections("tcp")
    except psutil.NoSuchProcess:
        return []
    except psutil.AccessDenied as error:
        raise BlockedError("the system does not show the daemon's sockets") from error
