"""The one interface through which checks reach a target, in this process or in another."""

import json
from functools import cache
from typing import Any, Protocol

import jsonschema_rs

from chatgate.contract.data import SCHEMAS
from chatgate.contract.errors import BlockedError, TargetError
from chatgate.contract.jsonio import Json

PROTOCOL_VERSION = 1


class Channel(Protocol):
    """Carries one request and brings back its result, or raises TargetError or BlockedError."""

    def request(self, operation: str, params: Json) -> Any: ...

    def close(self) -> None: ...


class Target:
    """Holds every reply against the protocol's schema, so that a check can rely on its shape."""

    def __init__(self, channel: Channel, handshake: Json | TargetError | None = None) -> None:
        self._channel = channel
        self._handshake = handshake

    @property
    def handshake(self) -> Json:
        if self._handshake is None:
            try:
                self._handshake = self._exchange("hello", {"protocol": PROTOCOL_VERSION})
            except (TargetError, BlockedError) as error:
                self._handshake = TargetError(f"no handshake: {error}")
        if isinstance(self._handshake, TargetError):
            raise TargetError(str(self._handshake))
        return self._handshake

    def offers(self, name: str) -> bool:
        """Whether the handshake declares this operation."""
        return name in self.handshake["operations"]

    def reads(self, source: str) -> bool:
        return source in self.handshake.get("sources", ())

    def has_consumer(self, consumer: str) -> bool:
        return consumer in self.handshake["consumers"]

    def call(self, operation: str, /, **params: Any) -> Json:
        if not self.offers(operation):
            raise BlockedError(f"the target does not offer the operation {operation!r}")
        return self._exchange(operation, params)

    def close(self) -> None:
        self._channel.close()

    def _exchange(self, operation: str, params: Json) -> Json:
        reply: Json = self._channel.request(operation, params)
        validator = message_validator(f"{operation}.reply")
        if not validator.is_valid(reply):
            error = next(validator.iter_errors(reply))
            place = "/".join(map(str, error.instance_path)) or "the result"
            raise TargetError(f"malformed reply to {operation!r}: at {place}, {error.message}")
        return reply


@cache
def message_validator(name: str) -> jsonschema_rs.Draft202012Validator:
    """The schema of `<operation>.request` or `<operation>.reply`. Its errors quote no value."""
    for path in sorted(SCHEMAS.glob("adapter-*.schema.json")):
        schema = json.loads(path.read_bytes())
        if name in schema["$defs"]:
            return jsonschema_rs.Draft202012Validator(schema | {"$ref": f"#/$defs/{name}"}, mask="the value")
    raise LookupError(f"the adapter protocol has no message {name!r}")
