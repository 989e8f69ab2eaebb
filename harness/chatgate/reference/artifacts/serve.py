"""Running the service until it is told to stop."""

import signal
from collections.abc import Callable
from contextlib import ExitStack, closing, suppress
from pathlib import Path

from chatgate.reference.artifacts.client import address_file, publish_address
from chatgate.reference.artifacts.host import Host
from chatgate.reference.artifacts.renderer import Renderer
from chatgate.reference.artifacts.server import Server
from chatgate.reference.artifacts.service import Service
from chatgate.reference.artifacts.settings import Settings
from chatgate.reference.artifacts.web import Web


def serve(root: Path, settings: Settings, port: int, on_ready: Callable[[Service, str], None]) -> None:
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    with suppress(KeyboardInterrupt), ExitStack() as stack:
        renderer = stack.enter_context(closing(Renderer()))
        service = stack.enter_context(closing(Service(root, settings, Host(), renderer)))
        server = stack.enter_context(closing(Server(Web(service).app(), port)))
        publish_address(root, server.url, service.authority.owner_token)
        stack.callback(address_file(root).unlink, missing_ok=True)
        on_ready(service, server.url)
        while True:
            signal.pause()
