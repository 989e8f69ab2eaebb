"""Qwen Code behind the adapter protocol. Reducing is its SDK's work, and the rest is the product's."""

from collections.abc import Callable
from functools import cached_property
from pathlib import Path
from typing import Any

from chatgate.contract.errors import BlockedError, InputError
from chatgate.contract.jsonio import Json
from chatgate.targets import qwen_sdk
from chatgate.targets.process import ProcessChannel
from chatgate.targets.qwen_code.product import QwenCode
from chatgate.targets.qwen_code.release import SDK, WEB_SHELL, find_release
from chatgate.targets.qwen_code.web_shell import bundle
from chatgate.targets.target import PROTOCOL_VERSION


class QwenCodeChannel:
    def __init__(self, version_or_folder: str, timeout: float) -> None:
        self._release = find_release(version_or_folder)
        self._product = product = QwenCode(self._release, timeout)
        self._sdk: ProcessChannel | None = None
        if sdk := self._release.companion(SDK):
            adapter = Path(qwen_sdk.__file__).with_suffix(".mjs")
            self._sdk = ProcessChannel([self._release.command[0], str(adapter), str(sdk)], timeout)
        self._handlers: dict[str, Callable[[Json], Json]] = {
            "hello": self._hello,
            "play": product.play,
            "knock": product.knock,
            "export": product.export,
            "page": product.page,
            "component": self._component,
        }

    def request(self, operation: str, params: Json) -> Any:
        if operation in self._handlers or self._sdk is None:
            return self._handlers[operation](params)
        if params.get("source") == "records" and "records" not in self._sdk_handshake["sources"]:
            raise BlockedError("the SDK of this release does not read stored records")
        return self._sdk.request(operation, params)

    def close(self) -> None:
        self._product.close()
        if self._sdk:
            self._sdk.close()

    @cached_property
    def _sdk_handshake(self) -> Json:
        nothing: Json = {"operations": [], "sources": [], "consumers": []}
        return self._sdk.request("hello", {"protocol": PROTOCOL_VERSION}) if self._sdk else nothing

    def _hello(self, params: Json) -> Json:
        sdk = self._sdk_handshake
        return {
            "protocol": PROTOCOL_VERSION,
            "name": "qwen-code",
            "version": self._release.version,
            "contracts": ["transcript"],
            "operations": sorted({*self._handlers, *sdk["operations"]}),
            "sources": sorted({"records", *sdk["sources"]}),
            "consumers": [*sdk["consumers"], "export"],
            "producer": ["acp", "daemon"],
            "takesMetadata": False,
            "assets": self._product.assets(),
        }

    def _component(self, params: Json) -> Json:
        try:
            if (package := self._release.companion(WEB_SHELL)) is None:
                raise BlockedError(f"no {WEB_SHELL} goes with this build")
            return {"script": bundle(package, keep=not self._release.is_local)}
        except InputError as error:
            raise BlockedError(str(error)) from error
