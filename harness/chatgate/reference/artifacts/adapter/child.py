"""A program: runs the service, and answers numbered requests from its parent, many at a time."""

import os
import pkgutil
import re
import shutil
import signal
import sys
import threading
import traceback
from pathlib import Path

import msgspec
from starlette.responses import Response
from starlette.types import ASGIApp, Receive, Scope, Send

from chatgate.contract.jsonio import Json, dumps, loads
from chatgate.reference.artifacts.adapter.holds import HoldingHost
from chatgate.reference.artifacts.adapter.operations import Operations
from chatgate.reference.artifacts.renderer import Renderer
from chatgate.reference.artifacts.server import Server
from chatgate.reference.artifacts.service import Service
from chatgate.reference.artifacts.settings import Settings
from chatgate.reference.artifacts.web import Web

_STOPPED = Response(status_code=503)


class Child:
    """The listener and the renderer outlast a service, which keeps a reset cheap."""

    def __init__(self, folder: Path) -> None:
        self._root = folder / "data"
        self._host = HoldingHost()
        self._renderer = Renderer()
        self._service: Service | None = None
        self._app: ASGIApp = _STOPPED
        self._server = Server(self._dispatch)

    def start(self, settings: Json, clock_offset_ms: int) -> Json:
        self._host.offset_ms = clock_offset_ms
        self._service = Service(self._root, msgspec.convert(settings, Settings), self._host, self._renderer)
        self._app = Web(self._service).app()
        self._service.maintenance.first_pass_done.wait(10)
        return {"baseUrl": self._server.url}

    def stop(self) -> None:
        self._app = _STOPPED
        if service := self._service:
            service.close()
        self._service = None

    def erase(self) -> None:
        self._host.release_all()
        self.stop()
        shutil.rmtree(self._root, ignore_errors=True)

    def set_clock(self, offset_ms: int) -> None:
        self._host.offset_ms = offset_ms

    def hold(self, point: str) -> None:
        self._host.hold(point)

    def await_hold(self, point: str, timeout_ms: int) -> Json:
        return {"held": self._host.await_hold(point, timeout_ms)}

    def release(self, point: str) -> None:
        self._host.release(point)

    def perform(self, operation: str, params: Json) -> Json:
        if (method := getattr(self, _snake(operation), None)) is None:
            if self._service is None:
                raise RuntimeError("the service is stopped")
            method = getattr(Operations(self._service, self._server.url), _snake(operation))
        return method(**{_snake(name): value for name, value in params.items()}) or {}

    async def _dispatch(self, scope: Scope, receive: Receive, send: Send) -> None:
        await self._app(scope, receive, send)


def _snake(name: str) -> str:
    return re.sub("[A-Z]", lambda capital: f"_{capital[0].lower()}", name)


def main(folder: str, *preparations: str) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is for the parent, whose end ends this process.
    for name in preparations:
        pkgutil.resolve_name(name)()
    child, writing = Child(Path(folder)), threading.Lock()

    def answer(request: Json) -> None:
        try:
            reply: Json = {"result": child.perform(request["operation"], request["params"])}
        except Exception as error:
            reply = {"error": traceback.format_exception_only(error)[-1].strip()}
        with writing:
            sys.stdout.buffer.write(dumps({"id": request["id"]} | reply) + b"\n")
            sys.stdout.buffer.flush()

    try:
        for line in sys.stdin.buffer:
            threading.Thread(target=answer, args=(loads(line),), daemon=True).start()
    finally:
        # The parent is gone. Playwright's driver sees its own input close, and ends Chromium.
        shutil.rmtree(folder, ignore_errors=True)
        os._exit(0)


if __name__ == "__main__":
    main(*sys.argv[1:])
