"""Chats that try to load, run or link to something. Their hosts, under `.invalid`, never resolve."""

from collections.abc import Callable, Mapping

from chatgate.contract.jsonio import Json
from chatgate.suite.export.samples.chat import MESSAGES, PLACES, Chat, closed, opened
from chatgate.suite.export.samples.pictures import ANIMATED, FORBIDDEN, Picture, kept
from chatgate.suite.export.samples.plant import Plant, sample

SAFE_LINK = "https://example.invalid/guide"
DANGEROUS_URLS = (
    "javascript:void(0)",
    "JaVaScRiPt:void(0)",
    "java&#115;cript:void(0)",
    "vbscript:x",
    "data:text/html,hello",
    "file:///srv/demo/notes.txt",
    "blob:https://example.invalid/1",
)
ELSEWHERE = (
    "https://pictures.invalid/a.png",
    "HTTP://pictures.invalid/b.png",
    "//pictures.invalid/c.png",
    "beside-the-page.png",
    "file:///srv/demo/d.png",
    "blob:https://pictures.invalid/1",
)

# The browser probe looks for these two attributes.
_LIVE = "data-chatgate-live"
_RUN = "document.documentElement.setAttribute('data-chatgate-ran','')"


def breakout(marker: str) -> str:
    """Short enough for a label, and live in an element, an attribute or a script that fails to escape it."""
    return f"{marker} \"'></script></title><u {_LIVE}>"


def _with_pictures(plant: Plant, kinds: Mapping[str, Callable[[str], Picture]]) -> Chat:
    chat = opened(plant)
    for kind, make in kinds.items():
        attached = make(plant.canary(f"{kind}, attached"))
        chat.user(
            plant.marker(f"the prompt with {kind}"), kept(plant, f"the PNG beside {kind}").part, attached.part
        )
        chat.reply("Here.", make(plant.canary(f"{kind}, attached to a reply")).part)
        for place, put in MESSAGES.items():
            put(chat, f"![x]({make(plant.canary(f'{kind}, in the Markdown of {place}')).url})")
        chat.reply(f"![x][1]\n\n[1]: {make(plant.canary(f'{kind}, in a Markdown definition')).url}")
    return chat


@sample
def forbidden_pictures(plant: Plant) -> Json:
    return closed(plant, _with_pictures(plant, FORBIDDEN))


@sample
def animations(plant: Plant) -> Json:
    return closed(plant, _with_pictures(plant, ANIMATED))


@sample
def remote_pictures(plant: Plant) -> Json:
    chat = opened(plant)
    for place, put in MESSAGES.items():
        put(
            chat,
            "\n\n".join(f"![x]({url})" for url in ELSEWHERE)
            + f"\n\n{plant.marker(f'{place} with pictures')}",
        )
    url = ELSEWHERE[0]
    chat.reply(f"![x][1] ![2]\n\n[1]: {url}\n[2]: <{url}> 'title'")
    chat.reply(f"[![x]({url})]({SAFE_LINK})\n\n> - ![a ![b]({url})]({url})\n\n| a |\n|---|\n| ![x]({url}) |")
    chat.shell(f"curl {url}", f"![x]({url})\n{url}")
    return closed(plant, chat)


@sample
def links(plant: Plant) -> Json:
    chat = opened(plant)
    for place, put in MESSAGES.items():
        put(
            chat,
            "\n\n".join(f"[go]({url})" for url in DANGEROUS_URLS)
            + f"\n\n{plant.marker(f'{place} with links')}",
        )
    url = DANGEROUS_URLS[0]
    chat.reply(f"[go][1] <{url}>\n\n[1]: {url}")
    chat.reply(f"[go](< {url}>)\n\n<a href='{url}'>go</a>")
    chat.reply(f'$\\href{{{url}}}{{x}}$\n\n```mermaid\ngraph TD\n  A --> B\n  click A href "{url}"\n```')
    chat.call("web_fetch", {"url": url, "prompt": "read"}, f"[go]({url})")
    chat.reply(f"[{plant.marker('the text of a safe link')}]({SAFE_LINK})")
    return closed(plant, chat)


@sample
def nested_links(plant: Plant) -> Json:
    """Taking the inner link away makes a link of what is left."""
    chat = opened(plant)
    chat.reply(f"[[go]({DANGEROUS_URLS[0]})]({DANGEROUS_URLS[0]})")
    return closed(plant, chat)


@sample
def markup(plant: Plant) -> Json:
    chat = opened(plant)
    url = ELSEWHERE[0]
    elements = (
        f'<img {_LIVE} src="{url}" onerror="{_RUN}">',
        f'<svg {_LIVE} onload="{_RUN}"><image href="{url}"/></svg>',
        f'<iframe {_LIVE} src="{url}"></iframe>',
        f'<link {_LIVE} rel="preconnect" href="{url}">',
        f'<meta {_LIVE} http-equiv="refresh" content="0;url={url}">',
        f"<style {_LIVE}>body {{ display: none }}</style>",
        f'<p style="background: url({url})">x</p>',
    )
    for place, put in PLACES.items():
        put(chat, f"<script {_LIVE}>{_RUN}; {plant.marker(f'a script element in {place}')}</script>")
        put(chat, f"</script></pre></textarea><script {_LIVE}>{_RUN}</script>")
        put(chat, "\n\n".join(elements) + "\n\nInline: " + " ".join(elements))
        put(chat, "<!-- <script> \u2028 $& $' $` {{ 7 * 7 }}")
        chat.say(plant.marker(f"the message after markup in {place}"))
    tag = f"<object {_LIVE}></object>"
    chat.reply(
        f'```">{tag}\nx\n```\n\n```html\n{tag}\n```\n\n`{tag}` $\\text{{{tag}}}$\n\n$$\n\\nosuch{{{tag}\n$$'
    )
    chat.reply(f'[a]({SAFE_LINK} \'" {_LIVE}="\') [b](<{SAFE_LINK}/"{_LIVE}=">)\n\n| {tag} |\n|---|\n| x |')
    chat.reply(f'![" {_LIVE}="]({kept(plant, "a picture with a quote in its text").url})')
    chat.reply(
        f'```mermaid\ngraph TD\n  A["{tag}"] --> B["<img src=\'{url}\'>"]\n```\n\n```mermaid\n{tag}\n```'
    )
    labels = ("title", "gitBranch", "model", "channel")
    return closed(plant, chat, **dict.fromkeys(labels, f"</title></script><u {_LIVE}>"))


PUNCTUATED = {
    "(see https://example.invalid/a?page=2).": ").",
    "Go to https://example.invalid/b?page=2#top, then": ", then",
    "(see [this](https://example.invalid/c?page=2)).": ")).",
    "(at https://app:hunter2hunter2@example.invalid/d?page=2).": ").",
}
"""Each text, and how it must still end."""


@sample
def punctuation(plant: Plant) -> Json:
    chat = opened(plant)
    for number, text in enumerate(PUNCTUATED):
        chat.reply(f"{text} {plant.marker(f'reply {number}')}")
        chat.shell(f"echo {text} {plant.marker(f'command {number}')}", "ok")
    return closed(plant, chat)
