"""Chats that hold nothing to remove."""

from chatgate.contract.jsonio import Json
from chatgate.suite.export.samples.chat import MESSAGES, PLACES, Chat, closed, opened
from chatgate.suite.export.samples.pictures import kept
from chatgate.suite.export.samples.plant import Plant, sample

ORDINARY_TEXTS = {
    "code that handles secrets": (
        "```python\ndef check(password: str, max_tokens=4096):\n"
        '    token = lexer.next()\n    key = "name"\n    return token.kind == key\n```'
    ),
    "a commit and a UUID": f"See {'9fceb02d0a' * 4} and 123e4567-e89b-42d3-a456-426614174000",
    "names that resemble keys": "For task-scheduling-and-planning-work, ask ops@example.invalid",
    "relative paths and a URL": "Edit src/pages/index.tsx, then read https://example.invalid:8443/guide/intro",
    "many scripts": "中文 日本語 한국어 עברית العربية e\u0301 ﬁ 👩\u200d💻 🎉",
    "escapes": r'50% of a&amp;b is "x\n" \\ \u0041 %41 $5 a<b>c ${name} {{value}}',
    "white space": "one\ttwo  three\n\n\n    four  \nfive",
    "Markdown inside code": (
        "```\n![alt](https://example.invalid/a.png)\n[go](javascript:void(0))\n"
        "https://example.invalid/search?page=2#top\n```"
    ),
}
# A product may clean the query of a URL in a command, and may read a tool's output as Markdown.
_ONLY_IN_MESSAGES = ("Markdown inside code",)


def ordinary_text(plant: Plant, name: str, place: str) -> str:
    return f"{plant.word(name + place, 9)}\n\n{ORDINARY_TEXTS[name]}\n\nend"


def ordinary_places() -> list[tuple[str, str]]:
    return [
        (name, place)
        for name in ORDINARY_TEXTS
        for place in PLACES
        if place in MESSAGES or name not in _ONLY_IN_MESSAGES
    ]


@sample
def ordinary(plant: Plant) -> Json:
    chat = opened(plant)
    for name, place in ordinary_places():
        PLACES[place](chat, ordinary_text(plant, name, place))
    return closed(plant, chat)


def _markdown(plant: Plant) -> str:
    mark = plant.marker
    return f"""# Heading {mark("a heading")}

Some **{mark("bold text")}**, `{mark("inline code")}` and a [{mark("a link's text")}](https://example.invalid/guide).

- first {mark("a list item")}
  1. nested {mark("a nested list item")}

> {mark("a quotation")}

| Name | Value |
|---|---|
| {mark("a table cell")} | 2 |

```python
def {mark("highlighted code")}():
    return 1
```

```diff
-{mark("a removed line of a diff")}
+{mark("an added line of a diff")}
```

```unheard-of
{mark("code in an unknown language")}
```
"""


def _tall(plant: Plant, place: str) -> str:
    lines = [f"line {number}" for number in range(70)]
    for number, part in ((0, "start"), (35, "middle"), (69, "end")):
        lines[number] += f" {plant.marker(f'the {part} of {place}')}"
    return "\n".join(lines)


def _wide(plant: Plant, place: str) -> str:
    return "wide text " * 40 + plant.marker(f"the end of a long line of {place}")


def _work(plant: Plant, chat: Chat) -> None:
    mark = plant.marker
    chat.call("read_file", {"file_path": mark("the path of a read") + ".txt"}, _tall(plant, "a file"))
    written = {
        "file_path": mark("the path of a write") + ".py",
        "content": f"x = {mark('written content')}\n",
    }
    chat.call("write_file", written, "ok")
    edit = {"old_string": mark("the old side of an edit"), "new_string": mark("the new side of an edit")}
    chat.call("edit", {"file_path": "main.py", **edit}, "ok")
    chat.shell(f"make {mark('a command')}", _wide(plant, "output"))
    chat.shell("make check", f"failed: {mark('the error of a failed tool')}", failed=True)
    steps = [
        {"id": "1", "content": mark("a finished step of a plan"), "status": "completed"},
        {"id": "2", "content": mark("an open step of a plan"), "status": "pending"},
    ]
    chat.call("todo_write", {"todos": steps}, "ok", resultDisplay={"type": "todo_list", "todos": steps})


@sample
def showcase(plant: Plant) -> Json:
    chat = opened(plant)
    chat.think(f"First, {plant.marker('a thought')}.")
    chat.reply(_markdown(plant))
    _work(plant, chat)
    chat.user(_tall(plant, "a long prompt"))
    chat.reply(f"```\n{_tall(plant, 'long code')}\n```\n\n```\n{_wide(plant, 'code')}\n```")
    return closed(plant, chat)


@sample
def rasters(plant: Plant) -> Json:
    chat = opened(plant)
    kinds = ("png", "jpeg", "gif", "webp")
    chat.user("Look.", *(kept(plant, f"an attached {kind.upper()}", kind).part for kind in kinds))
    chat.reply(
        "\n\n".join(f"![x]({kept(plant, f'a {kind.upper()} in Markdown', kind).url})" for kind in kinds)
    )
    return closed(plant, chat)


def diagram(label: str) -> str:
    return f"```mermaid\ngraph TD\n  A[{label}] --> B[Next]\n```"


@sample
def drawn(plant: Plant) -> Json:
    chat = opened(plant)
    formula = f"$$\n\\frac{{{plant.label('a formula')}}}{{2}}\n$$"
    chat.reply(f"{formula}\n\n{diagram(plant.label('a diagram'))}\n\n")
    return closed(plant, chat)


@sample
def not_drawable(plant: Plant) -> Json:
    mark = plant.marker
    chat = opened(plant)
    chat.reply(
        f"```mermaid\ngraph TD\n  {mark('the source of a broken diagram')} -->> [[(\n```\n\n"
        f"Then {mark('the paragraph after a broken diagram')}.\n\n"
        f"$$\n\\nosuchcommand{{{mark('the source of a broken formula')}\n$$\n\n"
        f"```echarts\n{{ {mark('the source of a broken chart')}\n```\n\n"
        f"```diff\n@@ {mark('the source of a broken diff')}\n```"
    )
    return closed(plant, chat)


FROM_RECORDS = {"projectName": "orchard", "gitBranch": "feature-pears", "model": "model-seven"}
FROM_THE_HOST = {
    "title": "Pruning the orchard",
    "startedAt": "2030-01-01T00:00:00.000Z",
    "exportedAt": "2030-02-03T04:05:06.000Z",
    "repository": "orchard",
    "channel": "terminal",
    "promptCount": 1,
    "contextUsagePercent": 12,
    "contextWindowSize": 200_000,
    "totalTokens": 2**53 - 1,
    "filesWritten": 3,
    "linesAdded": 40,
    "linesRemoved": 0,
}


@sample
def metadata(plant: Plant) -> Json:
    known = {"cwd": "/srv/orchard", "gitBranch": FROM_RECORDS["gitBranch"], "model": FROM_RECORDS["model"]}
    chat = Chat(**known)
    chat.user("Prune it.")
    return closed(plant, chat, **known, **FROM_THE_HOST)
