from contextlib import ExitStack, closing

import pytest

from chatgate.reference.artifacts.host import Host
from chatgate.reference.artifacts.renderer import Renderer
from chatgate.reference.artifacts.service import Service
from chatgate.reference.artifacts.settings import Settings


@pytest.fixture(scope="package")
def renderer():
    with closing(Renderer()) as renderer:
        yield renderer


@pytest.fixture
def start(tmp_path, renderer):
    """Starts a service on this test's data root, after stopping the one before."""
    with ExitStack() as running:

        def start(host=None, **settings):
            running.close()
            service = Service(tmp_path / "data", Settings(**settings), host or Host(), renderer)
            running.enter_context(closing(service))
            assert service.maintenance.first_pass_done.wait(60)
            if not service.chats.find_project("p"):
                service.chats.create_project("p")
            return service

        yield start


@pytest.fixture
def turn():
    """Runs a turn that writes these files, and returns its refs."""

    def turn(service, files):
        run = service.runs.begin(service.chats.create_conversation("p"))
        for path, content in files.items():
            service.latest.workspace("p").write(path, content)
        service.runs.finish(run, files)
        return service.ledger.refs(run.message_id)

    return turn
