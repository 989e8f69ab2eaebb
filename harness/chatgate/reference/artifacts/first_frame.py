"""A program: the video on standard input becomes a JPEG of its first frame on standard output.

ffmpeg decodes users' files, so it gets a process of its own, which a timeout can end.
"""

import signal
import sys

# No playlist format is among them: a playlist would name other files, or URLs.
_CONTAINERS = "mov,matroska,avi,mpeg,mpegts,ogg,flv"


def main(timeout_ms: int) -> None:
    signal.setitimer(signal.ITIMER_REAL, timeout_ms / 1000)  # Ends it even if the service is gone.
    import av

    with av.open(sys.stdin.buffer, "r", options={"format_whitelist": _CONTAINERS}) as video:
        frame = next(video.decode(video=0))
        picture = frame.to_image().rotate(frame.rotation, expand=True)  # type: ignore[no-untyped-call]
    picture.save(sys.stdout.buffer, "JPEG", quality=85)


if __name__ == "__main__":
    main(int(sys.argv[1]))
