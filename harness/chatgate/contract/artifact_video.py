"""Small real videos, for checks and the demo."""

import io
from collections.abc import Sequence

import av
from PIL import Image

_CODECS = {"mp4": "libx264", "webm": "libvpx"}


def encode_video(frames: Sequence[Image.Image], container: str) -> bytes:
    """An `mp4` or `webm` file that shows five frames a second."""
    content = io.BytesIO()
    with av.open(content, "w", format=container) as video:
        stream = video.add_stream(_CODECS[container], rate=5)
        assert isinstance(stream, av.VideoStream)
        stream.width, stream.height = frames[0].size
        stream.pix_fmt = "yuv420p"
        for frame in frames:
            video.mux(stream.encode(av.VideoFrame.from_image(frame)))  # type: ignore[no-untyped-call]
        video.mux(stream.encode())
    return content.getvalue()
