"""Synthetic recordings for the benchmarks, in the shapes that stress a reducer."""

import json
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path

from chatgate.contract.jsonio import Json

SESSION = "5f0c2a9e-7b1d-4c3a-9e55-0d6f1b2c3a4d"
WORDS = "The worker takes a job and "


def chunk(kind: str, segment: object, text: str, **meta: object) -> Json:
    stamp = {"qwenTranscript": {"segmentId": f"segment-{segment}"}, **meta}
    return {"sessionUpdate": f"{kind}_chunk", "content": {"type": "text", "text": text}, "_meta": stamp}


def call(name: object, **meta: object) -> Json:
    head = {"sessionUpdate": "tool_call", "toolCallId": f"call-{name}", "title": "Read", "status": "pending"}
    return head | {"rawInput": {"file_path": f"src/{name}.py"}, "_meta": {"toolName": "read_file", **meta}}


def result(name: object) -> Json:
    content = [{"type": "content", "content": {"type": "text", "text": WORDS * 4}}]
    return {
        "sessionUpdate": "tool_call_update",
        "toolCallId": f"call-{name}",
        "status": "completed",
        "content": content,
    }


def usual(count: int, words: str = WORDS) -> Iterator[Json]:
    """Forty events and four blocks to a turn."""
    for turn in range(count // 40):
        yield chunk("user_message", f"{turn}-u", f"Question {turn}")
        yield from (chunk("agent_thought", f"{turn}-t", words) for _ in range(12))
        yield from (call(turn), result(turn))
        yield from (chunk("agent_message", f"{turn}-a", words) for _ in range(25))


SHAPES: dict[str, Callable[[int], Iterable[Json]]] = {
    "usual": usual,
    "CJK": lambda count: usual(count, "工作进程取得一个任务然后"),
    "one huge message": lambda count: [chunk("agent_message", 0, WORDS * 12 * count)],
    "tiny chunks of one segment": lambda count: (chunk("agent_message", 0, "a") for _ in range(count)),
    "parallel tools": lambda count: (step(number) for step in (call, result) for number in range(count // 2)),
    "one id reused by every call": lambda count: (
        step(0) for _ in range(count // 2) for step in (call, result)
    ),
    "deep nesting": lambda count: (
        call(depth, parentToolCallId=f"call-{depth - 1}") for depth in range(count)
    ),
}


def events(updates: Iterable[Json]) -> Iterator[Json]:
    for number, update in enumerate(updates, 1):
        data = {"sessionId": SESSION, "update": update}
        yield {
            "id": number,
            "v": 1,
            "type": "session_update",
            "data": data,
            "_meta": {"serverTimestamp": number},
        }


def records(count: int) -> Iterator[Json]:
    """Four records to a turn, of about a kilobyte each."""
    for number in range(count):
        name = f"call-{number // 4}"
        role, part = (
            ("user", {"text": WORDS * 20}),
            ("assistant", {"functionCall": {"id": name, "name": "read_file", "args": {"file_path": "a.py"}}}),
            (
                "tool_result",
                {"functionResponse": {"id": name, "name": "read_file", "response": {"output": WORDS * 50}}},
            ),
            ("assistant", {"text": WORDS * 60}),
        )[number % 4]
        head = {
            "uuid": f"r{number}",
            "parentUuid": f"r{number - 1}" if number else None,
            "sessionId": SESSION,
        }
        outcome = {"toolCallResult": {"callId": name, "status": "success"}} if role == "tool_result" else {}
        message = {"role": "model" if role == "assistant" else "user", "parts": [part]}
        yield head | {"timestamp": "2024-01-01T00:00:00.000Z", "type": role, "message": message} | outcome


def write(path: Path, messages: Iterable[Json]) -> Path:
    with path.open("w", encoding="utf-8") as file:
        file.writelines(json.dumps(message, ensure_ascii=False) + "\n" for message in messages)
    return path
