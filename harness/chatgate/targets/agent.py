"""Any ACP agent that can be pointed at the scripted model."""

import os
import shutil
from pathlib import Path
from typing import Any

from chatgate.contract.errors import InputError
from chatgate.contract.jsonio import Json
from chatgate.targets.live.product import Product
from chatgate.targets.target import PROTOCOL_VERSION


class AgentChannel:
    def __init__(self, command: list[str], timeout: float) -> None:
        if not (program := command and shutil.which(command[0])):
            raise InputError(f"cannot find the agent's program {' '.join(command[:1])!r}")
        # The agent runs in another folder, where a relative path would name nothing.
        arguments = [str(Path(word).absolute()) if _names_a_file(word) else word for word in command[1:]]
        self._name = Path(program).name
        self._product = Product([str(Path(program).absolute()), *arguments], timeout)

    def request(self, operation: str, params: Json) -> Any:
        return self._hello() if operation == "hello" else self._product.play(params)

    def close(self) -> None:
        self._product.close()

    def _hello(self) -> Json:
        with self._product.running():
            about = self._product.agent().greeting.get("agentInfo") or {}
        return {
            "protocol": PROTOCOL_VERSION,
            "name": about.get("name") or self._name,
            "version": about.get("version") or "(no version)",
            "contracts": ["transcript"],
            "operations": ["play"],
            "consumers": [],
            "producer": ["acp"],
        }


def _names_a_file(word: str) -> bool:
    return ("/" in word or "." in word) and os.path.isfile(word)  # noqa: PTH113 (Path raises on a long word)
