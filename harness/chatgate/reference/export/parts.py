"""The files of one export: their names, and writing all of them or none."""

import glob
from pathlib import Path
from tempfile import TemporaryDirectory

from chatgate.contract.errors import InputError


def paths(out: Path, count: int) -> list[Path]:
    """The first part has the name that was asked for, and the names sort in reading order."""
    numbers = (str(number).zfill(len(str(count))) for number in range(2, count + 1))
    return [out, *(out.with_stem(f"{out.stem}.part-{number}") for number in numbers)]


def leftovers(out: Path, written: list[Path]) -> list[Path]:
    return sorted(set(out.parent.glob(f"{glob.escape(out.stem)}.part-[0-9]*{out.suffix}")) - set(written))


def write_all(contents: dict[Path, bytes], source: Path) -> None:
    """No older file is replaced until every new one is on the disk."""
    first = next(iter(contents))
    try:
        for path in contents:
            if path.exists() and (not path.is_file() or path.samefile(source)):
                what = "the recording itself" if path.is_file() else "not a regular file"
                raise InputError(f"this is {what}", hint="choose another name for the export", path=path)
        first.parent.mkdir(parents=True, exist_ok=True)
        with TemporaryDirectory(dir=first.parent, prefix=".chatgate-") as drafts:
            for path, content in contents.items():
                Path(drafts, path.name).write_bytes(content)
            for path in reversed(contents):
                Path(drafts, path.name).replace(path)
    except OSError as error:
        raise InputError(f"cannot write it: {error.strerror}", path=first) from error
