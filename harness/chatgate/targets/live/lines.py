"""Wire messages as JSON Lines, in which half a surrogate pair survives any adapter."""

from chatgate.contract import jsonio
from chatgate.contract.jsonio import Json


def as_lines(messages: list[Json]) -> str:
    return b"".join(jsonio.dumps(message) + b"\n" for message in messages).decode()


def messages_in(lines: str) -> list[Json]:
    return [jsonio.loads(line.encode()) for line in lines.split("\n") if line]
