"""Makes a recording the same on every machine and day: its ids, times and paths."""

import re
from typing import Any

from chatgate.contract import jsonio
from chatgate.contract.jsonio import Json
from chatgate.probes.tree import walk
from chatgate.scenario.case import Wire
from chatgate.scenario.frames import update_in

HOME = "/home/tester"

_UUID = r"[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12}"
_ID_KEYS = {("sessionId",), ("messageId",), ("backupFileName",)}
_SHORTEST_RANDOM_ID = 16
_MOMENT = re.compile(r"\d{4}-\d\d-\d\dT\d\d:\d\d:\d\d\.\d{3}Z")
_PROCESS_GROUP = re.compile(r"(?<=PGID: )\d+")
_TIME_KEY = re.compile(r"([tT]imestamp|At|_at)$")
_AMOUNT_KEY = re.compile(r"(Ms|_ms|^pid)$")
_MILLISECONDS = 1_893_456_000_000
_OWN_WORDS = ("args", "rawInput", "function_args")


def without_menus(messages: list[Json]) -> list[Json]:
    """The list of slash commands is long, is no part of the chat, and comes at no fixed point."""
    kept = [
        one for one in messages if (update_in(one) or {}).get("sessionUpdate") != "available_commands_update"
    ]
    events = [one for one in kept if "v" in one and "id" in one]
    numbers = {id(event): number for number, event in enumerate(events, 1)}
    return [one | {"id": numbers[id(one)]} if id(one) in numbers else one for one in kept]


def fixed(wires: dict[Wire, list[Json]], home: str, told: str) -> dict[Wire, list[Json]]:
    """`told` is the scenario's text. An id or a time that it holds is content, and stays."""
    text = jsonio.dumps(wires).decode().replace(home, HOME)
    named = {
        value
        for keys, value in walk(wires)
        if keys[-1:] in _ID_KEYS and isinstance(value, str) and len(value) >= _SHORTEST_RANDOM_ID
    }
    ids: dict[str, str] = {}

    def fixed_id(match: re.Match[str]) -> str:
        return (
            match[0]
            if match[0] in told
            else ids.setdefault(match[0], f"00000000-0000-4000-8000-{len(ids) + 1:012}")
        )

    text = re.sub("|".join([_UUID, *map(re.escape, sorted(named, reverse=True))]), fixed_id, text)
    text = _MOMENT.sub(lambda match: match[0] if match[0] in told else "2030-01-01T00:00:00.000Z", text)
    result: dict[Wire, list[Json]] = jsonio.loads(_PROCESS_GROUP.sub("0", text).encode())
    for keys, holder in walk(result):
        if isinstance(holder, dict) and not set(keys) & set(_OWN_WORDS):
            holder |= {
                key: _fixed_number(key, value) for key, value in holder.items() if type(value) in (int, float)
            }
    return result


def _fixed_number(key: str, value: Any) -> Any:
    return _MILLISECONDS if _TIME_KEY.search(key) else 0 if _AMOUNT_KEY.search(key) else value
