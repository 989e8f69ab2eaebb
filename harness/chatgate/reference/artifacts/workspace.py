"""A project's live files. No path and no symbolic link leads out of its folder."""

import os
import stat
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import BinaryIO

from chatgate.reference.artifacts.errors import CaptureError

_CLOCK_TICK_NS = 11_000_000


def split(path: str) -> list[str]:
    names = path.split("/")
    if "\0" in path or any(name in ("", ".", "..") for name in names):
        raise PermissionError("not a plain relative path")
    return names


def fingerprint_of(file: BinaryIO) -> str:
    """Size and mtime can be kept by a copy. The inode's change time cannot."""
    status = os.fstat(file.fileno())
    return f"{status.st_size}:{status.st_mtime_ns}:{status.st_ctime_ns}:{status.st_ino}"


def settled_fingerprint_of(file: BinaryIO) -> str:
    """File times advance in ticks. Wait out the tick of the last write, so that the next one shows."""
    age = time.time_ns() - os.fstat(file.fileno()).st_ctime_ns
    if 0 <= age < _CLOCK_TICK_NS:
        time.sleep((_CLOCK_TICK_NS - age) / 1e9)
    return fingerprint_of(file)


class Workspace:
    def __init__(self, root: Path) -> None:
        self.root = root

    def open(self, path: str) -> BinaryIO:
        return self._open(path, "rb")

    def open_source(self, path: str) -> BinaryIO:
        """Open a file for a capture, which wants to know why it could not."""
        try:
            return self.open(path)
        except (FileNotFoundError, NotADirectoryError) as error:
            raise CaptureError("source_missing") from error
        except OSError as error:
            raise CaptureError("source_unreadable") from error

    def fingerprint(self, path: str) -> str | None:
        """None where the path leads to no readable file of this workspace."""
        try:
            with self.open(path) as file:
                return settled_fingerprint_of(file)
        except OSError:
            return None

    def exists(self, path: str) -> bool:
        try:
            self.open(path).close()
        except OSError:
            return False
        return True

    def write(self, path: str, content: bytes) -> None:
        with self._open(path, "wb") as file:
            file.write(content)

    def rename(self, source: str, destination: str) -> None:
        with self._parent(source) as (origin, old), self._parent(destination, create=True) as (folder, new):
            os.rename(old, new, src_dir_fd=origin, dst_dir_fd=folder)

    def delete(self, path: str) -> None:
        with self._parent(path) as (folder, name):
            os.unlink(name, dir_fd=folder)

    def _open(self, path: str, mode: str) -> BinaryIO:
        def opener(_: str, flags: int) -> int:
            with self._parent(path, create=mode == "wb") as (folder, name):
                # Without O_NONBLOCK, opening a named pipe would wait for ever.
                descriptor = os.open(name, flags | os.O_NOFOLLOW | os.O_NONBLOCK, 0o666, dir_fd=folder)
            if not stat.S_ISREG(os.fstat(descriptor).st_mode):
                os.close(descriptor)
                raise PermissionError("not a regular file")
            return descriptor

        return open("workspace file", mode, opener=opener)  # type: ignore[return-value]

    @contextmanager
    def _parent(self, path: str, *, create: bool = False) -> Iterator[tuple[int, str]]:
        """Walk down by descriptor, so that a link swapped in midway is not followed either."""
        *folders, name = split(path)
        current = os.open(self.root, os.O_RDONLY | os.O_DIRECTORY)
        try:
            for folder in folders:
                if create:
                    with suppress(FileExistsError):
                        os.mkdir(folder, dir_fd=current)
                above = current
                current = os.open(folder, os.O_RDONLY | os.O_DIRECTORY | os.O_NOFOLLOW, dir_fd=above)
                os.close(above)
            yield current, name
        finally:
            os.close(current)
