"""Remote files that a product registers for its page, and the local copies that answer for them."""

import base64
import hashlib
import re
from dataclasses import dataclass
from urllib.parse import urlsplit

_DIGEST = re.compile(r"(sha256|sha384|sha512)-([A-Za-z0-9+/_=-]+)")
_MOVING = re.compile(r"@(?:latest|next|[\^~<>=*]|%5[Ee]|%3[CEce]|[0-9]+(?:\.[0-9]+)?(?:\.x)?/)|/latest/")


@dataclass(frozen=True)
class Asset:
    url: str
    content: bytes


def has_integrity(content: bytes, integrity: str) -> bool:
    """Whether `content` has one of the digests of a Subresource Integrity value."""
    return any(
        base64.b64encode(hashlib.new(algorithm, content).digest()).decode() == digest
        for algorithm, digest in _DIGEST.findall(integrity)
    )


def names_a_digest(integrity: str) -> bool:
    return bool(_DIGEST.search(integrity))


def names_a_moving_version(url: str) -> bool:
    return bool(_MOVING.search(url))


def safe_to_print(url: str) -> str:
    """A URL without the parts that carry credentials or data."""
    try:
        parts = urlsplit(url)
    except ValueError:
        return "a malformed URL"
    if parts.scheme == "file":
        return f"the local file {parts.path.rpartition('/')[2][:80]}"
    if not parts.netloc:
        return f"a {parts.scheme}: URL" if parts.scheme else parts.path[:80]
    return f"{parts.scheme}://{parts.netloc.rpartition('@')[2]}{parts.path}"
