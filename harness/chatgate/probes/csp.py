"""A page's Content Security Policy, held against the contract's minimum."""

import re
from collections.abc import Callable, Collection

from chatgate.probes.assets import safe_to_print
from chatgate.probes.finding import Finding
from chatgate.probes.markup import Markup

Policy = dict[str, list[str]]
_Permits = Callable[[str], bool]

_NONCE_OR_HASH = re.compile(r"'(?:nonce|sha256|sha384|sha512)-[A-Za-z0-9+/_-]+={0,2}'", re.IGNORECASE)
_HARMLESS = ("'strict-dynamic'", "'unsafe-hashes'", "'report-sample'", "'wasm-unsafe-eval'")


def _nothing(_source: str) -> bool:
    return False


def _embedded(source: str) -> bool:
    return source.lower() == "data:"


def _static(source: str) -> bool:
    return bool(_NONCE_OR_HASH.fullmatch(source)) or source.lower() in _HARMLESS


def _style_attribute(source: str) -> bool:
    return _static(source) or source.lower() == "'unsafe-inline'"


# What each directive may permit, and the directives that a browser uses in its place, in order.
_RULES: dict[str, tuple[_Permits, tuple[str, ...]]] = {
    "default-src": (_nothing, ()),
    "base-uri": (_nothing, ()),
    "form-action": (_nothing, ()),
    "connect-src": (_nothing, ("default-src",)),
    "object-src": (_nothing, ("default-src",)),
    "media-src": (_nothing, ("default-src",)),
    "manifest-src": (_nothing, ("default-src",)),
    "frame-src": (_nothing, ("child-src", "default-src")),
    "img-src": (_embedded, ("default-src",)),
    "font-src": (_embedded, ("default-src",)),
    "script-src": (_static, ("default-src",)),
    "script-src-elem": (_static, ("script-src", "default-src")),
    "script-src-attr": (_static, ("script-src", "default-src")),
    "worker-src": (_static, ("child-src", "script-src", "default-src")),
    "style-src-elem": (_static, ("style-src", "default-src")),
    "style-src-attr": (_style_attribute, ("style-src", "default-src")),
}


def parse(text: str) -> Policy:
    policy: Policy = {}
    for directive in text.split(";"):
        # A browser skips a directive that is not ASCII, and any repeat of a name.
        if directive.isascii() and (words := directive.split()):
            policy.setdefault(words[0].lower(), [word for word in words[1:] if word.lower() != "'none'"])
    return policy


def judge(page: Markup, registered: Collection[str] = ()) -> list[Finding]:
    """`registered` holds the exact URLs that a policy may name."""
    if not page.policies:
        return [Finding("<head>", "there is no Content-Security-Policy")]
    findings = [
        Finding(f"<{tag}>", "comes before the policy, which does not bind it") for tag in page.before_policy()
    ]
    policies = [parse(text) for text in page.policies]
    for directive in _RULES:
        # A load must pass every policy, so one strict policy is enough.
        faults = [_fault(policy, directive, registered) for policy in policies]
        if all(faults) and faults[0]:
            findings.append(faults[0])
    return list(dict.fromkeys(findings))


def _fault(policy: Policy, directive: str, registered: Collection[str]) -> Finding | None:
    permits, fallbacks = _RULES[directive]
    name = next((name for name in (directive, *fallbacks) if name in policy), None)
    if name is None:
        return Finding(f"CSP {(directive, *fallbacks)[-1]}", "is missing; it must be 'none'")
    extra = [
        source if "/" not in source else safe_to_print(source)
        for source in policy[name]
        if not permits(source) and (permits is _nothing or source not in registered)
    ]
    return Finding(f"CSP {name}", f"permits {' '.join(extra)}") if extra else None
