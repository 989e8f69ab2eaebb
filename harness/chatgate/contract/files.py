"""Reading and writing users' files."""

import os
from pathlib import Path

from chatgate.contract.errors import InputError


def read_bytes(path: Path, limit: int) -> bytes:
    try:
        if path.stat().st_size > limit:
            raise InputError(f"the file is larger than the limit of {limit >> 20} MiB", path=path)
        return path.read_bytes()
    except OSError as error:
        raise InputError(f"cannot read it: {error.strerror}", path=path) from error


def write_whole(path: Path, content: bytes) -> None:
    """Write all of `content` or nothing: a failure leaves an older file as it was."""
    draft = path.with_name(f".{path.name}.{os.getpid()}.tmp")
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        try:
            draft.write_bytes(content)
            draft.replace(path)
        finally:
            draft.unlink(missing_ok=True)
    except OSError as error:
        raise InputError(f"cannot write it: {error.strerror}", path=path) from error
