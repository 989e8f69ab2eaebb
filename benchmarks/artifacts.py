"""Timings of the reference artifact service, and its long soak.

python benchmarks/artifacts.py              capture, listing and maintenance
python benchmarks/artifacts.py soak [200]   that many kills under concurrent captures
"""

import hashlib
import os
import statistics
import sys
import tempfile
import time
import tracemalloc
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, closing, contextmanager
from functools import partial
from pathlib import Path

import httpx2

from chatgate.contract.artifacts import digest_of
from chatgate.reference.artifacts.host import Host
from chatgate.reference.artifacts.ledger import Source
from chatgate.reference.artifacts.renderer import Renderer
from chatgate.reference.artifacts.server import Server
from chatgate.reference.artifacts.service import Service
from chatgate.reference.artifacts.settings import Settings
from chatgate.reference.artifacts.web import Web
from chatgate.suite.artifacts.product import Product
from chatgate.suite.artifacts.soak import Soak
from chatgate.suite.judge import Judge
from chatgate.targets.reference import ReferenceChannel
from chatgate.targets.target import Target

PROJECT = "bench"
REFS_PER_MESSAGE = 5


@contextmanager
def fresh_service() -> Iterator[tuple[Service, str]]:
    with (
        tempfile.TemporaryDirectory() as folder,
        closing(Service(Path(folder), Settings(chat_snapshot_gc=True), Host(), Renderer())) as service,
    ):
        service.maintenance.first_pass_done.wait()
        service.chats.create_project(PROJECT)
        yield service, service.chats.create_conversation(PROJECT)


def seconds(work: Callable[[], object]) -> float:
    started = time.perf_counter()
    work()
    return time.perf_counter() - started


def plain_copy(source: Path, destination: Path) -> None:
    hashed = hashlib.sha256()
    with source.open("rb") as reader, destination.open("xb") as writer:
        while chunk := reader.read(1 << 20):
            hashed.update(chunk)
            writer.write(chunk)
        writer.flush()
        os.fsync(writer.fileno())


def time_capture(mebibytes: int) -> None:
    """The two take turns on new bytes each time, so that load and dedupe favour neither."""
    with fresh_service() as (service, conversation):
        source = service.latest.workspace(PROJECT).root / "hero.png"

        def capture() -> None:
            run = service.runs.begin(conversation)
            service.runs.finish(run, [source.name])
            assert service.ledger.refs(run.message_id)[0]["capture_state"] == "ready"

        plain, captured = [], []
        for turn in range(9):
            source.write_bytes(os.urandom(mebibytes << 20))
            os.sync()
            plain.append(seconds(partial(plain_copy, source, service.root / f"copy-{turn}")))
            captured.append(seconds(capture))
        tracemalloc.start()
        capture()
        peak = tracemalloc.get_traced_memory()[1]
        tracemalloc.stop()
    ours, theirs = statistics.median(captured), statistics.median(plain)
    print(
        f"capture {mebibytes:3} MiB: {ours * 1000:6.1f} ms, plain copy {theirs * 1000:6.1f} ms, "
        f"ratio {ours / theirs:.2f}, peak memory {peak / 2**20:.1f} MiB"
    )


def fill(service: Service, conversation: str, snapshots: int) -> str:
    """Real rows and blob files, without a sync for each. Returns a message from the middle."""
    messages = []
    with service.db.transaction():
        for number in range(snapshots):
            if number % REFS_PER_MESSAGE == 0:
                run = service.runs.begin(conversation)
                messages.append(run.message_id)
            content, path = b"%d" % number, f"{number}.png"
            source = Source(run, path, service.latest.ensure(PROJECT, path))
            snapshot_id, digest = service.capture.intend(source, "content", "image/png"), digest_of(content)
            assert snapshot_id
            service.blobs.path(digest).parent.mkdir(parents=True, exist_ok=True)
            service.blobs.path(digest).write_bytes(content)
            service.ledger.claim(snapshot_id, digest, len(content))
            service.capture.commit(snapshot_id, digest)
    return messages[len(messages) // 2]


def time_stores(*sizes: int) -> None:
    """The stores take turns too."""
    with ExitStack() as stack:
        http = stack.enter_context(httpx2.Client(trust_env=False))
        listers, passes = [], []
        for size in sizes:
            service, conversation = stack.enter_context(fresh_service())
            server = stack.enter_context(closing(Server(Web(service).app())))
            route = f"conversations/{conversation}/messages/{fill(service, conversation, size)}/artifacts"
            headers = {"authorization": f"Bearer {service.chats.add_member(PROJECT)}"}
            listers.append(partial(http.get, f"{server.url}/api/projects/{PROJECT}/{route}", headers=headers))
            passes.append(service.maintenance.tick)
            assert len(listers[-1]().json()["artifacts"]) == REFS_PER_MESSAGE
        for size, listing, one_pass in zip(sizes, medians(listers, 500), medians(passes, 3), strict=True):
            print(
                f"{size:7,} snapshots: list a message's refs {listing * 1000:.2f} ms, "
                f"maintenance pass {one_pass:6.3f} s ({one_pass / size * 1e6:.0f} us a snapshot)"
            )


def medians(works: Sequence[Callable[[], object]], rounds: int) -> list[float]:
    timings = [[seconds(work) for work in works] for _ in range(rounds)]
    return [statistics.median(column) for column in zip(*timings, strict=True)]


def soak(kills: int) -> None:
    requirement = "ART-CRASH-RANDOM"
    with closing(Target(ReferenceChannel())) as target, httpx2.Client(trust_env=False, timeout=30) as http:
        # A lost snapshot or a wrong byte raises, and ends the program with a failure.
        print(Soak(Product(target, Judge([requirement]), requirement, http), seed=0).run(kills))
    print("No ready snapshot was lost, and no wrong byte served.")


if __name__ == "__main__":
    if sys.argv[1:2] == ["soak"]:
        soak(int(sys.argv[2]) if sys.argv[2:] else 200)
    else:
        for size in (8, 64):
            time_capture(size)
        time_stores(1_000, 10_000, 100_000)
