"""Finds the packages of one published version, or of a local build."""

import json
import re
import subprocess
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from chatgate.contract.errors import InputError
from chatgate.contract.files import write_whole
from chatgate.contract.jsonio import Json
from chatgate.targets.npm import installed, node_program

DEFAULT_VERSION = "0.24.4"
CLI, SDK, WEB_SHELL = "@qwen-code/qwen-code", "@qwen-code/sdk", "@qwen-code/web-shell"

_OLDEST_NODE = 22
_LOOKUP_SECONDS = 120


@dataclass(frozen=True)
class Release:
    folder: Path
    """The package of the CLI."""
    is_local: bool

    @cached_property
    def manifest(self) -> Json:
        path = self.folder / "package.json"
        hint = "name the folder of a built package: in a checkout, `dist` after `npm run prepare:package`"
        try:
            manifest: Json = json.loads(path.read_bytes())
            is_built = manifest["version"] and (self.folder / manifest["bin"]["qwen"]).is_file()
        except (OSError, ValueError, LookupError, TypeError):
            is_built = False
        if not is_built:
            raise InputError("there is no build of Qwen Code here", hint=hint, path=self.folder)
        return manifest

    @property
    def version(self) -> str:
        return str(self.manifest["version"])

    @cached_property
    def command(self) -> list[str]:
        node = node_program("node")
        version = subprocess.run(
            [node, "--version"], capture_output=True, text=True, check=False
        ).stdout.strip()
        if not (major := re.match(r"v(\d+)", version)) or int(major[1]) < _OLDEST_NODE:
            hint = f"put Node.js {_OLDEST_NODE} or later first on PATH"
            raise InputError(f"Qwen Code does not run on {node}, which is {version}", hint=hint)
        return [node, str(self.folder / self.manifest["bin"]["qwen"])]

    def companion(self, package: str) -> Path | None:
        """The SDK or the Web Shell that goes with this CLI, if there is one."""
        if self.is_local:
            beside = (folder / "node_modules" / package for folder in (self.folder, *self.folder.parents))
            return next((path for path in beside if path.is_dir()), None)
        version = self._companions[package]
        return installed(package, version) / "node_modules" / package if version else None

    @cached_property
    def _companions(self) -> dict[str, str | None]:
        """The Web Shell has the CLI's version. The SDK has its own, so it is the newest of that day."""
        path = self.folder.parents[2] / "companions.json"
        if not path.exists():
            released = _publication_times(CLI)[self.version]
            sdks = {at: one for one, at in _publication_times(SDK).items() if re.fullmatch(r"[\d.]+", one)}
            sdk = sdks.get(max((at for at in sdks if at[:10] <= released[:10]), default=""))
            shell = self.version if self.version in _publication_times(WEB_SHELL) else None
            write_whole(path, json.dumps({SDK: sdk, WEB_SHELL: shell}).encode())
        companions: dict[str, str | None] = json.loads(path.read_bytes())
        return companions


def find_release(version_or_folder: str) -> Release:
    if "/" in version_or_folder or version_or_folder.startswith("."):
        return Release(Path(version_or_folder).expanduser().resolve(), is_local=True)
    return Release(
        installed(CLI, version_or_folder or DEFAULT_VERSION) / "node_modules" / CLI, is_local=False
    )


def _publication_times(package: str) -> dict[str, str]:
    command = [node_program("npm"), "view", package, "time", "--json", "--no-update-notifier"]
    try:
        said = subprocess.run(command, capture_output=True, check=True, timeout=_LOOKUP_SECONDS).stdout
        return dict(json.loads(said))
    except (subprocess.SubprocessError, ValueError) as error:
        raise InputError(f"npm could not list the versions of {package}") from error
