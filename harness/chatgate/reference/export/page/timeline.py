"""The blocks of a document as HTML, each subagent's work inside the call that started it."""

from collections import defaultdict
from collections.abc import Callable

from chatgate.contract.jsonio import Json
from chatgate.reference.export import references
from chatgate.reference.export.page import markdown, previews
from chatgate.reference.export.page.markup import badge, element, escape, image, verbatim
from chatgate.reference.export.page.rich import Rich
from chatgate.reference.export.rasters import Raster

# Deeper subagents follow their parent at the same depth, so that the column stays wide enough to read.
MAX_INDENT = 4


def _prose(block: Json, rich: Rich) -> str:
    pictures = "".join(
        image(Raster(picture["mimeType"], picture["data"]).uri, "Attached image")
        for picture in block.get("images", ())
    )
    gallery = f'<p class="gallery">{pictures}</p>' if pictures else ""
    return f'<div class="prose" dir="auto">{markdown.render(block["text"], rich)}{gallery}</div>'


def _user(block: Json, rich: Rich) -> str:
    return f'<article class="user"><p class="speaker">User</p>{_prose(block, rich)}</article>'


def _assistant(block: Json, rich: Rich) -> str:
    usage, tokens = block.get("usage"), None
    if usage:
        cached = f" ({usage['cachedTokens']:,} cached)" if usage.get("cachedTokens") else ""
        tokens = f"{usage['inputTokens']:,} tokens in{cached} · {usage['outputTokens']:,} out"
    return f'<article class="assistant">{_prose(block, rich)}{element("p", "usage", tokens)}</article>'


def _thought(block: Json, rich: Rich) -> str:
    return f'<details class="thought" open><summary>Thinking</summary>{_prose(block, rich)}</details>'


def _card_start(css_class: str, kind: str | None, title: str, state: str) -> str:
    label = element("span", "kind", None if kind == title else kind)
    return (
        f'<details class="card {css_class}" open><summary><span class="title">{label} {escape(title)}</span> '
        f"{badge(state) if state else ''}</summary>"
    )


def _tool_start(block: Json, rich: Rich) -> str:
    kind = " · ".join(filter(None, (block.get("toolName"), block.get("subagentType"))))
    return _card_start("tool", kind, block["title"], block["status"]) + previews.render(
        block["preview"], rich
    )


def _tool_end(block: Json, rich: Rich) -> str:
    result: Json = block.get("resultPreview") or block["preview"]
    says_nothing_new = result in (
        block["preview"],
        {"kind": "generic", "summary": block["status"].capitalize()},
    )
    html = "" if says_nothing_new else previews.render(result, rich)
    return f'<div class="result">{html}</div></details>' if html else "</details>"


def _permission(block: Json, rich: Rich) -> str:
    start = _card_start("permission", "Permission", block["title"], block.get("resolved", "pending"))
    subject = previews.render(block["preview"], rich) if "preview" in block else ""
    return f"{start}{subject}{previews.options(block['options'])}</details>"


def _shell(block: Json, rich: Rich) -> str:
    title = "Shell command" if "command" in block else "Shell output"
    start = _card_start("shell", None, title, "stderr" if block.get("stream") == "stderr" else "")
    command = previews.command(block, rich) if "command" in block else ""
    output = f'<div class="result">{verbatim(block["text"], "output")}</div>' if block["text"] else ""
    return f"{start}{command}{output}</details>"


def _notice(block: Json, _: Rich) -> str:
    label = {"error": "Error", "prompt_cancelled": "Cancelled"}.get(block["kind"])
    text = escape(block.get("text") or block.get("reason", ""))
    cause = " · ".join(dict.fromkeys(filter(None, map(block.get, ("errorKind", "code", "source")))))
    parts = filter(None, (element("strong", "label", label), text, element("span", "aside", cause)))
    return f'<p class="notice {block["kind"]}">{" ".join(parts)}</p>'


BLOCKS: dict[str, Callable[[Json, Rich], str]] = {
    "user": _user,
    "assistant": _assistant,
    "thought": _thought,
    "tool": _tool_start,
    "permission": _permission,
    "shell": _shell,
    "user_shell": _shell,
    "status": _notice,
    "error": _notice,
    "prompt_cancelled": _notice,
}


def render(blocks: list[Json], rich: Rich) -> str:
    owners = references.Owners(blocks).of
    children: dict[int | None, list[int]] = defaultdict(list)
    shown = list(blocks)
    for position, block in enumerate(blocks):
        parent = owners.get(position)
        if block["kind"] == "permission" and parent is not None:
            # A permission stands beside its call, and does not repeat what the call shows.
            if block["preview"] == blocks[parent]["preview"]:
                shown[position] = {name: value for name, value in block.items() if name != "preview"}
            parent = owners.get(parent)
        children[parent].append(position)

    out, after_prompt = [], True
    pending = [(position, 0, False) for position in reversed(children[None])]
    while pending:
        position, depth, closing = pending.pop()
        block, inner = shown[position], children.get(position, ())
        nests = bool(inner) and depth < MAX_INDENT
        if closing:
            out.append("</div>" * nests + _tool_end(block, rich))
            continue
        if after_prompt and block["kind"] in ("assistant", "thought", "tool"):
            out.append('<p class="speaker answer">Assistant</p>')
            after_prompt = False
        after_prompt |= block["kind"] == "user" and not depth
        out.append(BLOCKS[block["kind"]](block, rich) + '<div class="lane">' * nests)
        if block["kind"] == "tool":
            work = [(child, depth + nests, False) for child in reversed(inner)]
            end = [(position, depth, True)]
            pending += end + work if nests else work + end
    return "\n".join(out) or '<p class="notice">This chat is empty.</p>'
