"""A file's kind, and what the contract keeps of each kind."""

import mimetypes
import posixpath

# Python's own table, without the machine's: a type must not depend on where the service runs.
_MIME = mimetypes.MimeTypes().types_map[True] | {
    ".avif": "image/avif",
    ".webp": "image/webp",
    ".m4a": "audio/mp4",
    ".m4v": "video/mp4",
    ".mkv": "video/x-matroska",
    ".ogg": "audio/ogg",
    ".flac": "audio/flac",
    ".js": "text/javascript",
    ".mjs": "text/javascript",
    ".md": "text/markdown",
    ".woff": "font/woff",
    ".woff2": "font/woff2",
    ".ttf": "font/ttf",
    ".otf": "font/otf",
}
_KINDS = {
    f".{extension}": kind
    for kind, extensions in {
        "html": "html htm",
        "sketch": "svg",
        "pdf": "pdf",
        "document": "doc docx odt rtf",
        "presentation": "ppt pptx odp key",
        "spreadsheet": "xls xlsx ods csv tsv",
        "code": "css js mjs cjs jsx ts tsx json py rs go java c cpp h sh xml yaml yml toml",
    }.items()
    for extension in extensions.split()
}
_INLINE_IMAGES = {"image/png", "image/jpeg", "image/gif", "image/webp", "image/avif"}


def mime_of(path: str) -> str:
    return _MIME.get(posixpath.splitext(path)[1].lower(), "application/octet-stream")


def kind_of(path: str) -> str:
    family = mime_of(path).partition("/")[0]
    fallback = family if family in ("image", "video", "audio", "text") else "binary"
    return _KINDS.get(posixpath.splitext(path)[1].lower(), fallback)


def stores_original(kind: str) -> bool:
    return kind in ("image", "sketch")


def display_policy(kind: str) -> str:
    return "immutable_snapshot" if stores_original(kind) else "latest_with_static_preview"


def is_inline_safe(mime: str) -> bool:
    return mime in _INLINE_IMAGES or mime.startswith(("video/", "audio/"))
