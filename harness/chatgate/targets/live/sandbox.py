"""A throwaway home and workspace, a clean environment, and the processes that run in them."""

import os
import shutil
import subprocess
import sys
import tempfile
from contextlib import suppress
from itertools import count
from pathlib import Path
from typing import IO, cast

import psutil

from chatgate.contract import jsonio
from chatgate.contract.errors import TargetError
from chatgate.targets.live import keeper
from chatgate.targets.live.model import NAME, ScriptedModel
from chatgate.targets.live.script import TurnScript

_LAST_WORDS = 400


class Sandbox:
    def __init__(self) -> None:
        self.root = Path(tempfile.mkdtemp(prefix="chatgate-")).resolve()
        command = [sys.executable, "-P", keeper.__file__, str(self.root)]
        self._keeper = subprocess.Popen(command, stdin=subprocess.PIPE, bufsize=0, start_new_session=True)
        self.home = self.root / "home" / "tester"
        self.workspace = self.home / "project"
        self.workspace.mkdir(parents=True)
        (self.root / "tmp").mkdir()
        self.model = ScriptedModel(self.workspace)
        self._numbers = count(1)
        proxies = dict.fromkeys(("http_proxy", "https_proxy"), self.model.origin) | {"no_proxy": "127.0.0.1"}
        self.environment = {
            "PATH": os.environ.get("PATH", os.defpath),
            "HOME": str(self.home),
            "TMPDIR": str(self.root / "tmp"),
            "LANG": "C.UTF-8",
            "DO_NOT_TRACK": "1",
            "OPENAI_BASE_URL": f"{self.model.origin}/v1",
            "OPENAI_API_KEY": "unused",
            "OPENAI_MODEL": NAME,
            **proxies,
            **{name.upper(): value for name, value in proxies.items()},
        }

    def start(self, command: list[str], **environment: str) -> "Child":
        log = self.root / f"stderr-{next(self._numbers)}.log"
        child = Child(command, self.workspace, self.environment | environment, log)
        cast(IO[bytes], self._keeper.stdin).write(b"%d\n" % child.process.pid)
        return child

    def furnish(self, scripts: list[TurnScript]) -> None:
        """Leave in the workspace only the files that the scenario reads."""
        for entry in self.workspace.iterdir():
            shutil.rmtree(entry) if entry.is_dir() and not entry.is_symlink() else entry.unlink()
        written = set()
        for call in (call for script in scripts for call in script.calls):
            path = self.workspace / call.args.get("file_path", "")
            if call.tool == "write_file":
                written.add(path)
            elif call.tool == "read_file" and call.status == "completed" and path not in written:
                path.parent.mkdir(parents=True, exist_ok=True)
                path.write_bytes(jsonio.mend(call.result or "").encode())

    def written_files(self, scripts: list[TurnScript]) -> dict[str, str]:
        names = [call.args["file_path"] for one in scripts for call in one.calls if call.tool == "write_file"]
        paths = {name: self.workspace / name for name in names}
        return {
            name: path.read_bytes().decode(errors="replace") for name, path in paths.items() if path.is_file()
        }

    def close(self) -> None:
        self._keeper.communicate()
        self.model.close()


class Child:
    """A process of the product, in a group of its own."""

    def __init__(self, command: list[str], folder: Path, environment: dict[str, str], log: Path) -> None:
        pipe, self._log = subprocess.PIPE, log
        try:
            with log.open("wb") as stderr:
                self._popen = subprocess.Popen(
                    command,
                    cwd=folder,
                    env=environment,
                    stdin=pipe,
                    stdout=pipe,
                    stderr=stderr,
                    start_new_session=True,
                )
        except OSError as error:
            raise TargetError(f"crash: the product did not start: {error.strerror}") from error
        self.stdin, self.stdout = cast(IO[bytes], self._popen.stdin), cast(IO[bytes], self._popen.stdout)
        self.process = psutil.Process(self._popen.pid)

    def crash(self, doing: str) -> TargetError:
        words = ""
        with suppress(FileNotFoundError):
            words = self._log.read_bytes()[-_LAST_WORDS:].decode(errors="replace").strip()
        return TargetError(
            f"crash: the product ended {doing}" + (f"; its stderr ends: {words}" if words else "")
        )

    def stop(self, grace: float = 0) -> None:
        """With a grace, the product is first asked to leave."""
        if grace:
            self._popen.terminate()
            with suppress(subprocess.TimeoutExpired):
                self._popen.wait(grace)
        keeper.end_tree(self.process)
        self._popen.wait()
        with suppress(OSError):
            self.stdin.close()
