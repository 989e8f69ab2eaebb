"""The reference transcript's side of the adapter protocol."""

from collections.abc import Callable

from chatgate.contract.jsonio import Json
from chatgate.reference.transcript.host import Host
from chatgate.reference.transcript.render import MODES, render
from chatgate.reference.transcript.whole import project
from chatgate.wire.recording import recording_of


class TranscriptOperations:
    def __init__(self) -> None:
        self._host = Host("daemon")
        self.handlers: dict[str, Callable[[Json], Json]] = {
            "project": self._project,
            "render": self._render,
            "open": self._open,
            "deliver": self._deliver,
            "view": self._view,
            "bind": self._bind,
            "act": self._act,
            "settle": self._settle,
            "flag": self._flag,
        }

    def _project(self, params: Json) -> Json:
        recording = recording_of(params["source"], params["messages"])
        return {
            **project(recording, stable=False, leaf=params.get("leafUuid"), live=params.get("live", False))
        }

    def _render(self, params: Json) -> Json:
        blocks = params["document"]["blocks"] if params["mode"] == "document" else params["blocks"]
        return render(blocks, MODES[params["mode"]])

    def _open(self, params: Json) -> Json:
        self._host = Host(params["source"])
        self._host.bind(params["scopeKey"], 1)
        return {}

    def _deliver(self, params: Json) -> Json:
        batch = params["messages"], params["arrival"], params.get("epoch")
        return {"accepted": self._host.deliver(params["scopeKey"], params["generation"], *batch)}

    def _view(self, params: Json) -> Json:
        return self._host.view(params["scopeKey"], folded=params.get("folded", True))

    def _bind(self, params: Json) -> Json:
        return {"accepted": self._host.bind(params["scopeKey"], params["generation"], params["state"])}

    def _act(self, params: Json) -> Json:
        effect = self._host.act(params["scopeKey"], params["generation"], params["target"])
        return {"accepted": effect is not None, **(effect or {})}

    def _settle(self, params: Json) -> Json:
        return {"accepted": self._host.settle(params["scopeKey"], params["generation"], params["target"])}

    def _flag(self, params: Json) -> Json:
        self._host.shared_timeline = params["enabled"]
        return {}
