"""Files that show one colour, so that a check can tell from pixels which version it sees."""

import io
import posixpath
import struct
import wave
import zlib
from collections import Counter
from functools import cache

from PIL import Image

# Far from each other, and from the greys and brand colours of an interface.
COLOURS = {
    "red": (224, 16, 16),
    "green": (16, 208, 16),
    "blue": (16, 16, 224),
    "yellow": (232, 232, 16),
    "magenta": (224, 16, 224),
    "cyan": (16, 224, 224),
}
PICTURE_FORMATS = {".png": "PNG", ".jpg": "JPEG", ".jpeg": "JPEG", ".gif": "GIF", ".webp": "WEBP"}

_SIZE = (160, 100)
_TOLERANCE = 32
_LEAST_PIXELS = 1000
_TEXTS = {
    ".html": "<!doctype html><title>Page</title><html style='background: {}'></html>",
    ".svg": "<svg xmlns='http://www.w3.org/2000/svg' width='160' height='100' viewBox='0 0 8 5'>"
    "<rect width='8' height='5' fill='{}'/></svg>",
    ".css": "html {{ background: {} }}",
    ".js": "document.documentElement.style.background = '{}';",
}


def css(colour: str) -> str:
    return "#{:02x}{:02x}{:02x}".format(*COLOURS[colour])


def extension_of(path: str) -> str:
    return posixpath.splitext(path)[1].lower()


def file_in(colour: str, path: str) -> bytes:
    """A file of the type that the path names. PNG and text files have one size in every colour."""
    return _file_in(colour, extension_of(path))


def png(colour: str, *, serial: int = 0, size: int | None = None) -> bytes:
    """A valid PNG. Each serial number gives other bytes, and `size` is met exactly."""
    plain = file_in(colour, "a.png")
    stamp = b"%012d" % serial
    room = len(stamp) if size is None else size - len(plain) - 12
    chunk = b"paDd" + (stamp * (room // len(stamp) + 1))[:room]
    return plain[:-12] + struct.pack(">I", room) + chunk + struct.pack(">I", zlib.crc32(chunk)) + plain[-12:]


def decode(content: bytes) -> Image.Image | None:
    try:
        picture = Image.open(io.BytesIO(content), formats=["PNG", "JPEG", "WEBP"])
        picture.load()
    except (OSError, ValueError, Image.DecompressionBombError):
        return None
    return picture


def colour_at(picture: Image.Image, across: float, down: float) -> str | None:
    """The colour at a point given in shares of the width and the height."""
    return _name(picture.convert("RGB").getpixel((int(across * picture.width), int(down * picture.height))))


def main_colour(picture: Image.Image) -> str | None:
    """The one of COLOURS that covers the most, if any covers more than a speck."""
    step = 4
    sample = picture.convert("RGB").resize(
        (picture.width // step + 1, picture.height // step + 1), Image.Resampling.NEAREST
    )
    areas: Counter[str] = Counter()
    for count, pixel in sample.getcolors(sample.width * sample.height) or []:
        if name := _name(pixel):
            areas[name] += count * step * step
    return next((name for name, area in areas.most_common(1) if area >= _LEAST_PIXELS), None)


def _name(pixel: object) -> str | None:
    assert isinstance(pixel, tuple)
    for name, value in COLOURS.items():
        if all(abs(seen - wanted) <= _TOLERANCE for seen, wanted in zip(pixel, value, strict=True)):
            return name
    return None


@cache
def _file_in(colour: str, extension: str) -> bytes:
    content = io.BytesIO()
    if extension in _TEXTS:
        return _TEXTS[extension].format(css(colour)).encode()
    if extension in (".mp4", ".webm"):
        from chatgate.contract.artifact_video import encode_video

        # Only the first frame has the colour, so that no other frame can pass for it.
        frames = [Image.new("RGB", _SIZE, fill) for fill in (COLOURS[colour], *[(128, 128, 128)] * 6)]
        return encode_video(frames, extension[1:])
    if extension == ".png":
        picture = Image.new("P", _SIZE)
        picture.putpalette(COLOURS[colour])
        picture.save(content, "PNG", compress_level=0)
    elif extension in PICTURE_FORMATS:
        Image.new("RGB", _SIZE, COLOURS[colour]).save(content, PICTURE_FORMATS[extension])
    elif extension == ".wav":
        with wave.open(content, "wb") as sound:
            sound.setparams((1, 1, 8000, 0, "NONE", ""))
            sound.writeframes(bytes(COLOURS[colour]) * 400)
    else:
        content.write(f"A {extension} file in {colour}\n".encode())
    return content.getvalue()
