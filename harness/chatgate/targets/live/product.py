"""The producer's operations, for any product that speaks ACP and perhaps has a daemon."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import cached_property
from pathlib import Path

import msgspec

from chatgate.contract.errors import BlockedError, TargetError
from chatgate.contract.jsonio import Json
from chatgate.scenario.model import Scenario, Step, Turn
from chatgate.targets.live.acp import AcpClient
from chatgate.targets.live.daemon import Daemon, Subscription
from chatgate.targets.live.lines import as_lines
from chatgate.targets.live.model import Performance
from chatgate.targets.live.sandbox import Sandbox
from chatgate.targets.live.script import TurnScript, script_of
from chatgate.wire.recording import read_objects

# Each hang costs a whole deadline, so a product that keeps hanging is not started again.
_MAX_STALLS = 2
_PAGE_SIZE = 100


class Product:
    """Starts each process when it is first needed, and keeps it for the next scenario."""

    def __init__(self, agent: list[str], timeout: float, daemon: list[str] | None = None) -> None:
        self._agent_command, self._daemon_command, self._timeout = agent, daemon, timeout
        self._agents: dict[str, AcpClient] = {}
        self._daemon: Daemon | None = None
        self._chat = ""
        self._stalls: list[str] = []

    def prepare(self, sandbox: Sandbox) -> None:
        """Set the home up before the product's first start."""

    def records_file(self, session: str) -> Path | None:
        """Where the product stores a session as ChatRecords, if it does."""
        return None

    @cached_property
    def sandbox(self) -> Sandbox:
        sandbox = Sandbox()
        self.prepare(sandbox)
        return sandbox

    @property
    def daemon(self) -> Daemon:
        if self._daemon_command is None:
            raise BlockedError("the product has no daemon")
        self._daemon = self._daemon or Daemon(self.sandbox, self._daemon_command, self._timeout)
        return self._daemon

    def agent(self, role: str = "live") -> AcpClient:
        if role not in self._agents:
            self._agents[role] = AcpClient(self.sandbox, self._agent_command, self._timeout)
        return self._agents[role]

    @contextmanager
    def running(self) -> Iterator[None]:
        """After a failure the processes are ended, so that the next check meets a fresh product."""
        if len(self._stalls) >= _MAX_STALLS:
            raise TargetError(f"given up after repeated failures; the last was a {self._stalls[-1]}")
        try:
            yield
        except TargetError as error:
            self._stalls += [str(error)] if str(error).startswith("hang") else []
            self._stop()
            raise

    def play(self, params: Json) -> Json:
        scripts = script_of(msgspec.convert(params["scenario"], Scenario))
        self.sandbox.furnish(scripts)
        with self.running():
            over = self._over_acp if params["transport"] == "acp" else self._over_daemon
            reply = over(scripts, params)
        if (stored := self.records_file(reply["sessionId"])) is not None:
            reply["records"] = list(read_objects(stored)) if stored.exists() else []
        wires = {name: as_lines(reply[name]) for name in ("history", "records") if name in reply}
        reply |= wires | {"turns": list(map(as_lines, reply["turns"]))}
        places = {"home": str(self.sandbox.home), "workspace": str(self.sandbox.workspace)}
        return reply | places | {"files": self.sandbox.written_files(scripts)}

    def knock(self, params: Json) -> Json:
        with self.running():
            daemon = self.daemon
            tokens = {
                "right": daemon.authorization,
                "wrong": {"Authorization": f"Bearer {daemon.token[:-1]}x"},
            }
            headers = tokens.get(params["token"], {}) | params.get("headers", {})
            folder = {"inside": self.sandbox.workspace, "outside": self.sandbox.root / "tmp"}[
                params.get("cwd", "inside")
            ]
            if params["route"] == "session":
                body = {"cwd": str(folder), "sessionScope": "thread"}
                status = daemon.send("POST", "/session", body, headers=headers).status_code
            else:
                status = daemon.status_of(f"/session/{self._open_chat()}/{params['route']}", headers)
            return {"status": status, "addresses": daemon.addresses()}

    def close(self) -> None:
        self._stop()
        if sandbox := vars(self).pop("sandbox", None):
            sandbox.close()

    def _over_acp(self, scripts: list[TurnScript], params: Json) -> Json:
        live = self.agent()
        session = live.new_session()
        # History comes from a second process, which has nothing of the session in memory. Two that start
        # together would race to set up the home.
        later = self.agent("history")
        turns = [self._turn(script, lambda it: live.prompt(session, it)) for script in scripts]
        live.leave(session)
        return {"sessionId": session, "turns": turns, **later.load(session)}

    def _over_daemon(self, scripts: list[TurnScript], params: Json) -> Json:
        session, turns = self.daemon.new_session(), []
        events = Subscription(self.daemon, session, params.get("dropEvery"))
        try:
            for number, script in enumerate(scripts):
                if number == params.get("restartBeforeTurn"):
                    events.drop()
                    self._stop_daemon(gently=True)
                    self.daemon.call("POST", f"/session/{session}/load", {})
                    events.connect(self.daemon)
                turns.append(self._turn(script, events.prompt))
        finally:
            events.drop()
        self.daemon.call("DELETE", f"/session/{session}")
        history = self.daemon.history(session, params.get("pageSize", _PAGE_SIZE))
        return {"sessionId": session, "turns": turns, **history}

    def _open_chat(self) -> str:
        """A session of the daemon that has something to be read."""
        if not self._chat:
            self._chat = self.daemon.new_session()
            events = Subscription(self.daemon, self._chat, None)
            [script] = script_of(Scenario(turns=[Turn("Hello", steps=[Step(say="Welcome.")])]))
            self._turn(script, events.prompt)
            events.drop()
        return self._chat

    def _turn(self, script: TurnScript, prompt: Callable[[Performance], list[Json]]) -> list[Json]:
        performance = self.sandbox.model.begin(script)
        try:
            messages = prompt(performance)
        finally:
            self.sandbox.model.end()
        if performance.blocked:
            raise performance.blocked
        if not performance.given:
            raise BlockedError(
                "the product did not stream a request with tools from the scripted model at OPENAI_BASE_URL"
            )
        return messages

    def _stop_daemon(self, *, gently: bool = False) -> None:
        if self._daemon:
            self._daemon.stop(gently=gently)
        self._daemon, self._chat = None, ""

    def _stop(self) -> None:
        self._stop_daemon()
        while self._agents:
            self._agents.popitem()[1].stop()
