"""The parent's handle on the child."""

import itertools
import subprocess
import sys
import threading
from collections.abc import Sequence
from concurrent.futures import Future
from contextlib import suppress
from pathlib import Path

from chatgate.contract.jsonio import Json, dumps, loads


class ServiceError(Exception):
    """The service refused an operation, or ended before it answered."""


class ChildProcess:
    def __init__(self, folder: Path, preparations: Sequence[str]) -> None:
        command = [sys.executable, "-P", "-m", f"{__package__}.child", str(folder), *preparations]
        self._process = subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE)
        self._waiting: dict[int, Future[Json]] = {}
        self._numbers = itertools.count()
        self._lock = threading.Lock()
        self.ended = False
        self._reader = threading.Thread(target=self._read_replies, daemon=True)
        self._reader.start()

    def send(self, operation: str, params: Json) -> Future[Json]:
        assert self._process.stdin
        number, reply = next(self._numbers), Future[Json]()
        with self._lock:
            if self.ended:
                raise ServiceError("the service's process has ended")
            self._waiting[number] = reply
        self._process.stdin.write(dumps({"id": number, "operation": operation, "params": params}) + b"\n")
        self._process.stdin.flush()
        return reply

    def busy(self) -> bool:
        return bool(self._waiting)

    def kill(self) -> None:
        assert self._process.stdin
        self._process.kill()
        self._process.wait()
        self._reader.join()
        with suppress(BrokenPipeError):
            self._process.stdin.close()

    def _read_replies(self) -> None:
        assert self._process.stdout
        with self._process.stdout as lines, suppress(ValueError):  # A kill may cut the last line short.
            for reply in map(loads, lines):
                waiting = self._waiting.pop(reply["id"])
                if "error" in reply:
                    waiting.set_exception(ServiceError(reply["error"]))
                else:
                    waiting.set_result(reply["result"])
        with self._lock:
            self.ended = True
        for waiting in self._waiting.values():
            waiting.set_exception(ServiceError("the service's process ended"))
