"""Pages as people write them, frozen and then drawn by the real browser."""

import codecs

import pytest

from chatgate.reference.artifacts.errors import CaptureError
from chatgate.reference.artifacts.freeze import Freezer
from chatgate.reference.artifacts.workspace import Workspace
from chatgate.scenario.artifact_media import css, decode, file_in, main_colour

RED = file_in("red", "a.png")
PAINT = f"document.documentElement.style.background = '{css('red')}';"
SHEET = f"html {{ background: {css('red')} }}"
IF_TEXT_IS_WHOLE = f"<p id=t>海报</p><script>if (t.textContent == '\\u6d77\\u62a5') {PAINT}</script>"

PAGES = {
    "srcset": {"index.html": "<img srcset='a,b.png 1x, c.png 2x' width=900>", "a,b.png": RED, "c.png": RED},
    "upper case": {"index.html": "<LINK REL=StyleSheet HREF=A.CSS>", "A.CSS": SHEET},
    "style attribute": {"index.html": "<html style=\"background: URL('a b.png')\">", "a b.png": RED},
    "style element": {
        "index.html": "<style>@media all { html { background: url(a.png) } }</style>",
        "a.png": RED,
    },
    "base": {"index.html": "<base href=art/><img src=a.png width=900>", "art/a.png": RED},
    "root path": {"index.html": "<img src=/art/a.png width=900 loading=lazy>", "art/a.png": RED},
    "svg image": {"index.html": "<svg><image xlink:href=a.png /></svg>", "a.png": RED},
    "frame": {
        "index.html": "<iframe src=in/b.html></iframe>",
        "in/b.html": "<img src=a.png>",
        "in/a.png": RED,
    },
    "modules": {
        "index.html": "<script type=module>import './js/a.js'</script>",
        "js/a.js": "import {paint} from '../b.js'; paint(); // not from './nowhere.js'",
        "b.js": f"export const paint = () => {{ {PAINT} }}",
    },
    "closing tag in a script": {"index.html": "<script src=a.js></script>", "a.js": f"'</script>'; {PAINT}"},
    "missing icon and commented url": {
        "index.html": f"<link rel=icon href=no><style>/* url(no) */ {SHEET}</style><!-- <img src=no> -->"
    },
    "byte-order marks and CRLF": {
        "index.html": codecs.BOM_UTF8 + b"<!doctype html>\r\n<link rel=stylesheet\r\nhref=a.css>",
        "a.css": codecs.BOM_UTF8 + SHEET.encode() + b"\r\n",
    },
    "GBK": {"index.html": f"<meta charset=gbk>{IF_TEXT_IS_WHOLE}".encode("gbk")},
    "UTF-16": {"index.html": IF_TEXT_IS_WHOLE.encode("utf-16")},
    "undeclared UTF-8": {"index.html": IF_TEXT_IS_WHOLE},
    "remote picture": {"index.html": f"<style>{SHEET}</style><img src=https://cdn.invalid/a.png>"},
    "blank at first": {"index.html": f"<script>setTimeout(() => {{ {PAINT} }}, 500)</script>"},
    "dialog and navigation": {
        "index.html": f"<script>alert(1); {PAINT} onload = () => location = 'b.html'</script>"
    },
}

UNFROZEN = {
    "sheets that import each other": {
        "index.html": "<link rel=stylesheet href=a.css>",
        "a.css": "@import 'a.css';",
    },
    "a folder": {"index.html": "<img src=art>", "art/a.png": RED},
    "nesting": {"index.html": "<style>" + "a{" * 5000},
    "doubling": {"index.html": "<link rel=stylesheet href=0.css>", "22.css": ""}
    | {f"{n}.css": f"@import '{n + 1}.css';" * 2 for n in range(22)},
}


def freeze(folder, files):
    workspace = Workspace(folder)
    for path, content in files.items():
        workspace.write(path, content.encode() if isinstance(content, str) else content)
    return Freezer(workspace).freeze("index.html")


@pytest.mark.parametrize("files", PAGES.values(), ids=PAGES)
def test_the_cover_shows_the_page(tmp_path, renderer, files):
    assert main_colour(decode(renderer.render(freeze(tmp_path, files), 60_000))) == "red"


@pytest.mark.parametrize("files", UNFROZEN.values(), ids=UNFROZEN)
def test_what_cannot_be_frozen_is_refused(tmp_path, files):
    with pytest.raises(CaptureError, match="dependencies_incomplete"):
        freeze(tmp_path, files)


def test_a_file_that_a_script_asks_for_voids_the_cover(tmp_path, renderer):
    document = freeze(
        tmp_path, {"index.html": "<script>new Image().src = 'a' + '.png'</script>", "a.png": RED}
    )
    with pytest.raises(CaptureError, match="dependencies_incomplete"):
        renderer.render(document, 60_000)


def test_a_page_that_hangs_does_not_stop_the_next(renderer):
    with pytest.raises(CaptureError, match="timeout"):
        renderer.render("<script>for (;;);</script>", 500)
    assert main_colour(decode(renderer.render(f"<style>{SHEET}</style>next", 60_000))) == "red"
