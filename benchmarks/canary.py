"""Time the canary scan against one SHA-256 pass: python benchmarks/canary.py"""

import base64
import hashlib
import html
import json
import random
import timeit
from pathlib import Path

from chatgate.probes.canary import Scanner

SIZE = 32 << 20
CANARIES = {f"field {n}": f"canary{hashlib.sha256(bytes([n])).hexdigest()[:14]}" for n in range(200)}


def repeated(text: str, size: int) -> bytes:
    return (text.encode() * (size // len(text) + 1))[:size]


def main() -> None:
    code = Path(json.__file__).with_name("decoder.py").read_text()
    picture = b"data:image/png;base64," + base64.b64encode(b"\x89PNG\r\n\x1a\n" + random.randbytes(12 << 20))
    inputs = {
        "an export: half picture, half escaped code": (
            picture + repeated(html.escape(code), SIZE // 4) + repeated(json.dumps(code), SIZE // 4)
        ),
        "one picture": picture * 2,
        "a page of 64 KiB": repeated(html.escape(code), 64 << 10),
        "worst case: 1 MiB, every byte escaped": b"".join(b"%%%02X" % b for b in repeated(code, 349_525)),
    }
    build = min(timeit.repeat(lambda: Scanner(CANARIES), number=1, repeat=3))
    print(f"building the scanner for {len(CANARIES)} canaries: {build * 1000:.0f} ms")
    scanner = Scanner(CANARIES)
    for name, data in inputs.items():
        scan = min(timeit.repeat(lambda data=data: scanner.scan(data), number=1, repeat=5))
        digest = min(timeit.repeat(lambda data=data: hashlib.sha256(data), number=1, repeat=5))
        print(f"{name}: {len(data) / 2**20:.1f} MiB in {scan * 1000:.1f} ms, {scan / digest:.1f} x SHA-256")


if __name__ == "__main__":
    main()
