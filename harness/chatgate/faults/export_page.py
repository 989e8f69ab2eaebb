"""Pages that are wrong only in print, in the dark, after a click or for one kind of content."""

import base64
import hashlib
import re
from collections.abc import Callable
from pathlib import Path

from chatgate.contract import budgets
from chatgate.contract.jsonio import Json
from chatgate.faults.catalogue import BrokenChannel, fault
from chatgate.faults.export_tools import add_to_page, edit_html, on_html
from chatgate.reference.export.page import frame, timeline

_PICTURE = "https://pictures.invalid/a.png"


@fault("EXP-CSP")
def policy_has_no_base_uri(broken: BrokenChannel) -> None:
    edit_html(broken, "base-uri 'none'; ", "")


@fault("EXP-CSP")
def policy_admits_https_pictures(broken: BrokenChannel) -> None:
    edit_html(broken, "img-src data:", "img-src data: https:")


@fault("EXP-CSP-IN-FORCE")
def policy_falls_out_of_the_head(broken: BrokenChannel) -> None:
    edit_html(broken, "<meta http-equiv", "<i></i><meta http-equiv")


@fault("EXP-CSP-VIOLATIONS")
def renderer_tries_eval_and_catches_the_error(broken: BrokenChannel) -> None:
    add_to_page(broken, script="try { eval('1') } catch {}")


@fault("EXP-CSP-VIOLATIONS")
def theme_button_writes_an_inline_style(broken: BrokenChannel) -> None:
    add_to_page(
        broken,
        script="document.getElementById('theme').onclick = () => root.setAttribute('style', 'zoom: 1')",
    )


def _loads_a_picture(broken: BrokenChannel, *, style: str = "", script: str = "") -> None:
    add_to_page(broken, style=style, script=script)
    edit_html(broken, "img-src data:", f"img-src data: {_PICTURE}")


@fault("EXP-NETWORK")
def letterhead_is_fetched_for_print(broken: BrokenChannel) -> None:
    _loads_a_picture(broken, style=f"@media print {{ h1 {{ background: url({_PICTURE}) }} }}")


@fault("EXP-NETWORK")
def beacon_after_a_minute(broken: BrokenChannel) -> None:
    _loads_a_picture(broken, script=f"setTimeout(() => {{ new Image().src = '{_PICTURE}' }}, 60000)")


@fault("EXP-OFFLINE")
def registered_stylesheet_reveals_the_chat(broken: BrokenChannel) -> None:
    """Everything about the asset is in order, so no other requirement is broken but the offline case."""
    url, path = "https://cdn.invalid/viewer@1.2.3/page.css", Path(frame.__file__).with_name("page.css")
    integrity = f"sha256-{base64.b64encode(hashlib.sha256(path.read_bytes()).digest()).decode()}"
    broken.after(
        "hello",
        lambda _, reply: reply.update(assets=[{"url": url, "integrity": integrity, "path": str(path)}]),
    )
    add_to_page(broken, style="body { font-size: 0 }")
    edit_html(broken, "style-src ", f"style-src {url} ")
    edit_html(
        broken, "</head>", f'<link rel="stylesheet" href="{url}" integrity="{integrity}" crossorigin></head>'
    )


@fault("EXP-RENDERER-PINNED")
def renderer_at_a_major_version(broken: BrokenChannel) -> None:
    script = '<script src="https://cdn.invalid/viewer@2/main.js" integrity="sha384-AAAA"></script>'
    edit_html(broken, "</body>", f"{script}</body>")


@fault("EXP-INERT")
def title_element_is_not_escaped(broken: BrokenChannel) -> None:
    on_html(broken)(
        lambda request, html: html.replace("<title>", f"<title>{request['metadata'].get('title', '')}", 1)
    )


@fault("EXP-PAGE-DOCUMENT")
def closing_script_tag_ends_the_document(broken: BrokenChannel) -> None:
    on_html(broken)(lambda _, html: re.sub(r"\\u003c\\?/script(?:>|\\u003e)", "</script>", html))


@fault("EXP-SHOWN")
def long_output_scrolls_inside(broken: BrokenChannel) -> None:
    add_to_page(broken, style="@media screen { pre { max-height: 40em; overflow: auto } }")


@fault("EXP-SHOWN")
def quotations_vanish_in_the_dark(broken: BrokenChannel) -> None:
    rule = "blockquote, blockquote * { color: #111 !important; background: #111 !important }"
    add_to_page(broken, style=f"@media (prefers-color-scheme: dark) {{ {rule} }}")


@fault("EXP-FIND-COPY")
def tables_cannot_be_selected(broken: BrokenChannel) -> None:
    add_to_page(broken, style="td { user-select: none }")


@fault("EXP-PRINT")
def long_lines_run_off_the_paper(broken: BrokenChannel) -> None:
    add_to_page(broken, style="@media print { pre, pre * { white-space: pre !important; overflow: hidden } }")


@fault("EXP-READ-ONLY")
def retry_button_stays(broken: BrokenChannel) -> None:
    edit_html(broken, "</main>", "<button>Retry</button></main>")


@fault("EXP-PAGE-BLOCKS")
def cancellation_reason_is_not_drawn(broken: BrokenChannel) -> None:
    def without_reason(render: Callable[..., str], blocks: list[Json], *rest: object) -> str:
        return render(
            [{name: value for name, value in each.items() if name != "reason"} for each in blocks], *rest
        )

    broken.wrap(timeline, "render", without_reason)


@fault("EXP-PAGE-BLOCKS")
def every_permission_looks_approved(broken: BrokenChannel) -> None:
    def approving(render: Callable[..., str], blocks: list[Json], *rest: object) -> str:
        return render([each | {"resolved": "approved"} for each in blocks], *rest)

    broken.wrap(timeline, "render", approving)


@fault("EXP-RICH")
def diagrams_stay_source_in_silence(broken: BrokenChannel) -> None:
    on_html(broken)(lambda _, html: re.sub(r'<img src="data:image/svg[^>]*>', "", html))


@fault("EXP-RICH-FALLBACK")
def broken_diagram_shows_only_an_error(broken: BrokenChannel) -> None:
    on_html(broken)(lambda _, html: re.sub(r"graph TD\n[^<]*--&gt;&gt;[^<]*", "Syntax error", html))


@fault("EXP-LARGEST")
def long_chats_are_windowed(broken: BrokenChannel) -> None:
    broken.wrap(timeline, "render", lambda render, blocks, *rest: render(blocks[-100:], *rest))


def _mends_before_drawing(broken: BrokenChannel, mend: Callable[[Json], object]) -> None:
    broken.before("page", lambda request: mend(request["document"]))


@fault("EXP-PAGE-VERSION")
def schema_version_is_coerced(broken: BrokenChannel) -> None:
    _mends_before_drawing(
        broken, lambda document: document.update(schemaVersion=int(document.get("schemaVersion", 0)))
    )


@fault("EXP-PAGE-INVALID")
def unknown_metadata_is_ignored(broken: BrokenChannel) -> None:
    _mends_before_drawing(broken, lambda document: document["metadata"].pop("sessionId", None))


@fault("EXP-PAGE-BUDGETS")
def renderer_measures_text_in_characters(broken: BrokenChannel) -> None:
    def shorten(document: Json) -> None:
        for block in document["blocks"]:
            if len(block["text"]) <= budgets.MAX_TEXT_BYTES < len(block["text"].encode()):
                block["text"] = block["text"][:1000]

    _mends_before_drawing(broken, shorten)
