"""An adapter's handshake, held against what the protocol knows."""

import json
from collections.abc import Iterable
from typing import Any

from chatgate.contract.authored import did_you_mean
from chatgate.contract.data import SCHEMAS
from chatgate.contract.jsonio import Json

_SCHEMAS_OF = {"transcript": ("transcript", "export"), "artifacts": ("artifacts",)}


def describe_handshake(handshake: Json) -> list[str]:
    properties = _definitions("handshake")["hello.reply"]["properties"]
    wanted = {
        "operations": _operations(part for name in handshake["contracts"] for part in _SCHEMAS_OF[name])
    }
    if "transcript" in handshake["contracts"]:
        wanted["sources"] = properties["sources"]["items"]["enum"]
    consumers = properties["consumers"]["items"]["enum"]
    wanted["consumers"] = [
        name
        for name in consumers
        if ("artifacts" if name == "artifacts" else "transcript") in handshake["contracts"]
    ]
    lines = [
        f"{handshake['name']} {handshake['version']}",
        f"  contracts   {', '.join(handshake['contracts'])}",
    ]
    gaps = []
    for key, names in wanted.items():
        declared = handshake.get(key, [])
        missing = [name for name in names if name not in declared]
        lines.append(f"  {key:12}{(', '.join(declared) or 'none') if missing else 'all'}")
        if missing:
            gaps.append(f"  {key:12}{', '.join(missing)}")
    return [*lines, "Not declared, so the checks that need them will be blocked:", *gaps] if gaps else lines


def misspellings(handshake: Json) -> list[str]:
    """Names that a run would pass over in silence."""
    keys = _definitions("handshake")["hello.reply"]["properties"]
    parts = (path.name.split(".")[0].removeprefix("adapter-") for path in SCHEMAS.glob("adapter-*.json"))
    operations = _operations(parts)
    return [
        f"unknown {what} {name!r}: {did_you_mean(name, known)}"
        for what, names, known in (
            ("key", handshake, keys),
            ("operation", handshake["operations"], operations),
        )
        for name in names
        if name not in known
    ]


def _operations(parts: Iterable[str]) -> list[str]:
    messages = (name for part in parts for name in _definitions(part))
    return [name.removesuffix(".request") for name in messages if name.endswith(".request")]


def _definitions(part: str) -> Any:
    return json.loads((SCHEMAS / f"adapter-{part}.schema.json").read_bytes())["$defs"]
