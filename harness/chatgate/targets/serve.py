"""The adapter's side of the protocol, for a target that lives in this process."""

from typing import BinaryIO

from chatgate.contract import jsonio
from chatgate.contract.errors import BlockedError, TargetError
from chatgate.contract.jsonio import Json
from chatgate.targets.reference import ReferenceChannel


def serve(channel: ReferenceChannel, requests: BinaryIO, replies: BinaryIO) -> None:
    """Answer each line of `requests` until it ends."""
    try:
        for line in requests:
            if not line.isspace():
                replies.write(jsonio.dumps(_answer(channel, line)) + b"\n")
                replies.flush()
    finally:
        channel.close()


def _answer(channel: ReferenceChannel, line: bytes) -> Json:
    try:
        request = jsonio.loads(line)
        number, operation = request["id"], str(request["op"])
    except (ValueError, LookupError, TypeError, RecursionError):
        return {"id": None, "error": 'a request is one line such as {"id": 1, "op": "hello", "params": {}}'}
    if operation not in channel.handlers:
        return {"id": number, "unsupported": "no such operation"}
    try:
        return {"id": number, "result": channel.handle(operation, request.get("params", {}))}
    except BlockedError as error:
        return {"id": number, "unsupported": str(error)}
    except TargetError as error:
        return {"id": number, "error": str(error)}
