"""An ACP client that keeps every message as it was sent."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import partial
from itertools import count

from chatgate.contract import jsonio
from chatgate.contract.errors import TargetError
from chatgate.contract.jsonio import Json
from chatgate.targets.live.inbox import MAX_LINE_BYTES, QUIET_SECONDS, Canceller, Inbox, ticks
from chatgate.targets.live.model import Performance
from chatgate.targets.live.sandbox import Sandbox

_ASKING_MODE = "default"
# Apart from the agent's own request ids, so that a log shows whose request a response answers.
_FIRST_ID = 1_000_000


class AcpClient:
    def __init__(self, sandbox: Sandbox, command: list[str], timeout: float) -> None:
        self._place = {"cwd": str(sandbox.workspace), "mcpServers": []}
        self._timeout, self._ids = timeout, count(_FIRST_ID)
        self._log: list[Json] = []
        self._performance: Performance | None = None
        self._child = sandbox.start(command)
        self._inbox = Inbox(self._messages())
        self._greeting: Json | None = None

    @property
    def greeting(self) -> Json:
        if self._greeting is None:
            self._greeting = self._result("initialize", protocolVersion=1, clientCapabilities={})
        return self._greeting

    @property
    def capabilities(self) -> Json:
        return self.greeting.get("agentCapabilities") or {}

    def new_session(self) -> str:
        _ = self.greeting
        session = self._result("session/new", **self._place)
        modes = (session.get("modes") or {}).get("availableModes", ())
        if any(mode.get("id") == _ASKING_MODE for mode in modes):
            self._result("session/set_mode", sessionId=session.get("sessionId"), modeId=_ASKING_MODE)
        return str(session.get("sessionId"))

    def prompt(self, session: str, performance: Performance) -> list[Json]:
        """The log of one turn, from the request to its response."""
        self._log, self._performance = [], performance
        cancel = partial(self._send, {"method": "session/cancel", "params": {"sessionId": session}})
        params = {"sessionId": session, "prompt": performance.script.prompt}
        self._request("session/prompt", params, Canceller(performance, cancel).consider)
        return self._log

    def leave(self, session: str) -> None:
        """What comes late is added to the last log."""
        for _ in ticks(self._timeout, "the end of its updates"):
            if not self._receive(QUIET_SECONDS):
                break
        self._log = []
        if "close" in (self.capabilities.get("sessionCapabilities") or {}):
            self._request("session/close", {"sessionId": session})

    def load(self, session: str) -> Json:
        """The part of a `play` reply that is about history."""
        if not self.capabilities.get("loadSession"):
            return {}
        log = self._log = []
        response = self._request("session/load", {"sessionId": session, **self._place})
        self.leave(session)
        if "error" in response:
            return {
                "historyError": f"session/load was answered with {jsonio.dumps(response['error']).decode()}"
            }
        updates = [one.get("params", {}) for one in log if one.get("method") == "session/update"]
        return {"history": [one.get("update", {}) for one in updates if one.get("sessionId") == session]}

    def stop(self) -> None:
        self._child.stop()

    def _result(self, method: str, **params: object) -> Json:
        response = self._request(method, params)
        if "error" in response:
            raise TargetError(f"error in {method}: {jsonio.dumps(response['error']).decode()}")
        return response["result"] if isinstance(response.get("result"), dict) else {}

    def _request(
        self, method: str, params: Json, meanwhile: Callable[[list[Json]], None] | None = None
    ) -> Json:
        number, waiting = next(self._ids), ticks(self._timeout, f"the response to {method}")
        self._send({"id": number, "method": method, "params": params})
        while True:
            next(waiting)
            message = self._receive()
            if message and "method" not in message and message.get("id") == number:
                return message
            if meanwhile:
                meanwhile(self._log)

    def _receive(self, *seconds: float) -> Json | None:
        if message := self._inbox.take(*seconds):
            self._log.append(message)
            if message.get("method") == "session/request_permission" and self._performance:
                outcome = self._performance.script.outcome(message.get("params", {}))
                self._send({"id": message.get("id"), "result": outcome})
            elif "method" in message and "id" in message:
                self._send({"id": message["id"], "error": {"code": -32601, "message": "Method not found"}})
        return message

    def _send(self, message: Json) -> None:
        self._log.append({"jsonrpc": "2.0", **message})
        # If the agent is gone, the end of its output says so, with its last words.
        with suppress(BrokenPipeError):
            self._child.stdin.write(jsonio.dumps(self._log[-1]) + b"\n")
            self._child.stdin.flush()

    def _messages(self) -> Iterator[Json]:
        with self._child.stdout as output:
            for line in iter(partial(output.readline, MAX_LINE_BYTES), b""):
                message = None
                with suppress(ValueError, RecursionError):
                    message = jsonio.loads(line)
                if isinstance(message, dict):
                    yield message
                elif line.strip():
                    raise TargetError(
                        f"malformed output: {line[:80]!r} is not JSON-RPC (logs belong on stderr)"
                    )
        raise self._child.crash("while it was needed")
