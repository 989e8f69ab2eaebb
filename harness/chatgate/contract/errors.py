"""The error that a user can act on."""

from pathlib import Path


class InputError(Exception):
    """Bad input or set-up. Commands print it without a traceback and exit with status 2."""

    def __init__(
        self, cause: str, *, hint: str = "", path: Path | None = None, line: int | None = None
    ) -> None:
        place = "" if path is None else f"{path}: " if line is None else f"{path}:{line}: "
        super().__init__(f"{place}{cause}" + (f"\nhint: {hint}" if hint else ""))


class BlockedError(Exception):
    """A check is in scope but cannot be judged: there is no browser, or the target lacks an operation."""


class TargetError(Exception):
    """The target crashed, hung or sent nonsense. That fails a check, a negative one too."""
