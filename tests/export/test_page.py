import re

import pytest
from playwright.sync_api import sync_playwright

from chatgate.contract.chromium import HOW_TO_GET_A_BROWSER, find_chromium, launch
from chatgate.reference.export.operations import OPERATIONS

DIAGRAM = '<img src="data:image/svg+xml'


@pytest.fixture
def rendered(export):
    def render(text):
        reply = export({"kind": "assistant", "text": text})
        page = reply["html"]
        return page[page.index("<main>") : page.index("</main>")], reply["document"]

    return render


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("<script>alert(1)</script>", "&lt;script&gt;alert(1)&lt;/script&gt;"),
        ("(see https://h.test/a_(b)).", ">https://h.test/a_(b)</a>)."),
        ("(see https://h.test/a?b=c).", "(see https://h.test/a?b=c)."),
        ("$5-$10 and $PATH:$HOME", "$5-$10 and $PATH:$HOME"),
        (r"so \(x^2\) and `\(y\)`", r"</math> and <code>\(y\)</code>"),
        ("\\[\nx^2\n\\]", '<math display="block">'),
        (r"$\text{<b style=a>}$", "&lt;b"),
        (r"$\nonsense$", r"<code>$\nonsense$</code>"),
        ("|a|b|\n|-|-|\n|1|2|3|", "<td>2|3</td>"),
        ("vector<std::string>", "vector&lt;std::string&gt;"),
        ("[the code](src/app.py)", "(src/app.py)"),
        ("[error]: timeout", "[error]: timeout"),
        ("```python\nif a < b: pass\n```", '<span class="keyword">if </span>a &lt; b'),
        ("```unheard-of\n<b>\n```", "<code>&lt;b&gt;"),
        ("````md\n```\nx\n```\n````", "x\n"),
        ("```diff\n-a\n+b\n```", '<span class="added">+b\n</span>'),
        ("\x1b[31mred\x1b[0m", "<p>red</p>"),
        ("> " * 500 + "deep", "&gt; deep"),
    ],
)
def test_markdown(rendered, text, expected):
    assert expected in rendered(text)[0]


def test_a_bad_diagram_keeps_its_source_and_spares_what_follows(rendered):
    page, document = rendered("```mermaid\ngraph TD; A-->[\n```\n\nAfter *it*.")
    assert DIAGRAM not in page
    assert "graph TD; A--&gt;[" in page
    assert "<p>After <em>it</em>.</p>" in page
    assert document["metadata"]["complete"]
    assert [found["severity"] for found in document["diagnostics"]] == ["warning"]


@pytest.mark.parametrize(("others", "drawn"), [(99, True), (100, False)])
def test_rich_tasks_share_one_budget_that_ends_with_the_page(rendered, others, drawn):
    diagram = "```mermaid\ngraph TD; A-->B\n```\n"
    page, document = rendered("```diff\n+a\n```\n" * 50 + "```js\nlet a\n```\n" * (others - 50) + diagram)
    assert (DIAGRAM in page) == drawn == (not document["diagnostics"])
    assert "graph TD; A--&gt;B" in page
    assert DIAGRAM in rendered(diagram)[0]


SPOILERS = {
    "schema version": lambda document: document.update(schemaVersion=2),
    "renderer version": lambda document: document.update(rendererVersion="9.9.9"),
    "open object": lambda document: document["blocks"][0].update(rawInput="CANARY"),
    "no blocks": lambda document: document.pop("blocks"),
    "bytes": lambda document: document["blocks"][0].update(text="é" * 204_801),
    "repeated id": lambda document: document["blocks"].append(document["blocks"][0]),
    "dangling": lambda document: document["blocks"][0].update(parentToolCallId="gone"),
    "image": lambda document: document["blocks"][0].update(
        images=[{"mimeType": "image/png", "data": "AAAA"}]
    ),
    "flags": lambda document: document["metadata"].update(truncated=True),
}


@pytest.mark.parametrize("spoiler", SPOILERS)
def test_a_bad_document_gives_the_error_page(export, spoiler):
    document = export({"kind": "user", "text": "CANARY"}, title="CANARY")["document"]
    SPOILERS[spoiler](document)
    page = OPERATIONS["page"]({"document": document})["html"]
    assert 'role="alert"' in page
    assert "CANARY" not in page
    assert "<script" not in page


def test_the_page_does_not_trust_the_markdown_of_a_document(export):
    document = export({"kind": "user", "text": ""})["document"]
    document["blocks"][0]["text"] = "[a](javascript:x) ![b](https://h.test/b.png) [c](https://u:p@h.test/?q)"
    page = OPERATIONS["page"]({"document": document})["html"]
    assert re.findall(r'(?:href|src)="([^"]*)"', page) == ["https://h.test/"]


def test_in_a_browser_with_and_without_scripts(showcase, tmp_path):
    showcase["blocks"].append(
        {"kind": "assistant", "text": r"$$\begin{aligned}a&=\color{red}b\end{aligned}$$"}
    )
    showcase["blocks"].append({"kind": "assistant", "text": "$${0}$$ and ${0}$".format("a^2+" * 60 + "b")})
    path = tmp_path / "chat.html"
    path.write_text(OPERATIONS["export"](showcase)["html"], "utf-8")
    executable = find_chromium()
    assert executable, HOW_TO_GET_A_BROWSER
    with sync_playwright() as playwright:
        browser, requests = launch(playwright, executable), []
        page = browser.new_page(java_script_enabled=False)
        page.goto(path.as_uri())
        assert page.get_by_text("Stopped by the user").is_visible()
        assert not page.get_by_role("button").count()

        page = browser.new_page(viewport={"width": 360, "height": 700})
        page.route(re.compile("^http"), lambda route: (requests.append(route.request.url), route.abort()))
        page.add_init_script(
            "violations = 0; addEventListener('securitypolicyviolation', () => violations++)"
        )
        page.goto(path.as_uri())
        background = "getComputedStyle(document.documentElement).backgroundColor"
        light = page.evaluate(background)
        page.get_by_role("button", name="Switch theme").click()
        assert page.evaluate(background) != light
        assert page.evaluate("document.documentElement.scrollWidth") == 360
        assert page.evaluate("document.images[0].naturalWidth") > 0
        page.get_by_role("button", name="Collapse all").click()
        assert not page.get_by_text("I will search the sources.").is_visible()
        page.pdf()
        assert page.get_by_text("I will search the sources.").is_visible()
        assert (page.evaluate("violations"), requests) == (0, [])
