"""Each command on awkward input and on ten times as much: python benchmarks/shapes.py [PART]...

Time may grow twelvefold. Memory is the peak above that of a tiny input, over the size of the file.
"""

import shutil
import sys
import tempfile
from collections.abc import Callable, Iterable, Sequence
from pathlib import Path

import chats
from measure import CHATGATE, measure, print_head, print_row

from chatgate.contract.data import CASES
from chatgate.contract.jsonio import Json

HERE = Path(__file__).parent
TINY = 40


def grow(work: str, command: Sequence[object], make: Callable[[int], Path], count: int) -> None:
    costs = []
    for size in (min(TINY, count // 10), count, count * 10):
        path = make(size)
        costs.append(measure([*command, path], path.with_name("out"), 1, may_fail=work.startswith("`audit")))
    tiny, usual, large = costs
    mebibytes = sum(file.stat().st_size for file in (path, *path.glob("*/*"))) / 2**20
    growth, more = large.seconds / usual.seconds, large.mebibytes - tiny.mebibytes
    memory = marked(more / mebibytes, 4) if mebibytes >= 1 else f"{more:.0f} MiB"
    times = (f"{cost.seconds:.2f} s" for cost in costs)
    print_row(work, f"{mebibytes:.1f} MiB", *times, marked(growth, 12), memory)


def marked(ratio: float, goal: int) -> str:
    return f"{ratio:.1f}x" if ratio <= goal else f"**{ratio:.1f}x**"


def recording(folder: Path, messages: Callable[[int], Iterable[Json]]) -> Callable[[int], Path]:
    return lambda count: chats.write(folder / "input.jsonl", messages(count))


def stream(folder: Path, shape: Callable[[int], Iterable[Json]]) -> Callable[[int], Path]:
    return recording(folder, lambda count: chats.events(shape(count)))


def project(folder: Path) -> None:
    for name, shape in chats.SHAPES.items():
        grow(f"`project`: {name}", [CHATGATE, "project"], stream(folder, shape), 10_000)
    grow("`project`: records", [CHATGATE, "project"], recording(folder, chats.records), 8_000)
    prepend = [sys.executable, HERE / "stream.py", "prepend"]
    grow("Library: a prepend for each event", prepend, stream(folder, chats.usual), 10_000)


def export(folder: Path) -> None:
    command = [CHATGATE, "export", "-o", folder / "chat.html"]
    for name, shape in chats.SHAPES.items():
        grow(f"`export`: {name}", command, stream(folder, shape), 2_000)
    for name, (reply, count) in chats.REPLIES.items():
        grow(f"`export`: {name}", command, stream(folder, lambda n, r=reply: chats.replies(r, n)), count)


def audit(folder: Path) -> None:
    command = [CHATGATE, "audit", "--out", folder / "report"]
    for name in ("usual", "parallel tools", "deep nesting"):
        grow(f"`audit` of a stream: {name}", command, stream(folder, chats.SHAPES[name]), 10_000)

    def page(blocks: int) -> Path:
        source = chats.write(folder / "input.jsonl", chats.stored_conversation(blocks))
        measure([CHATGATE, "export", source, "-o", folder / "chat.html"], folder / "out", 1)
        return folder / "chat.html"

    grow("`audit` of a page", command, page, 100)


def cases(folder: Path) -> None:
    def copies(count: int) -> Path:
        for number in range(count):
            shutil.copytree(
                CASES / "tools-id-reused", folder / "cases" / f"copy-{number}", dirs_exist_ok=True
            )
        return folder / "cases"

    command = [CHATGATE, "run", "--gate", "semantics", "--out", folder / "report", "--cases"]
    grow("`run --gate semantics`: 1,000 more cases", command, copies, 100)


if __name__ == "__main__":
    parts = {part.__name__: part for part in (project, export, audit, cases)}
    print_head("Work", "Large input", "Tiny", "A tenth", "Large", "Growth", "Memory")
    with tempfile.TemporaryDirectory() as scratch:
        for name in sys.argv[1:] or parts:
            parts[name](Path(scratch))
