"""Time the export: building, the whole command, and opening the page. Run: python benchmarks/export.py"""

import base64
import io
import json
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path
from random import Random
from statistics import median

from PIL import Image
from playwright.sync_api import Browser, sync_playwright

from chatgate.contract.chromium import HOW_TO_GET_A_BROWSER, find_chromium, launch
from chatgate.contract.jsonio import Json
from chatgate.reference.export.operations import OPERATIONS

PROSE = "The worker takes a job, **charges** the card and only then calls `ack`, so a crash repeats it. "
CODE = "def handle(job):\n    if ledger.claim(job.id):  # once\n        charge(job.order, retries=3)\n" * 4


def turn(number: int, paragraphs: int) -> list[Json]:
    rich = f"```python\n{CODE}```" if number % 10 else f"```mermaid\ngraph LR; A{number}-->B-->C; B-->D\n```"
    answer = f"{PROSE * 4}\n\n" * paragraphs + f"- one\n- two, $p^{{{number}}}$\n\n{rich}"
    call = {"toolCallId": f"c{number}", "title": "Run", "status": "completed", "rawInput": {"command": "ls"}}
    output = [{"type": "content", "content": {"type": "text", "text": "/home/alice/app/file.py\n" * 8}}]
    return [
        {"sessionUpdate": "user_message_chunk", "content": {"type": "text", "text": f"Question {number}"}},
        {"sessionUpdate": "agent_thought_chunk", "content": {"type": "text", "text": PROSE}},
        {"sessionUpdate": "tool_call", **call, "content": output},
        {"sessionUpdate": "agent_message_chunk", "content": {"type": "text", "text": answer}},
    ]


def chat(blocks: int, paragraphs: int = 1) -> list[Json]:
    return [message for number in range(blocks // 4) for message in turn(number, paragraphs)]


def largest() -> list[Json]:
    saved = io.BytesIO()
    Image.frombytes("RGB", (1650, 1650), Random(0).randbytes(1650 * 1650 * 3)).save(saved, "PNG")
    image = {"type": "image", "mimeType": "image/png", "data": base64.b64encode(saved.getvalue()).decode()}
    messages = chat(1000, paragraphs=84)
    messages[1:1] = [{"sessionUpdate": "user_message_chunk", "content": image}] * 2
    return messages


def seconds(work: Callable[[], object]) -> float:
    times = []
    for _ in range(3):
        start = time.perf_counter()
        work()
        times.append(time.perf_counter() - start)
    return median(times)


def open_page(browser: Browser, path: Path) -> float:
    """From the start of navigation until the first frame after `load`."""
    page = browser.new_page()
    page.goto(path.as_uri())
    page.evaluate("new Promise(done => requestAnimationFrame(() => setTimeout(done)))")
    milliseconds = page.evaluate("performance.now()")
    page.close()
    return float(milliseconds) / 1000


def main() -> None:
    chats = {
        "12 blocks": chat(12),
        "1,000 blocks": chat(1000),
        "largest": largest(),
        "10,000 blocks": chat(10_000),
    }
    print(f"{'median of 3':16}{'first document':>16}{'command':>10}{'open':>10}{'page':>10}")
    with tempfile.TemporaryDirectory() as folder, sync_playwright() as playwright:
        browser = launch(playwright, find_chromium() or sys.exit(HOW_TO_GET_A_BROWSER))
        source, out = Path(folder, "chat.jsonl"), Path(folder, "chat.html")
        command = [sys.executable, "-m", "chatgate", "export", str(source), "-o", str(out)]
        for name, messages in chats.items():
            source.write_text("".join(json.dumps(message) + "\n" for message in messages))
            build = seconds(partial(OPERATIONS["export"], {"source": "acp", "messages": messages}))
            whole = seconds(partial(subprocess.run, command, check=True, capture_output=True))
            opening = median(open_page(browser, out) for _ in range(3))
            print(f"{name:16}{build:14.2f} s{whole:8.2f} s{opening:8.2f} s{out.stat().st_size / 1e6:7.1f} MB")


if __name__ == "__main__":
    main()
