"""Small pieces of HTML. A parameter named `text` is escaped here; one named `html` already is."""

import html as standard
from urllib.parse import quote

from chatgate.reference.export import urls
from chatgate.reference.export.sanitizer import TERMINAL_ESCAPE


def escape(text: str) -> str:
    return standard.escape(TERMINAL_ESCAPE.sub("", text) if "\x1b" in text else text)


def element(tag: str, css_class: str, text: object) -> str:
    """Nothing at all for a value that is absent."""
    return "" if text in (None, "") else f'<{tag} class="{css_class}">{escape(str(text))}</{tag}>'


def verbatim(text: str, css_class: str = "plain") -> str:
    return f'<pre class="{css_class}"><code>{escape(text)}</code></pre>' if text else ""


def badge(state: str) -> str:
    return element("span", f"badge {state}", state.replace("_", " ").capitalize())


def link_start(url: str, title: str = "") -> str | None:
    if (target := urls.navigable(url)) is None:
        return None
    hint = f' title="{escape(title)}"' if title else ""
    href = escape(quote(target, safe="%/:@!$&'()*+,;=[]"))
    return f'<a href="{href}"{hint} rel="noopener noreferrer nofollow" target="_blank">'


def image(uri: str, description: str) -> str:
    return f'<img src="{escape(uri)}" alt="{escape(description)}">'
