"""Real npm packages, installed into the user's cache on first use."""

import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

from filelock import FileLock
from platformdirs import user_cache_path

from chatgate.contract.errors import InputError

_EXACT_VERSION = re.compile(r"\d+\.\d+\.\d+(-[0-9A-Za-z.-]+)?")
_INSTALL_SECONDS = 600


def cache_folder() -> Path:
    return Path(os.environ.get("CHATGATE_CACHE") or user_cache_path("chatgate"))


def node_program(name: str) -> str:
    if path := shutil.which(name):
        return path
    raise InputError(f"this target needs {name}, which is not on PATH", hint="install Node.js 22 or later")


def installed(package: str, version: str) -> Path:
    """A folder whose node_modules holds this exact version. No install script runs."""
    if not _EXACT_VERSION.fullmatch(version):
        raise InputError(f"{version!r} is not an exact version", hint="write it as in qwen-sdk@0.1.14")
    folder = cache_folder() / "npm" / f"{package.replace('/', '+')}@{version}"
    done = folder / ".installed"
    folder.mkdir(parents=True, exist_ok=True)
    with FileLock(folder / ".lock"):
        if not done.exists():
            print(f"Installing {package}@{version} into {folder}", file=sys.stderr)
            _npm_install(folder, f"{package}@{version}")
            done.touch()
    return folder


def _npm_install(folder: Path, specifier: str) -> None:
    quiet = ["--ignore-scripts", "--no-audit", "--no-fund", "--no-update-notifier", "--loglevel=error"]
    command = [node_program("npm"), "install", "--prefix", str(folder), *quiet, specifier]
    try:
        subprocess.run(command, check=True, capture_output=True, text=True, timeout=_INSTALL_SECONDS)
    except subprocess.TimeoutExpired as error:
        raise InputError(f"npm did not install {specifier} within {_INSTALL_SECONDS} s") from error
    except subprocess.CalledProcessError as error:
        said = "\n".join(error.stderr.splitlines()[:3])
        raise InputError(f"npm could not install {specifier}:\n{said}") from error
