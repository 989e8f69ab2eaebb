"""An adapter in a subprocess: one JSON object a line each way, and a deadline for every reply."""

import os
import shutil
import signal
import subprocess
import threading
import time
from contextlib import suppress
from typing import IO, Any, cast

from chatgate.contract import jsonio
from chatgate.contract.errors import BlockedError, InputError, TargetError
from chatgate.contract.jsonio import Json
from chatgate.targets.target import PROTOCOL_VERSION

MAX_REPLY_BYTES = 256 << 20
# Each hang costs a whole deadline, so an adapter that keeps hanging is not started again.
_MAX_STALLS = 2
_STDERR_TAIL = 400


class ProcessChannel:
    """Starts the adapter on first use, and again after a failure, so that later checks still get judged."""

    def __init__(self, command: list[str], timeout: float) -> None:
        if not command or not shutil.which(command[0]):
            raise InputError(f"cannot find the adapter's program {' '.join(command[:1])!r}")
        self._command, self._timeout = command, timeout
        self._process: _Process | None = None
        self._stalls: list[str] = []

    def request(self, operation: str, params: Json) -> Any:
        if len(self._stalls) >= _MAX_STALLS:
            raise TargetError(f"given up after repeated failures; the last was a {self._stalls[-1]}")
        try:
            if self._process is None:
                self._process = _Process(self._command, self._timeout)
                if operation != "hello":
                    self._process.exchange("hello", {"protocol": PROTOCOL_VERSION})
            reply = self._process.exchange(operation, params)
        except TargetError as error:
            if str(error).startswith(("hang", "flood")):
                self._stalls.append(str(error))
            self._stop(grace=0)
            raise
        if "unsupported" in reply:
            raise BlockedError(f"the target cannot do this {operation!r}: {reply['unsupported']}")
        if "error" in reply:
            raise TargetError(f"error in {operation!r}: {reply['error']}")
        return reply["result"]

    def close(self) -> None:
        self._stop(grace=3)

    def _stop(self, grace: float) -> None:
        if self._process:
            self._process.stop(grace)
            self._process = None


class _Process:
    def __init__(self, command: list[str], timeout: float) -> None:
        pipe = subprocess.PIPE
        try:
            self._popen = subprocess.Popen(
                command, stdin=pipe, stdout=pipe, stderr=pipe, start_new_session=True
            )
        except OSError as error:
            raise TargetError(f"crash: the adapter did not start: {error.strerror}") from error
        self._stdin, self._stdout = cast(IO[bytes], self._popen.stdin), cast(IO[bytes], self._popen.stdout)
        self._timeout, self._requests, self._stderr = timeout, 0, b""
        self._deadline: float | None = None
        self._timed_out, self._stopped = False, threading.Event()
        self._drainer = threading.Thread(target=self._drain_stderr, daemon=True)
        self._drainer.start()
        threading.Thread(target=self._watch, daemon=True).start()

    def exchange(self, operation: str, params: Json) -> Json:
        self._requests += 1
        request = jsonio.dumps({"id": self._requests, "op": operation, "params": params}) + b"\n"
        self._deadline = time.monotonic() + self._timeout
        with suppress(BrokenPipeError):
            self._stdin.write(request)
            self._stdin.flush()
        line = self._stdout.readline(MAX_REPLY_BYTES + 1)
        self._deadline = None
        if self._timed_out:
            raise TargetError(f"hang: no reply to {operation!r} within {self._timeout:g} s")
        if len(line) > MAX_REPLY_BYTES:
            raise TargetError(f"flood: the reply to {operation!r} is over {MAX_REPLY_BYTES >> 20} MiB")
        if not line:
            raise TargetError(
                f"crash: {self._ending()} before it replied to {operation!r}{self._last_words()}"
            )
        return self._parse(operation, line)

    def stop(self, grace: float) -> None:
        """End the adapter and all that it started. The end of its input tells it to leave by itself."""
        if not grace:
            self._kill()
        with suppress(OSError):
            self._stdin.close()
        with suppress(subprocess.TimeoutExpired):
            self._popen.wait(grace)
        self._stopped.set()
        self._kill()
        self._popen.wait()
        self._stdout.close()

    def _parse(self, operation: str, line: bytes) -> Json:
        try:
            reply = jsonio.loads_mended(line)
        except (ValueError, RecursionError):
            raise TargetError(f"malformed reply to {operation!r}: not JSON (logs belong on stderr)") from None
        if not isinstance(reply, dict) or reply.get("id") != self._requests:
            raise TargetError(f"malformed reply to {operation!r}: it does not carry the request's id")
        if len(reply.keys() & {"result", "error", "unsupported"}) != 1:
            raise TargetError(
                f"malformed reply to {operation!r}: it needs one of result, error or unsupported"
            )
        return reply

    def _ending(self) -> str:
        try:
            return f"the adapter exited with status {self._popen.wait(2)}"
        except subprocess.TimeoutExpired:
            return "the adapter closed its output"

    def _last_words(self) -> str:
        self._drainer.join(1)
        words = self._stderr.decode(errors="replace").strip()
        return f"; its stderr ends: {words}" if words else ""

    def _drain_stderr(self) -> None:
        with cast(IO[bytes], self._popen.stderr) as stderr:
            while chunk := os.read(stderr.fileno(), 1 << 16):
                self._stderr = (self._stderr + chunk)[-_STDERR_TAIL:]

    def _watch(self) -> None:
        """Killing the adapter is what frees a blocked write or read."""
        while not self._stopped.wait(0.1):
            if (deadline := self._deadline) and time.monotonic() > deadline:
                self._timed_out = True
                self._kill()

    def _kill(self) -> None:
        with suppress(ProcessLookupError, PermissionError):
            os.killpg(self._popen.pid, signal.SIGKILL)
