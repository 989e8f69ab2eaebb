"""The URL policy: web and mail links stay, without user, query or fragment."""

import re

# Browsers skip these characters when they read a scheme.
_IGNORED = re.compile(r"[\x00-\x20]")
_LEAVES_THE_PAGE = re.compile(r"[A-Za-z][A-Za-z0-9+.-]*+:(?![0-9]+(?:[:-][0-9]+)?$)|[/\\]{2}")
_WEB = re.compile(r"(https?://)(?:[^/?#\\]*@)?([^/?#\\@\s]++(?![\\@\s])[^?#]*+)", re.IGNORECASE)
_MAIL = re.compile(r"mailto:[^?#]++", re.IGNORECASE)


def navigable(url: str) -> str | None:
    """Where a click may go, if anywhere."""
    if web := _WEB.match(url):
        return web[1] + web[2]
    return mail[0] if (mail := _MAIL.match(url)) else None


def cleaned(url: str) -> str | None:
    """What a document may keep of `url`. A relative one, such as `src/app.py:12`, stays as mere text."""
    if _LEAVES_THE_PAGE.match(_IGNORED.sub("", url)):
        return navigable(url)
    return url.partition("?")[0]
