"""Time the reducer beside @qwen-code/sdk, and on shapes of ten times the size, as whole processes.

Run: python benchmarks/transcript.py [peer] [shapes] [start] [gate]
"""

import json
import os
import shlex
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from typing import NamedTuple

import chats

from chatgate.targets.qwen_sdk import adapter_command

HERE = Path(__file__).parent
CHATGATE = str(Path(sys.executable).with_name("chatgate"))


class Cost(NamedTuple):
    seconds: float
    megabytes: float

    def __str__(self) -> str:
        return f"{self.seconds:6.2f} s {self.megabytes:5.0f} MB"


def measure(command: list[object], output: Path, runs: int = 5) -> Cost:
    """The best of some runs, since noise only ever adds."""
    costs = []
    for _ in range(runs):
        with output.open("wb") as file:
            start = time.perf_counter()
            process = subprocess.Popen(list(map(str, command)), stdout=file, stderr=subprocess.DEVNULL)
            _, status, usage = os.wait4(process.pid, 0)
        if status:
            sys.exit(f"failed: {shlex.join(map(str, command))}")
        costs.append(Cost(time.perf_counter() - start, usage.ru_maxrss / 1024))
    return min(costs)


def content(output: Path) -> int:
    blocks = json.loads(output.read_bytes())["blocks"]
    return hash(tuple((block["kind"], block.get("text"), block.get("status")) for block in blocks))


def peer(folder: Path) -> None:
    node, _, sdk = adapter_command()
    events = chats.write(folder / "events.jsonl", chats.events(chats.usual(100_000)))
    records = chats.write(folder / "records.jsonl", chats.records(8_000))
    rows = [
        ("project, 100,000 events", [CHATGATE, "project", events], "batch", events),
        ("the same, one at a time", [sys.executable, HERE / "stream.py", "append", events], "stream", events),
        ("project, 8,000 records", [CHATGATE, "project", records], "records", records),
    ]
    timed = []
    for name, command, mode, file in rows:
        ours = measure(command, folder / f"ours-{mode}")
        theirs = measure(
            [node, HERE / "peer.mjs", sdk, mode, file], folder / f"peer-{mode}", 5 if mode == "batch" else 1
        )
        size, ratio = file.stat().st_size / 1e6, theirs.seconds / ours.seconds
        timed.append(f"{name:28} {size:3.0f} MB  ours {ours}  SDK {theirs}  {ratio:5.1f}x")
    # Read last: a child's peak memory starts from this process's own.
    if any(content(folder / f"ours-{mode}") != content(folder / f"peer-{mode}") for _, _, mode, _ in rows):
        sys.exit("the outputs do not agree")
    print("\n".join(timed))


def shapes(folder: Path) -> None:
    bare = measure(
        [CHATGATE, "project", chats.write(folder / "small", chats.events(chats.usual(40)))], folder / "out"
    )
    rows = [
        (name, [CHATGATE, "project"], lambda n, s=shape: chats.events(s(n)))
        for name, shape in chats.SHAPES.items()
    ]
    rows.append(("a prepend for each event", [sys.executable, HERE / "stream.py", "prepend"], rows[0][2]))
    rows.append(("records", [CHATGATE, "project"], lambda count: chats.records(count // 4)))
    for name, command, make in rows:
        small, large = (
            measure([*command, chats.write(folder / "input", make(count))], folder / "out", 3)
            for count in (20_000, 200_000)
        )
        size = (folder / "input").stat().st_size / 2**20
        growth, memory = large.seconds / small.seconds, (large.megabytes - bare.megabytes) / size
        print(f"{name:28} {small} -> {large}  time {growth:4.1f}x  memory {memory:3.1f}x of {size:.0f} MB")


def start(folder: Path) -> None:
    small = chats.write(folder / "small", chats.events(chats.usual(40)))
    commands = {
        "python": [sys.executable, "-c", ""],
        "--help": [CHATGATE, "--help"],
        "project, small": [CHATGATE, "project", small],
    }
    for name, command in commands.items():
        print(f"{name:28} {measure(command, folder / 'out', 10)}")


def gate(folder: Path) -> None:
    two_gates = ["--gate", "semantics", "--gate", "identity"]
    for name, options in {"run, both contracts": [], "run, semantics and identity": two_gates}.items():
        command = [CHATGATE, "run", "--out", folder, *options]
        direct = measure(command, folder / "out", 1).seconds
        adapted = measure(
            [*command, "--adapter", shlex.join([CHATGATE, "adapter", "reference"])], folder / "out", 1
        ).seconds
        print(f"{name:28} {direct:6.1f} s  through an adapter {adapted:6.1f} s  {adapted / direct:.2f}x")


if __name__ == "__main__":
    parts = {part.__name__: part for part in (start, shapes, peer, gate)}
    with tempfile.TemporaryDirectory() as scratch:
        for part in sys.argv[1:] or parts:
            parts[part](Path(scratch))
