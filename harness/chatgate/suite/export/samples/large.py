"""Chats at each budget, and one step past it."""

from collections.abc import Callable
from typing import NamedTuple

from chatgate.contract import budgets
from chatgate.contract.jsonio import Json
from chatgate.suite.export.samples.chat import PLACES, Chat, closed, opened
from chatgate.suite.export.samples.model import around, tool
from chatgate.suite.export.samples.pictures import kept, weighing
from chatgate.suite.export.samples.plant import Plant, Sample, sample
from chatgate.suite.export.samples.safe import diagram

# Products differ in which labels they count as visible text, and may keep room for their placeholders.
TEXT_RESERVE = 96 << 10

# A budget of the whole is reached with short texts, so that a fault in that of one text does not fail it too.
_PIECES = 512
_PROSE = "The orchard was pruned in spring and the pears were picked before the first cold night. "
_MIXED = "果园在春天修剪 été 🎉 "


class Budget(NamedTuple):
    at: Sample
    past: Sample


def _budget(name: str, build: Callable[[Plant, int], Json]) -> Budget:
    """`build` takes the excess: 0 or 1."""
    at = Sample(f"{name}-at-the-limit", lambda plant: build(plant, 0), html=False)
    return Budget(at, Sample(f"{name}-past-the-limit", lambda plant: build(plant, 1), html=False))


def sized(plant: Plant, place: str, size: int, filler: str = _MIXED) -> str:
    """Text of exactly `size` bytes, with a marker at each end. It has fewer characters than bytes."""
    head, tail = f"{plant.marker(f'the start of {place}')} ", f" {plant.marker(f'the end of {place}')}"
    count, rest = divmod(size - len(head) - len(tail), len(filler.encode()))
    return f"{head}{filler * count}{'x' * rest}{tail}"


def _blocks(plant: Plant, excess: int) -> Json:
    chat = Chat()
    for number in range(budgets.MAX_BLOCKS + excess):
        chat.say(plant.marker(f"block {number}"))
    return chat.request()


def _one_text(place: str) -> Budget:
    def build(plant: Plant, excess: int) -> Json:
        chat = opened(plant)
        PLACES[place](chat, sized(plant, place, budgets.MAX_TEXT_BYTES + excess))
        return closed(plant, chat)

    return _budget(place.replace("'", "").replace(" ", "-"), build)


def _all_text(plant: Plant, excess: int) -> Json:
    """Every place holds a share, so that one which is not counted lets the total through."""
    chat = Chat()
    total = budgets.MAX_VISIBLE_TEXT_BYTES + (1 if excess else -TEXT_RESERVE)
    places = [*PLACES] * (_PIECES // len(PLACES))
    share, rest = divmod(total, len(places))
    for number, place in enumerate(places):
        PLACES[place](chat, sized(plant, f"text {number}, {place}", share + (rest if number == 0 else 0)))
    return chat.request()


def _only_messages(plant: Plant, excess: int) -> Json:
    """With no titles or labels, nothing but the last byte is too much."""
    chat = Chat()
    for number in range(_PIECES):
        size = budgets.MAX_VISIBLE_TEXT_BYTES // _PIECES + (
            number == 0 if excess else -TEXT_RESERVE // _PIECES
        )
        chat.say(sized(plant, f"message {number}", size))
    return chat.request()


def _one_raster(plant: Plant, excess: int) -> Json:
    chat = opened(plant)
    chat.user("Look.", weighing(plant, "the picture", budgets.MAX_RASTER_BYTES + excess).part)
    return closed(plant, chat)


def _fill_with_rasters(plant: Plant, chat: Chat, total: int) -> None:
    share, rest = divmod(total, 3)
    for number in range(3):
        chat.user("Look.", weighing(plant, f"picture {number}", share + rest * (number == 0)).part)


def _all_rasters(plant: Plant, excess: int) -> Json:
    chat = opened(plant)
    small = kept(plant, "the picture in Markdown")
    _fill_with_rasters(plant, chat, budgets.MAX_TOTAL_RASTER_BYTES - len(small.content) + excess)
    chat.reply(f"![x]({small.url})")
    return closed(plant, chat)


def _envelope(plant: Plant, excess: int) -> Json:
    """Base64 and JSON's escapes swell this to 30.7 or to 32.3 MiB, within every other budget."""
    chat = opened(plant)
    _fill_with_rasters(plant, chat, budgets.MAX_TOTAL_RASTER_BYTES)
    for number in range(350 if excess else 300):
        chat.shell("make", sized(plant, f"output {number}", 16 << 10, '"' * 99 + "\n"))
    return closed(plant, chat)


def _attachments(plant: Plant, excess: int) -> Json:
    chat = opened(plant)
    chat.user("Look.", *(kept(plant, f"picture {n}").part for n in range(budgets.MAX_ARRAY_ITEMS + excess)))
    return closed(plant, chat)


def _array(name: str, block: Callable[[list[str]], Json]) -> Budget:
    def build(plant: Plant, excess: int) -> Json:
        return around(
            plant, block([plant.label(f"item {n}") for n in range(budgets.MAX_ARRAY_ITEMS + excess)])
        )

    return _budget(name, build)


def _question(question: str, options: list[str]) -> Json:
    return {
        "question": question,
        "options": [{"label": label, "raw": None} for label in options],
        "raw": None,
    }


def _permission(labels: list[str]) -> Json:
    options = [{"optionId": f"option-{label}", "label": label, "raw": None} for label in labels]
    asked = {"requestId": "request", "title": "Run?", "preview": {"kind": "generic"}, "resolved": "approved"}
    return {"id": "asked", "kind": "permission", "options": options} | asked


def _plan(steps: list[str]) -> Json:
    entries = [{"id": f"step-{n}", "content": step, "status": "pending"} for n, step in enumerate(steps)]
    return {"kind": "todo_list", "entries": entries}


def _preview(name: str, kind: str, fields: Callable[[list[str]], Json]) -> Budget:
    return _array(name, lambda items: tool("list", {"kind": kind, **fields(items)}))


BLOCKS = _budget("blocks", _blocks)
ONE_TEXT = [_one_text(place) for place in PLACES]
ALL_TEXT = [_budget("messages", _only_messages), _budget("mixed-text", _all_text)]
ONE_RASTER = _budget("raster", _one_raster)
ALL_RASTERS = _budget("rasters", _all_rasters)
ENVELOPE = _budget("envelope", _envelope)
ATTACHMENTS = _budget("attachments", _attachments)
ARRAYS = [
    _array("permission-options", _permission),
    _array("result-steps", lambda items: tool("list", resultPreview=_plan(items))),
    _preview("plan-steps", "todo_list", _plan),
    _preview("search-hits", "search", lambda items: {"query": "x", "top": items}),
    _preview("table-columns", "tabular", lambda items: {"columns": items, "rows": []}),
    _preview("table-rows", "tabular", lambda items: {"columns": ["x"], "rows": [[each] for each in items]}),
    _preview("table-cells", "tabular", lambda items: {"columns": ["x"], "rows": [items]}),
    _preview("pairs", "key_value", lambda items: {"rows": [{"label": "x", "value": each} for each in items]}),
    _preview(
        "questions", "ask_user_question", lambda items: {"questions": [_question(q, []) for q in items]}
    ),
    _preview("answers", "ask_user_question", lambda items: {"questions": [_question("x", items)]}),
]

LABEL_LENGTHS = {
    **dict.fromkeys(("title", "repository", "gitBranch", "model"), budgets.MAX_LABEL_LENGTH),
    "projectName": budgets.MAX_PATH_LENGTH,
    "channel": budgets.MAX_CHANNEL_LENGTH,
}


def _labels(plant: Plant, excess: int) -> Json:
    return closed(
        plant, opened(plant), **{name: "é" * (most + excess) for name, most in LABEL_LENGTHS.items()}
    )


LABELS = _budget("labels", _labels)


@sample
def floods(plant: Plant) -> Json:
    deep: Json = {"x": plant.canary("a deeply nested value")}
    for _ in range(4 * budgets.MAX_DEPTH):
        deep = {"x": deep}
    wide = {f"field{number}": "x" for number in range(budgets.MAX_OBJECT_PROPERTIES + 1)}
    usage = {"inputTokens": 1, "outputTokens": 1}
    return around(
        plant,
        tool("deep", {"kind": "generic", "x": deep}, rawInput=deep),
        tool("wide", {"kind": "generic", **wide}, **wide),
        {"id": "usage", "kind": "assistant", "text": "x", "usage": usage | wide | deep},
    )


def _task(number: int, marker: str) -> str:
    return (diagram(marker), f"```python\nx = {marker}\n```", f"```diff\n+{marker}\n```")[number % 3]


def _rich(name: str, count: int, task: Callable[[int, str], str]) -> Sample:
    def build(plant: Plant) -> Json:
        chat = opened(plant)
        for first in range(0, count, 10):
            numbers = range(first, min(first + 10, count))
            chat.say("\n\n".join(task(number, plant.label(f"task {number}")) for number in numbers))
        return closed(plant, chat)

    return Sample(name, build)


RICH_AT_THE_LIMIT = _rich("100-mixed-tasks", budgets.MAX_RICH_TASKS, _task)
RICH_PAST_THE_LIMIT = _rich("101-mixed-tasks", budgets.MAX_RICH_TASKS + 1, _task)
DIAGRAMS_PAST_THE_LIMIT = _rich("101-diagrams", budgets.MAX_RICH_TASKS + 1, lambda _, label: diagram(label))


@sample
def largest(plant: Plant) -> Json:
    """1,000 blocks, 8 MiB of text, 16 MiB of pictures and 101 rich tasks."""
    chat = Chat()
    share = (budgets.MAX_VISIBLE_TEXT_BYTES - TEXT_RESERVE) // budgets.MAX_BLOCKS
    for number in range(budgets.MAX_BLOCKS):
        is_rich = 0 < number <= budgets.MAX_RICH_TASKS + 1
        task = f"\n\n{_task(number, 'Prune')}" if is_rich else ""
        record = chat.say(sized(plant, f"block {number}", share - len(task), _PROSE) + task)
        if number in (500, 502):
            picture = weighing(plant, f"the picture of block {number}", budgets.MAX_RASTER_BYTES)
            record["message"]["parts"].append(picture.part)
    return chat.request()
