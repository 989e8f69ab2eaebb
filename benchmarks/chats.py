"""Synthetic recordings for the benchmarks, in the shapes that stress a reducer."""

import json
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path

from chatgate.contract.jsonio import Json

SESSION = "5f0c2a9e-7b1d-4c3a-9e55-0d6f1b2c3a4d"
WORDS = "The worker takes a job and "
PROSE = "The worker takes a job, **charges** the card and only then calls `ack`, so a crash repeats it. "
CODE = "def handle(job):\n    if ledger.claim(job.id):  # once\n        charge(job.order, retries=3)\n" * 4
LAST_WORDS = "That was the last question"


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


# A reply's text by its number, and how many replies are usual.
REPLIES: dict[str, tuple[Callable[[int], str], int]] = {
    "secret-like text": (
        lambda n: f"API_KEY=sk-{n:024x} token: secret= https://u:p{n}@a.example/?k= " * 50,
        200,
    ),
    "unclosed Markdown": (lambda n: "[a](*b **c <d $e `f ![g][> " * 150, 200),
    "highlighted code": (lambda n: f"```python\n{CODE * 10}```", 200),
    "100 diagrams": (lambda n: f"```mermaid\ngraph LR; A{n}-->B-->C; B-->D\n```", 10),
}


def replies(text: Callable[[int], str], count: int) -> Iterator[Json]:
    return (chunk("agent_message", number, text(number)) for number in range(count))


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
    for turn in range(count // 4):
        yield from stored_turn(turn, WORDS * 20, [], WORDS * 50, WORDS * 60)


def stored_conversation(blocks: int) -> Iterator[Json]:
    """A prompt, a thought, a call and a reply in Markdown to each turn. Every fifth reply has code."""
    for turn in range(turns := blocks // 4):
        code = f"\n\n```python\n{CODE}```" * (turn % 5 == 0)
        reply = f"{PROSE * 4}\n\n- one\n- two{code}" + f"\n\n{LAST_WORDS}" * (turn == turns - 1)
        yield from stored_turn(turn, f"Question {turn}", [{"text": PROSE, "thought": True}], CODE, reply)


def stored_turn(turn: int, prompt: str, thoughts: list[Json], output: str, reply: str) -> Iterator[Json]:
    tool = {"id": f"call-{turn}", "name": "read_file"}
    steps = (
        ("user", [{"text": prompt}]),
        ("assistant", [*thoughts, {"functionCall": tool | {"args": {"file_path": "a.py"}}}]),
        ("tool_result", [{"functionResponse": tool | {"response": {"output": output}}}]),
        ("assistant", [{"text": reply}]),
    )
    for number, (role, parts) in enumerate(steps, 4 * turn):
        chain = {"uuid": f"r{number}", "parentUuid": f"r{number - 1}" if number else None}
        place = {"sessionId": SESSION, "timestamp": "2024-01-01T00:00:00.000Z", "cwd": "/srv/demo"}
        result = {"toolCallResult": {"callId": tool["id"], "status": "success"}}
        message = {"role": "model" if role == "assistant" else "user", "parts": parts}
        yield chain | place | {"type": role, "message": message} | (result if role == "tool_result" else {})


def write(path: Path, messages: Iterable[Json]) -> Path:
    with path.open("w", encoding="utf-8") as file:
        file.writelines(json.dumps(message, ensure_ascii=False) + "\n" for message in messages)
    return path
