"""The `artifacts.*` operations. Those about the process are done here, and the rest in the child."""

import shutil
import tempfile
from collections.abc import Callable
from concurrent.futures import Future, wait
from functools import partial
from pathlib import Path

from chatgate.contract.data import SCHEMAS
from chatgate.contract.jsonio import Json, loads
from chatgate.reference.artifacts.adapter.process import ChildProcess, ServiceError

_DEADLINE_S = 60


class ArtifactAdapter:
    def __init__(self) -> None:
        # Functions, as `module:name`, that each child calls before it starts the service.
        self.preparations: list[str] = []
        self._folder: Path | None = None
        self._child: ChildProcess | None = None
        self._clock_offset_ms = 0
        self._jobs: list[Future[Json]] = []
        definitions = loads((SCHEMAS / "adapter-artifacts.schema.json").read_bytes())["$defs"]
        names = [name.removesuffix(".request") for name in definitions if name.endswith(".request")]
        self.handlers: dict[str, Callable[[Json], Json]] = {
            name: partial(self._call, name) for name in names
        } | {
            "artifacts.reset": self._reset,
            "artifacts.start": self._start,
            "artifacts.kill": self._kill,
            "artifacts.advanceClock": self._advance_clock,
            "artifacts.spawn": self._spawn,
            "artifacts.join": self._join,
        }

    def close(self) -> None:
        self._kill({})
        if self._folder:
            shutil.rmtree(self._folder, ignore_errors=True)
            self._folder = None

    def _reset(self, request: Json) -> Json:
        if self._child and (self._child.ended or self._child.busy()):
            self._kill({})
        self._ensure_child()
        self._call("erase", {})
        self._clock_offset_ms, self._jobs = 0, []
        return self._start(request)

    def _start(self, request: Json) -> Json:
        self._ensure_child()
        return self._call("start", {"settings": request["settings"], "clockOffsetMs": self._clock_offset_ms})

    def _kill(self, _: Json) -> Json:
        if self._child:
            self._child.kill()
            self._child = None
        return {}

    def _advance_clock(self, request: Json) -> Json:
        self._clock_offset_ms += request["ms"]
        return self._call("setClock", {"offsetMs": self._clock_offset_ms})

    def _spawn(self, request: Json) -> Json:
        self._jobs.append(self._send(request["operation"], request["params"]))
        return {"job": str(len(self._jobs) - 1)}

    def _join(self, request: Json) -> Json:
        job = self._jobs[int(request["job"])]
        finished = wait([job], request["timeoutMs"] / 1000).done
        return {"finished": True, "reply": job.result()} if finished else {"finished": False}

    def _ensure_child(self) -> None:
        self._folder = self._folder or Path(tempfile.mkdtemp(prefix="chatgate-artifacts-"))
        self._child = self._child or ChildProcess(self._folder, self.preparations)

    def _send(self, operation: str, params: Json) -> Future[Json]:
        if self._child is None:
            raise ServiceError("the service is not running: call artifacts.reset or artifacts.start first")
        return self._child.send(operation.removeprefix("artifacts."), params)

    def _call(self, operation: str, params: Json) -> Json:
        return self._send(operation, params).result(_DEADLINE_S)
