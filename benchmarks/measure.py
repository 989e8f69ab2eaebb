"""Wall time and peak memory of a whole process, and the time until a page shows its end."""

import mimetypes
import shlex
import subprocess
import sys
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple

from playwright.sync_api import Browser, Route, sync_playwright

from chatgate.contract.chromium import HOW_TO_GET_A_BROWSER, find_chromium, launch

CHATGATE = str(Path(sys.executable).with_name("chatgate"))

# A child's peak memory starts from its parent's, so a small parent stands between.
_LAUNCHER = """
import os, sys, time
output = (os.POSIX_SPAWN_OPEN, 1, sys.argv[1], os.O_WRONLY | os.O_CREAT | os.O_TRUNC, 0o600)
start = time.perf_counter()
_, status, usage = os.wait4(os.posix_spawnp(sys.argv[2], sys.argv[2:], os.environ, file_actions=[output]), 0)
print(os.waitstatus_to_exitcode(status), time.perf_counter() - start, usage.ru_maxrss)
"""
_SHOWN_AT = """async (words) => {
  const path = `//body//*[not(self::script)][text()[contains(., "${words}")]]`;
  const frame = () => new Promise((done) => requestAnimationFrame(() => setTimeout(done)));
  while (!document.evaluate(path, document).iterateNext()?.getClientRects().length) await frame();
  await frame();
  return performance.now() / 1000;
}"""


class Cost(NamedTuple):
    seconds: float
    mebibytes: float

    def __str__(self) -> str:
        return f"{self.seconds:.2f} s, {self.mebibytes:.0f} MiB"


def measure(command: Sequence[object], output: Path, runs: int = 5, *, may_fail: bool = False) -> Cost:
    """The best of some runs, since noise only ever adds. `may_fail` allows the verdict FAIL."""
    words, costs = list(map(str, command)), []
    for _ in range(runs):
        done = subprocess.run([sys.executable, "-ISc", _LAUNCHER, output, *words], capture_output=True)
        status, seconds, kibibytes = map(float, done.stdout.split())
        if status not in (0, int(may_fail)):
            sys.exit(f"{shlex.join(words)} failed:\n{done.stderr.decode()}")
        costs.append(Cost(seconds, kibibytes / 1024))
    return min(costs)


@contextmanager
def chromium() -> Iterator[Browser]:
    with sync_playwright() as playwright:
        yield launch(playwright, find_chromium() or sys.exit(HOW_TO_GET_A_BROWSER))


def seconds_to_show(browser: Browser, path: Path, words: str, assets: Mapping[str, str] = {}) -> float:
    """From the start of navigation to the frame that has `words`. `assets` maps URLs to local files."""

    def answer(route: Route) -> None:
        file = assets[route.request.url]
        headers = {"Access-Control-Allow-Origin": "*"}
        route.fulfill(path=file, content_type=mimetypes.guess_type(file)[0], headers=headers)

    times = []
    for _ in range(5):
        with browser.new_page() as page:
            for url in assets:
                page.route(url, answer)
            page.goto(path.as_uri())
            times.append(float(page.evaluate(_SHOWN_AT, words)))
    return min(times)


def print_row(*cells: object) -> None:
    print("|", " | ".join(map(str, cells)), "|", flush=True)


def print_head(*names: str) -> None:
    print()
    print_row(*names)
    print_row(*["---"] * len(names))
