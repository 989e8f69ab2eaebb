"""Each speed goal, beside its peer: python benchmarks/goals.py [project] [export] [canary] [gate] [start]"""

import base64
import hashlib
import html
import json
import shlex
import sys
import tempfile
import timeit
from contextlib import closing
from pathlib import Path
from random import Random

import chats
from measure import CHATGATE, chromium, measure, print_head, print_row, seconds_to_show

from chatgate.probes.canary import Scanner
from chatgate.probes.markup import Markup
from chatgate.targets.qwen_code.product import QwenCode
from chatgate.targets.qwen_code.release import find_release
from chatgate.targets.qwen_sdk import adapter_command

HERE = Path(__file__).parent


def row(work: str, ours: object, peer: object, result: str, goal: str, met: bool) -> None:
    print_row(work, ours, peer, result, goal, "met" if met else "**missed**")


def faster_row(work: str, ours: object, peer: object, ratio: float, goal: int) -> None:
    row(work, ours, peer, f"{ratio:.1f}x faster", f"{goal}x", ratio >= goal)


def agree(ours: list[dict[str, object]], theirs: list[dict[str, object]]) -> None:
    one, other = (
        [tuple(map(block.get, ("kind", "text", "status"))) for block in side] for side in (ours, theirs)
    )
    if not one or one != other:
        sys.exit("our blocks and the peer's do not agree")


def project(folder: Path) -> None:
    node, _, sdk = adapter_command()
    events = chats.write(folder / "events.jsonl", chats.events(chats.usual(100_000)))
    records = chats.write(folder / "records.jsonl", chats.records(8_000))
    one_by_one = [sys.executable, HERE / "stream.py", "append"]
    for work, command, mode, file, goal in (
        ("`project`, 100,000 daemon events", [CHATGATE, "project"], "batch", events, 2),
        ("The same one at a time, through the library", one_by_one, "stream", events, 50),
        ("`project`, 8,000 records", [CHATGATE, "project"], "records", records, 50),
    ):
        ours = measure([*command, file], folder / "ours", 9)
        theirs = measure([node, HERE / "peer.mjs", sdk, mode, file], folder / "peer", 9 if goal == 2 else 1)
        agree(*(json.loads((folder / name).read_bytes())["blocks"] for name in ("ours", "peer")))
        size = f"{file.stat().st_size / 1e6:.0f} MB"
        faster_row(f"{work} ({size})", ours, f"SDK: {theirs}", theirs.seconds / ours.seconds, goal)


def export(folder: Path) -> None:
    records = list(chats.stored_conversation(1_000))
    ours, theirs = folder / "ours.html", folder / "peer.html"
    source = chats.write(folder / "chat.jsonl", records)
    build = measure([CHATGATE, "export", source, "-o", ours], folder / "out")
    with closing(QwenCode(find_release(""), timeout=120)) as qwen:
        theirs.write_text(qwen.export({"source": "records", "messages": records})["html"], encoding="utf-8")
        with qwen.stored(records) as route:
            their_build = min(timeit.repeat(lambda: qwen.daemon.send("GET", route), number=1, repeat=5))
        assets = {asset["url"]: asset["path"] for asset in qwen.assets()}
    agree(*(Markup(page.read_bytes()).document["blocks"] for page in (ours, theirs)))
    with chromium() as browser:
        opening = seconds_to_show(browser, ours, chats.LAST_WORDS)
        their_opening = seconds_to_show(browser, theirs, chats.LAST_WORDS, assets)
    peer = f"Qwen Code: {their_opening:.2f} s"
    faster_row("Open a 1,000-block export", f"{opening:.2f} s", peer, their_opening / opening, 3)
    whole, their_whole = build._replace(seconds=build.seconds + opening), their_build + their_opening
    peer = f"Qwen Code, warm daemon: {their_whole:.2f} s"
    faster_row("Build that export and open it", whole, peer, their_whole / whole.seconds, 2)


def canary(folder: Path) -> None:
    """An export that is half picture and half escaped code. No command does only this."""
    code = Path(json.__file__).with_name("decoder.py").read_text(encoding="utf-8")
    page = b"data:image/png;base64," + base64.b64encode(b"\x89PNG\r\n\x1a\n" + Random(0).randbytes(12 << 20))
    for escaped in (html.escape(code), json.dumps(code)):
        page += (escaped.encode() * ((8 << 20) // len(escaped) + 1))[: 8 << 20]
    canaries = {f"field {n}": f"canary{hashlib.sha256(bytes([n])).hexdigest()[:14]}" for n in range(200)}
    page += base64.b64encode(canaries["field 7"].encode("utf-16-le"))
    if {hit.source for hit in Scanner(canaries).scan(page)} != {"field 7"}:
        sys.exit("the scan did not find the one canary that is there")
    scan = min(timeit.repeat(lambda: Scanner(canaries).scan(page), number=1, repeat=5))
    digest = min(timeit.repeat(lambda: hashlib.sha256(page), number=1, repeat=5))
    ours, peer = f"{scan:.2f} s", f"SHA-256: {digest:.2f} s"
    row(
        "Canary scan of 32 MiB, 200 canaries", ours, peer, f"{scan / digest:.1f}x", "10x", scan <= 10 * digest
    )


def gate(folder: Path) -> None:
    adapter = ["--adapter", shlex.join([CHATGATE, "adapter", "reference"])]
    for work, options, goal in (
        ("both contracts", [], 90),
        ("semantics and identity", ["--gate", "semantics", "--gate", "identity"], 20),
    ):
        command = [CHATGATE, "run", "-n", 2, "--out", folder, *options]
        direct = measure(command, folder / "out", 1).seconds
        row(f"`run`, {work}", f"{direct:.0f} s", "", "", f"{goal} s", direct <= goal)
        adapted = measure([*command, *adapter], folder / "out", 1).seconds
        ratio, peer = adapted / direct, f"In process: {direct:.0f} s"
        row("The same through `--adapter`", f"{adapted:.0f} s", peer, f"{ratio:.2f}x", "1.5x", ratio <= 1.5)


def start(folder: Path) -> None:
    small = chats.write(folder / "small", chats.events(chats.usual(40)))
    bare = measure([sys.executable, "-c", ""], folder / "out", 20)
    for work, arguments in (("`--help`", ["--help"]), ("`project`, 40 events", ["project", small])):
        ours = measure([CHATGATE, *arguments], folder / "out", 20)
        more = ours.seconds - bare.seconds
        row(work, ours, f"Bare Python: {bare}", f"{more:.2f} s more", "0.1 s", more <= 0.1)


if __name__ == "__main__":
    parts = {part.__name__: part for part in (project, export, canary, gate, start)}
    print_head("Work", "chatgate", "Peer", "Result", "Goal", "")
    with tempfile.TemporaryDirectory() as scratch:
        for name in sys.argv[1:] or parts:
            parts[name](Path(scratch))
