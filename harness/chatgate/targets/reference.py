"""The reference implementations as a target in this process."""

from collections.abc import Callable
from typing import Any

from chatgate import __version__
from chatgate.contract import jsonio
from chatgate.contract.errors import BlockedError, TargetError
from chatgate.contract.jsonio import Json
from chatgate.reference.artifacts.adapter.handlers import ArtifactAdapter
from chatgate.reference.export import operations as export_operations
from chatgate.reference.transcript.operations import TranscriptOperations
from chatgate.targets.target import PROTOCOL_VERSION


class ReferenceChannel:
    def __init__(self) -> None:
        self.artifacts = ArtifactAdapter()
        self.handlers: dict[str, Callable[[Json], Json]] = {
            "hello": self._hello,
            **TranscriptOperations().handlers,
            **export_operations.OPERATIONS,
            **self.artifacts.handlers,
        }

    def request(self, operation: str, params: Json) -> Any:
        """Both directions pass through JSON, as with any adapter, so that nothing is shared with a check."""
        return jsonio.loads_mended(jsonio.dumps(self.handle(operation, jsonio.loads(jsonio.dumps(params)))))

    def handle(self, operation: str, params: Json) -> Json:
        try:
            return self.handlers[operation](params)
        except BlockedError:
            raise
        except Exception as error:
            raise TargetError(f"crash in {operation!r}: {type(error).__name__}: {error}") from error

    def close(self) -> None:
        self.artifacts.close()

    def _hello(self, params: Json) -> Json:
        return {
            "protocol": PROTOCOL_VERSION,
            "name": "reference",
            "version": __version__,
            "contracts": ["transcript", "artifacts"],
            "operations": list(self.handlers),
            "sources": ["daemon", "acp", "acp-log", "records"],
            "consumers": ["model", "render", "host", "export", "artifacts"],
        }
