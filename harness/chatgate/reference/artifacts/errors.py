"""Why a capture failed, or a request was refused."""

import errno
import logging

from chatgate.contract.artifacts import FailureCode
from chatgate.contract.jsonio import Json


class CaptureError(Exception):
    def __init__(self, code: FailureCode) -> None:
        super().__init__(code)
        self.code: FailureCode = code


class ApiError(Exception):
    def __init__(self, status: int, code: str, message: str, details: Json | None = None) -> None:
        super().__init__(message)
        self.status = status
        self.body = {"error": {"code": code, "message": message} | ({"details": details} if details else {})}


def failure_code(error: Exception) -> FailureCode:
    if isinstance(error, CaptureError):
        return error.code
    if isinstance(error, OSError) and error.errno in (errno.ENOSPC, errno.EDQUOT):
        return "quota_exceeded"
    log_unexpected("a capture", error)
    return "internal_error"


def log_unexpected(work: str, error: Exception) -> None:
    # The error's own text may hold a path or content, which logs must not.
    logging.getLogger("chatgate.artifacts").error("%s failed with %s", work, type(error).__name__)
