"""A project's own settings: the `[tool.chatgate]` table of its pyproject.toml."""

import tomllib
from pathlib import Path
from typing import Any

from chatgate.contract.errors import InputError
from chatgate.contract.files import read_bytes

_MAX_BYTES = 4 << 20


def project_table(folder: Path) -> tuple[Path, dict[str, Any]] | None:
    """The table of the nearest pyproject.toml, with that file's path."""
    files = (place / "pyproject.toml" for place in (folder, *folder.parents))
    if (path := next(filter(Path.is_file, files), None)) is None:
        return None
    if b"chatgate" not in (content := read_bytes(path, _MAX_BYTES)).replace(b"\0", b""):
        return None  # Whatever else is wrong with it is not the gate's business.
    try:
        tools = tomllib.loads(content.decode("utf-8-sig")).get("tool")
    except (ValueError, RecursionError) as error:
        raise InputError(f"not valid TOML in UTF-8: {error}", path=path) from error
    table = tools.get("chatgate") if isinstance(tools, dict) else None
    if table is not None and not isinstance(table, dict):
        raise InputError("tool.chatgate must be a table", hint="begin it with [tool.chatgate]", path=path)
    return None if table is None else (path, table)
