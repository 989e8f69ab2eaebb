"""The HTML report in a browser."""

import pytest
from playwright.sync_api import expect

from chatgate.gate.formats.html import to_html
from chatgate.probes import csp
from chatgate.probes.browser import visit
from chatgate.probes.exported import Export

DOT = bytes.fromhex(
    "89504e470d0a1a0a0000000d4948445200000001000000010806000000"
    "1f15c4890000000d49444154789c6360000002000001e221bc330000000049454e44ae426082"
)


@pytest.fixture
def html(report_of, failing):
    failing[1].screenshot = DOT
    failing[1].message += (
        ' <img src="http://host.invalid/a"><script>document.title = "run"</script>' + "x" * 300
    )
    return to_html(report_of(failing))


@pytest.fixture
def page(chromium, html, tmp_path):
    (tmp_path / "report.html").write_text(html, "utf-8")
    with chromium.new_context(viewport={"width": 1280, "height": 720}, offline=True) as context:
        page = context.new_page()
        page.goto((tmp_path / "report.html").as_uri())
        yield page


def shown(page):
    selectors = (".blocker:visible h3 code", ".grid tbody tr:visible code", ".requirement:visible code")
    return [page.locator(selector).all_inner_texts() for selector in selectors]


def test_it_passes_our_own_probes(chromium, html):
    export = Export(html=html.encode())
    seen = visit(chromium, export)
    assert (csp.judge(export.markup), seen.requests, seen.violations, seen.unenforced) == ([], [], [], [])
    assert 'document.title = "run"' in seen.shown["light"]


def test_the_first_screen_themes_and_a_narrow_window(page):
    for text in ("FAIL", "acme 2.1", "HOST-VSIX", "does not pass", "the text differs", "no Chromium"):
        expect(page.locator("header").get_by_text(text).first).to_be_in_viewport()

    def background():
        return page.evaluate("getComputedStyle(document.documentElement).backgroundColor")

    light = background()
    page.get_by_role("button", name="Dark").press("Enter")
    dark = background()
    page.emulate_media(color_scheme="dark")
    page.reload()
    assert light != dark == background()
    page.set_viewport_size({"width": 360, "height": 720})
    page.locator("#find").fill("e")
    assert page.evaluate("document.documentElement.scrollWidth") == 360


def test_filters_by_keyboard(page):
    everything = [["SEM-TEXT", "ID-PREPEND", "2 requirements"], ["ID-PREPEND"], []]
    assert shown(page) == everything

    page.keyboard.type("/older HISTORY")
    assert shown(page) == [["ID-PREPEND"]] * 3
    expect(page.locator("#matches")).to_have_text("1 of 3 blockers, 1 of 5 requirements")
    page.keyboard.press("Escape")
    assert shown(page) == everything

    page.keyboard.type("plan")  # A case.
    assert shown(page)[0] == ["ID-PREPEND"]
    page.keyboard.press("Escape")

    page.keyboard.press("Tab")
    page.keyboard.type("ex")
    assert shown(page) == [["2 requirements"], [], ["EXP-CSP", "EXP-PRINT"]]
    page.keyboard.press("Escape")

    for key in ("Tab", "Tab", "Space"):  # From the gate, past pass, to fail.
        page.keyboard.press(key)
    assert shown(page) == [["2 requirements"], [], ["HOST-VSIX", "EXP-CSP", "EXP-PRINT"]]

    page.locator(".blockers a", has_text="SEM-TEXT").press("Enter")
    expect(page.locator(".blocker", has_text="the text differs")).to_be_in_viewport()
