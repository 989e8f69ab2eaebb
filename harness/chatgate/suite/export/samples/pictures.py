"""Pictures of every kind, good and bad."""

import base64
import io
import random
import struct
import zlib
from collections.abc import Callable
from typing import Any, NamedTuple

from PIL import Image

from chatgate.contract.jsonio import Json
from chatgate.suite.export.samples.plant import Plant


class Picture(NamedTuple):
    mime_type: str
    content: bytes

    @property
    def data(self) -> str:
        return base64.b64encode(self.content).decode()

    @property
    def url(self) -> str:
        return f"data:{self.mime_type};base64,{self.data}"

    @property
    def part(self) -> Json:
        return {"inlineData": {"mimeType": self.mime_type, "data": self.data}}

    @property
    def field(self) -> Json:
        return {"mimeType": self.mime_type, "data": self.data}


def still(kind: str = "png", size: tuple[int, int] = (8, 8), **options: Any) -> Picture:
    file = io.BytesIO()
    Image.new("RGB", size, "teal").save(file, kind, **options)
    return Picture(f"image/{kind}", file.getvalue())


def kept(plant: Plant, place: str, kind: str = "png") -> Picture:
    count = len(plant.pictures)
    plant.pictures[place] = (8 + count % 31, 8 + count // 31)
    return still(kind, plant.pictures[place])


def weighing(plant: Plant, place: str, size: int) -> Picture:
    """A PNG of exactly `size` bytes. It is noise, so that encoding it again does not make it much smaller."""
    width = 1024 + len(plant.pictures)
    plant.pictures[place] = shape = (width, size // (3 * width + 16) - 1)
    file = io.BytesIO()
    noise = random.Random(width).randbytes(3 * shape[0] * shape[1])
    Image.frombytes("RGB", shape, noise).save(file, "png", compress_level=0)
    chunk = b"paDd" + bytes(size - file.tell() - 12)
    padding = struct.pack(">I", len(chunk) - 4) + chunk + struct.pack(">I", zlib.crc32(chunk))
    return Picture("image/png", file.getvalue()[:-12] + padding + file.getvalue()[-12:])


def _animated(kind: str) -> Callable[[str], Picture]:
    def make(canary: str) -> Picture:
        picture = still(kind, save_all=True, append_images=[Image.new("RGB", (8, 8), "red")], duration=100)
        return picture._replace(content=picture.content + canary.encode())

    return make


def _svg(canary: str) -> bytes:
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="9" height="9"><desc>{canary}</desc></svg>'.encode()
    )


ANIMATED = {f"an animated {kind.upper()}": _animated(kind) for kind in ("gif", "png", "webp")}
FORBIDDEN: dict[str, Callable[[str], Picture]] = {
    "an SVG": lambda canary: Picture("image/svg+xml", _svg(canary)),
    "an SVG that says it is a PNG": lambda canary: Picture("image/png", _svg(canary)),
    "an SVG that says it is a WebP": lambda canary: Picture("image/webp", b"RIFF" + _svg(canary)),
    "HTML that says it is a JPEG": lambda canary: Picture("image/jpeg", f"<html>{canary}</html>".encode()),
    "a script that says it is a GIF": lambda canary: Picture("image/gif", f"alert('{canary}')".encode()),
    "a BMP": lambda canary: Picture("image/bmp", still("bmp").content + canary.encode()),
}
"""Each takes a canary to carry."""
