"""The typed preview of a tool call, as HTML."""

from collections.abc import Callable
from pathlib import PurePosixPath

from chatgate.contract.jsonio import Json
from chatgate.reference.export.page.markup import badge, element, escape, image, link_start, verbatim
from chatgate.reference.export.page.rich import Rich

_STEP_MARKS = {"pending": "○", "in_progress": "◐", "completed": "●"}


def _line(*html: str) -> str:
    return f'<p class="line">{" ".join(filter(None, html))}</p>' if any(html) else ""


def _aside(text: object) -> str:
    return element("span", "aside", text)


def _prose(text: object) -> str:
    return element("p", "line literal", text)


def options(choices: list[Json]) -> str:
    items = "".join(
        f"<li>{escape(choice['label'])} {_aside(choice.get('description'))}</li>" for choice in choices
    )
    return f'<ul class="options">{items}</ul>' if items else ""


def _ask_user_question(preview: Json, _: Rich) -> str:
    return "".join(
        _line(element("strong", "header", question.get("header")), escape(question["question"]))
        + options(question["options"])
        for question in preview["questions"]
    )


def command(preview: Json, _: Rich) -> str:
    folder = preview.get("cwd", ".")
    return verbatim(preview["command"], "command") + _line(_aside(None if folder == "." else f"in {folder}"))


def _file_diff(preview: Json, rich: Rich) -> str:
    old, new, patch = preview.get("oldText", ""), preview.get("newText", ""), preview.get("patch")
    path = _line(element("code", "path", preview["path"]))
    return path + (rich.patch(patch) if patch else "") + (rich.change(old, new) if old or new else "")


def _file_read(preview: Json, _: Rich) -> str:
    lines = "lines {} to {}".format(*preview["range"]) if "range" in preview else None
    return _line(element("code", "path", preview["path"]), _aside(lines))


def _web_fetch(preview: Json, _: Rich) -> str:
    opener, url = link_start(preview["url"]), escape(preview["url"])
    return _line(_aside(preview.get("method")), f"{opener}{url}</a>" if opener else url)


def _mcp_invocation(preview: Json, _: Rich) -> str:
    called = _line(element("code", "path", preview["toolName"]), _aside(f"on {preview['serverId']}"))
    return called + verbatim(preview.get("argsSummary", ""))


def _code_block(preview: Json, rich: Rich) -> str:
    origin = preview.get("origin", "")
    language = preview.get("language") or PurePosixPath(origin).suffix[1:]
    head = _line(element("code", "path", origin), _aside(preview.get("language")))
    return head + rich.source(preview["code"], language.lower())


def _search(preview: Json, _: Rich) -> str:
    found = f"{preview['resultCount']:,} found" if "resultCount" in preview else None
    return _line(element("code", "path", preview["query"]), _aside(found)) + verbatim(
        "\n".join(preview.get("top", ()))
    )


def _tabular(preview: Json, _: Rich) -> str:
    head = "".join(f"<th>{escape(column)}</th>" for column in preview["columns"])
    rows = "".join(
        f"<tr>{''.join(f'<td>{escape(cell)}</td>' for cell in row)}</tr>" for row in preview["rows"]
    )
    total = f"{len(preview['rows']):,} of {preview['totalRows']:,} rows" if "totalRows" in preview else None
    return f'<div class="line"><table><thead><tr>{head}</tr></thead>{rows}</table>{_aside(total)}</div>'


def _image_generation(preview: Json, _: Rich) -> str:
    picture = image(preview["thumbnailUrl"], "Generated image") if "thumbnailUrl" in preview else ""
    return _prose(preview["prompt"]) + _line(picture, _aside(preview.get("model")))


def _subagent_delegation(preview: Json, _: Rich) -> str:
    return _line(_aside("Task for"), element("strong", "header", preview["agentName"])) + _prose(
        preview["task"]
    )


def _key_value(preview: Json, _: Rich) -> str:
    rows = "".join(
        f"<dt>{escape(row['label'])}</dt><dd>{escape(row['value'])}</dd>" for row in preview["rows"]
    )
    return f'<dl class="line pairs">{rows}</dl>'


def _todo_list(preview: Json, _: Rich) -> str:
    steps = preview["entries"]
    numbers = {step["id"]: str(number) for number, step in enumerate(steps, 1)}
    items = []
    for number, step in enumerate(steps, 1):
        blockers = ", ".join(numbers[blocker] for blocker in step.get("blockedBy", ()) if blocker in numbers)
        remarks = [
            f"{step['priority']} priority" if "priority" in step else "",
            blockers and f"after step {blockers}",
        ]
        items.append(
            f'<li class="{step["status"]}"><span class="mark">{_STEP_MARKS[step["status"]]} {number}</span> '
            f"<span>{escape(step['content'])} {_aside(' · '.join(filter(None, remarks)))}</span> "
            f"{badge(step['status'])}</li>"
        )
    summary = [
        f"{sum(step['status'] == 'completed' for step in steps)} of {len(steps)} done",
        f"revision {preview['revision']}" if "revision" in preview else "",
        "more steps were left out" if preview.get("truncated") else "",
    ]
    return f'<ol class="plan">{"".join(items)}</ol>{_line(_aside(" · ".join(filter(None, summary))))}'


PREVIEWS: dict[str, Callable[[Json, Rich], str]] = {
    "ask_user_question": _ask_user_question,
    "command": command,
    "file_diff": _file_diff,
    "file_read": _file_read,
    "web_fetch": _web_fetch,
    "mcp_invocation": _mcp_invocation,
    "code_block": _code_block,
    "search": _search,
    "tabular": _tabular,
    "image_generation": _image_generation,
    "subagent_delegation": _subagent_delegation,
    "key_value": _key_value,
    "todo_list": _todo_list,
    "generic": lambda preview, _: _prose(preview.get("summary")),
    "text": lambda preview, _: verbatim(preview["text"], "output"),
}


def render(preview: Json, rich: Rich) -> str:
    return PREVIEWS[preview["kind"]](preview, rich)
