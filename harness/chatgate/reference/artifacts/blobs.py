"""The content-addressed folder. It knows files and digests, and nothing of rows."""

import hashlib
import os
import re
from collections.abc import Iterable
from pathlib import Path
from typing import BinaryIO

from chatgate.contract.artifacts import digest_of

_NAME = re.compile("[0-9a-f]{64}")


def digest_of_file(file: BinaryIO) -> str:
    return f"sha256:{hashlib.file_digest(file, 'sha256').hexdigest()}"  # type: ignore[call-overload]


def holds(path: Path, digest: str) -> bool:
    try:
        with path.open("rb") as file:
            return digest_of_file(file) == digest
    except OSError:
        return False


def storage_key(digest: str) -> str:
    name = digest.removeprefix("sha256:")
    return f"{name[:2]}/{name}"


class BlobStore:
    """Folders are made on first use, so that a broken store cannot keep the service from starting."""

    def __init__(self, root: Path) -> None:
        self._blobs = root / "blobs"
        self._temp = root / "temp"

    def path(self, digest: str) -> Path:
        return self._blobs / storage_key(digest)

    def temp_path(self, snapshot_id: str) -> Path:
        return self._temp / snapshot_id

    def write_temp(self, snapshot_id: str, chunks: Iterable[bytes]) -> tuple[str, int]:
        """Hash the bytes on their way to disk. Returns their digest and size."""
        self._temp.mkdir(parents=True, exist_ok=True)
        hashed = hashlib.sha256()
        with self.temp_path(snapshot_id).open("xb") as file:
            for chunk in chunks:
                hashed.update(chunk)
                file.write(chunk)
            file.flush()
            os.fsync(file.fileno())
            return f"sha256:{hashed.hexdigest()}", file.tell()

    def install(self, snapshot_id: str, digest: str) -> None:
        """Replace whatever sits under the digest: that repairs a damaged blob at no extra cost."""
        path = self.path(digest)
        if not path.parent.is_dir():
            path.parent.mkdir(parents=True, exist_ok=True)
            _sync_folder(self._blobs)
            _sync_folder(self._blobs.parent)
        self.temp_path(snapshot_id).replace(path)
        _sync_folder(path.parent)

    def discard_temp(self, snapshot_id: str) -> None:
        if self._temp.is_dir():
            self.temp_path(snapshot_id).unlink(missing_ok=True)

    def read(self, digest: str) -> bytes | None:
        """The very bytes that were verified, or None."""
        try:
            content = self.path(digest).read_bytes()
        except OSError:
            return None
        return content if digest_of(content) == digest else None

    def verify(self, digest: str) -> bool:
        return holds(self.path(digest), digest)

    def remove(self, digest: str) -> None:
        self.path(digest).unlink(missing_ok=True)

    def digests(self) -> list[str]:
        return [f"sha256:{path.name}" for path in self._blobs.glob("*/*") if _NAME.fullmatch(path.name)]

    def temp_files(self) -> list[Path]:
        return list(self._temp.glob("*"))


def _sync_folder(path: Path) -> None:
    descriptor = os.open(path, os.O_RDONLY)
    try:
        os.fsync(descriptor)
    finally:
        os.close(descriptor)
