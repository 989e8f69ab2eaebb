import socket

import pytest

from chatgate.probes import browser, reading
from chatgate.probes.assets import Asset
from chatgate.probes.exported import Export

POLICY = "<meta http-equiv=Content-Security-Policy content=\"default-src 'none'; script-src 'nonce-n'\">"


def visit(chromium, html, side_files=(), **options):
    page = f"<!doctype html><meta charset=utf-8>{html}".encode()
    return browser.visit(chromium, Export(html=page, side_files=dict(side_files)), **options)


def landmarks(*words):
    return {word: [word] for word in words}


HIDDEN = {
    "folded": "<details><summary>s</summary><p>{}</p></details>",
    "bare": "<details>{}</details>",
    "none": "<p style='display:none'>{}</p>",
    "transparent": "<div style='opacity:0'><p>{}</p></div>",
    "tiny": "<p style='font-size:0'>{}</p>",
    "camouflaged": "<div style='background:#222'><p style='color:#222'>{}</p></div>",
    "scrolled": "<pre style='max-height:3em;overflow:auto'>a\n\n\n\n\n\n{}</pre>",
    "wide": "<pre style='width:9em;overflow-x:auto'>a b c d e f g h i j k l m n o p q {}</pre>",
    "away": "<p style='position:absolute;left:-999em'>{}</p>",
    "clipped": "<p style='position:absolute;clip:rect(0,0,0,0)'>{}</p>",
}
SHOWN = {
    "opened": "<details open><summary>s</summary>{}</details>",
    "rounded": "<div style='overflow:hidden;border-radius:9px;line-height:1'>{}</div>",
    "contents": "<div style='display:contents'>{}</div>",
    "shouted": "<p style='text-transform:uppercase'>{}</p>",
    "deferred": "<p style='margin-top:300vh;content-visibility:auto'>{}</p>",
}


def test_only_what_a_reader_sees_is_shown(chromium):
    html = "".join(form.format(name) for name, form in (HIDDEN | SHOWN).items())
    seen = visit(chromium, html, thorough=False)
    assert [each.where for each in reading.not_shown(seen, landmarks(*HIDDEN, *SHOWN))] == list(HIDDEN)


def test_a_page_with_no_policy_reaches_not_even_loopback(chromium):
    with socket.create_server(("127.0.0.1", 0)) as listener:
        host = f"127.0.0.1:{listener.getsockname()[1]}"
        seen = visit(
            chromium,
            f"""<link rel=preconnect href=http://{host}><img src=http://{host}/open?key=hunter2><h1>x</h1>
            <style>@media print {{ h1 {{ background: url(http://{host}/print) }} }}
            @media (prefers-color-scheme: dark) {{ h1 {{ background: url(http://{host}/dark) }} }}</style>
            <details ontoggle="fetch('http://{host}/expand')">y</details><img src=beside.png>
            <script>new WebSocket('ws://{host}/socket');
            setTimeout(() => fetch('http://{host}/late'), 1e5)</script>""",
        )
        listener.setblocking(False)
        with pytest.raises(BlockingIOError):
            listener.accept()
    assert {str(each).replace(host, "H") for each in seen.requests} == {
        "while opening: requests http://H/open",
        "while opening: requests the local file beside.png",
        "while opening: connects ahead to http://H/",
        "while opening: connects to ws://H/socket",
        "while changing the theme: requests http://H/dark",
        "while printing: requests http://H/print",
        "while expanding: requests http://H/expand",
        "while lying idle: requests http://H/late",
    }
    assert len(seen.unenforced) == 3


def test_a_caught_eval_is_one_violation_and_the_challenge_is_none(chromium):
    seen = visit(chromium, f"{POLICY}<script nonce=n>try {{ eval('1') }} catch {{}}</script>")
    assert list(map(str, seen.violations)) == ["while opening: script-src blocked eval"]
    assert seen.unenforced + seen.requests == []


def test_assets_and_side_files_are_answered(chromium):
    html = "<body><script src=https://cdn.invalid/a.js crossorigin></script><script src=parts/b.js></script>"
    asset = Asset("https://cdn.invalid/a.js", b"setTimeout(() => document.body.append('remote'), 500)")
    side_files = {"parts/b.js": b"document.body.append('beside')"}
    seen = visit(chromium, html, side_files, assets=[asset], words=["remote"], thorough=False)
    assert (seen.requests, reading.not_shown(seen, landmarks("remote", "beside"))) == ([], [])


def test_both_ends_of_a_long_printout_are_read(chromium):
    pages = "".join(f"<p style='break-after:page'>sheet{number}x</p>" for number in range(110))
    seen = visit(
        chromium, f"{pages}<p>final</p><p class=s>screen</p><style>@media print{{.s{{display:none}}}}</style>"
    )
    assert not seen.printed.whole
    assert reading.not_printed(seen, landmarks("sheet0x", "final")) == []
    assert [each.where for each in reading.not_printed(seen, landmarks("sheet0x", "screen"))] == ["screen"]


def test_a_page_that_leaves_is_kept_and_reported(chromium):
    seen = visit(chromium, "<meta http-equiv=refresh content='0;url=https://away.invalid/'><p>stay</p>")
    assert [each.what for each in seen.requests] == ["requests https://away.invalid/"]
    assert "stay" in seen.copied


@pytest.mark.parametrize("script", ["for (;;);", "onbeforeprint = () => { for (;;); }"])
def test_a_page_that_hangs_is_an_error(chromium, monkeypatch, script):
    monkeypatch.setattr(browser, "DEADLINE_SECONDS", 2)
    with pytest.raises(browser.PageError, match="did not survive"):
        visit(chromium, f"<p>x</p><script>{script}</script>")
