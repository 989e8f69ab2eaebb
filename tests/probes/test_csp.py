import pytest

from chatgate.probes import csp
from chatgate.probes.markup import Markup

STRICT = "default-src 'none'; base-uri 'none'; form-action 'none'"


def meta(policy):
    return f'<meta http-equiv="Content-Security-Policy" content="{policy}">'


def faults(head, registered=()):
    return [str(each) for each in csp.judge(Markup(f"<!doctype html>{head}<p>x".encode()), registered)]


@pytest.mark.parametrize(
    "policy",
    [
        STRICT,
        STRICT.upper() + ";;",
        "default-src; base-uri; form-action",
        f"{STRICT}; img-src data:; font-src data:; script-src 'nonce-a_b-1' 'sha256-AA+/=='",
        f"{STRICT}; style-src-elem 'nonce-a'; style-src-attr 'unsafe-inline'",
        f"{STRICT}; img-src data:; img-src *",
    ],
)
def test_equivalent_policies_pass(policy):
    assert faults(meta(policy)) == []


@pytest.mark.parametrize(
    ("extra", "fault"),
    [
        ("script-src 'nonce-a' 'unsafe-eval'", "CSP script-src: permits 'unsafe-eval'"),
        ("script-src-attr 'unsafe-inline'", "CSP script-src-attr: permits 'unsafe-inline'"),
        ("style-src 'unsafe-inline'", "CSP style-src: permits 'unsafe-inline'"),
        ("connect-src 'none' https:", "CSP connect-src: permits https:"),
        ("child-src blob:", "CSP child-src: permits blob:"),
        ("media-src data:", "CSP media-src: permits data:"),
        ("img-src *; img-src data:", "CSP img-src: permits *"),
        ("font-src https://u:pw@fonts.invalid/a?key=1", "CSP font-src: permits https://fonts.invalid/a"),
    ],
)
def test_each_loosening_is_named(extra, fault):
    assert faults(meta(f"{STRICT}; {extra}")) == [fault]


def test_directives_with_no_fallback_must_be_there():
    assert faults(meta("default-src 'none'")) == [
        "CSP base-uri: is missing; it must be 'none'",
        "CSP form-action: is missing; it must be 'none'",
    ]


@pytest.mark.parametrize(
    "head",
    [
        f"<!-- {meta(STRICT)} -->",
        f"<div></div>{meta(STRICT)}",
        f"<noscript>{meta(STRICT)}</noscript>",
        meta(STRICT).replace("Policy", "Policy-Report-Only"),
    ],
)
def test_a_policy_that_a_browser_ignores_is_none(head):
    assert faults(head) == ["<head>: there is no Content-Security-Policy"]


def test_a_script_before_the_policy():
    assert faults(f"<script>1</script>{meta(STRICT)}") == [
        "<script>: comes before the policy, which does not bind it"
    ]


def test_one_strict_policy_among_several_is_enough():
    assert faults(meta("img-src *") + meta(STRICT)) == []


def test_only_the_exact_registered_url_may_be_named():
    url = "https://cdn.invalid/v@1.2.3/a.js"
    assert faults(meta(f"{STRICT}; script-src {url}"), [url]) == []
    assert faults(meta(f"{STRICT}; script-src https://cdn.invalid"), [url])
    assert faults(meta(f"{STRICT}; connect-src {url}"), [url])


@pytest.mark.parametrize(
    ("version", "moves"), [("1.2.3", False), ("latest", True), ("^1.2.3", True), ("1", True), ("1.x", True)]
)
def test_moving_versions(version, moves):
    page = Markup(
        f'<script src="https://cdn.invalid/v@{version}/a.js" integrity="sha384-AA"></script>'.encode()
    )
    assert bool(page.unpinned()) == moves
