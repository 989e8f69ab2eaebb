"""Conversations too long, wide or deep to keep as cases. Limits and caches show only at such sizes."""

from chatgate.contract.jsonio import Json
from chatgate.scenario.strategies import HUGE, PIXEL

# Each has been trimmed, normalised or taken for a line end by some library.
_ODD_CHARACTERS = [
    "\ufeffa",
    "\x00",
    "\x1b[31m",
    "\r",
    "\x85",
    "\xa0",
    "\u200b",
    "\u202e",
    "\ufb01",
    "\\n",
    "&lt;",
]


def long_chat(turns: int = 220) -> list[Json]:
    """Four blocks to a turn. The default stays under a window of 1,000 blocks, and goes past 1,000 events."""
    return [
        {
            "prompt": f"Question {turn}",
            "steps": [
                {"think": f"Thought {turn}"},
                {"tool": "read_file", "args": {"file_path": f"{turn}.txt"}, "result": f"Result {turn}"},
                {"say": ["Answer ", str(turn)]},
            ],
        }
        for turn in range(turns)
    ]


def wide_turn() -> list[Json]:
    calls = [{"tool": "read_file", "args": {"file_path": f"{n}.txt"}, "result": str(n)} for n in range(70)]
    lines = [f"line {number}\n" for number in range(300)]
    steps = [
        {"parallel": calls},
        {"plan": [{"id": f"t{n}", "content": f"Step {n}", "status": "pending"} for n in range(110)]},
        {"tool": "write_file", "args": {"file_path": "a.txt", "content": HUGE[:70_000]}},
        {"shell": [{"stdout": line} for line in (*lines, HUGE[:70_000])]},
        {"say": [*lines, *_ODD_CHARACTERS]},
    ]
    return [
        {"prompt": _ODD_CHARACTERS, "images": [{"mimeType": "image/png", "data": PIXEL}] * 24, "steps": steps}
    ]


def deep_turn() -> list[Json]:
    step: Json = {"say": "At the bottom"}
    for depth in range(12):
        task = {"subagent_type": "explorer", "prompt": f"Level {depth}"}
        step = {"tool": "task", "args": task, "steps": [step, {"say": f"Back at {depth}"}], "result": "Done"}
    return [{"prompt": "Dig", "steps": [step]}]
