"""An HTTP server on loopback, in a thread."""

import socket
import threading

import uvicorn
from starlette.types import ASGIApp

from chatgate.contract.errors import InputError


class Server:
    def __init__(self, app: ASGIApp, port: int = 0) -> None:
        # With the protocol named, asyncio turns off Nagle's delay: 40 ms on each small answer.
        listener = socket.socket(socket.AF_INET, socket.SOCK_STREAM, socket.IPPROTO_TCP)
        listener.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
        try:
            listener.bind(("127.0.0.1", port))
        except OSError as error:
            listener.close()
            raise InputError(
                f"cannot listen on port {port}: {error.strerror}", hint="try --port 0"
            ) from error
        listener.listen()
        self.url = f"http://127.0.0.1:{listener.getsockname()[1]}"
        config = uvicorn.Config(
            app,
            interface="asgi3",
            lifespan="off",
            ws="none",
            log_config=None,
            access_log=False,  # URLs hold paths and tickets.
            proxy_headers=False,
            timeout_keep_alive=60,
            timeout_graceful_shutdown=3,
        )
        self._uvicorn = uvicorn.Server(config)
        self._thread = threading.Thread(target=self._uvicorn.run, args=([listener],), daemon=True)
        self._thread.start()

    def close(self) -> None:
        self._uvicorn.should_exit = True
        self._thread.join()
