"""The real `@qwen-code/sdk`, behind the thin Node adapter beside this file."""

from pathlib import Path

from chatgate.targets.npm import installed, node_program

DEFAULT_VERSION = "0.1.14"


def adapter_command(version: str | None = None) -> list[str]:
    node = node_program("node")
    folder = installed("@qwen-code/sdk", version or DEFAULT_VERSION)
    return [
        node,
        str(Path(__file__).with_suffix(".mjs")),
        str(folder / "node_modules" / "@qwen-code" / "sdk"),
    ]
