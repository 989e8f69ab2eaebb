"""The image policy: a still PNG, JPEG, GIF or WebP, judged by its content."""

import binascii
import re
import warnings
from io import BytesIO
from typing import TYPE_CHECKING, NamedTuple

from chatgate.contract import budgets
from chatgate.contract.secrets import find_home_paths, find_secrets

if TYPE_CHECKING:
    from PIL.Image import Image

MAX_PIXELS = 64_000_000

_DATA_URI = re.compile(r"data:(image/[a-z]++);base64,")
_GPS_TAG = 0x8825


class Raster(NamedTuple):
    mime_type: str
    data: str

    @property
    def uri(self) -> str:
        return f"data:{self.mime_type};base64,{self.data}"

    @property
    def size(self) -> int:
        return len(self.data) // 4 * 3 - self.data[-2:].count("=")


def of_uri(uri: str) -> Raster | None:
    head = _DATA_URI.match(uri)
    return Raster(head[1], uri[head.end() :]) if head else None


def admitted(raster: Raster) -> Raster | None:
    """The raster as it may leave: as it is, or saved again where its metadata is private."""
    if raster.mime_type not in budgets.RASTER_TYPES or raster.size > budgets.MAX_RASTER_BYTES:
        return None
    from PIL import Image

    image_format = raster.mime_type.removeprefix("image/").upper()
    try:
        content = binascii.a2b_base64(raster.data, strict_mode=True)
        with (
            warnings.catch_warnings(action="ignore"),
            Image.open(BytesIO(content), formats=[image_format]) as image,
        ):
            # A second frame in a JPEG is a camera's depth map, which no browser plays.
            moves = image_format != "JPEG" and getattr(image, "is_animated", False)
            if moves or image.width * image.height > MAX_PIXELS:
                return None
            image.load()
            if not _has_private_metadata(image):
                return raster
            again = Raster(raster.mime_type, _pixels_alone(image, image_format))
    except Exception:  # Pillow's decoders raise many types on damaged input.
        return None
    return again if again.size <= budgets.MAX_RASTER_BYTES else None


def _has_private_metadata(image: "Image") -> bool:
    values = (value for value in image.info.values() if isinstance(value, str | bytes))
    text = "\n".join(value if isinstance(value, str) else value.decode("latin-1") for value in values)
    return _GPS_TAG in image.getexif() or any(find_secrets(text)) or any(find_home_paths(text))


def _pixels_alone(image: "Image", image_format: str) -> str:
    from PIL import ImageOps

    upright = ImageOps.exif_transpose(image)
    upright.info = {key: value for key, value in image.info.items() if key == "transparency"}
    saved = BytesIO()
    upright.save(saved, image_format, quality=92)
    return binascii.b2a_base64(saved.getvalue(), newline=False).decode()
