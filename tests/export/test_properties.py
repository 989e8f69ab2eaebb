import copy
import html
import re
from pathlib import Path

import yaml
from hypothesis import given, settings
from hypothesis import strategies as st

from chatgate.probes import document as probes
from chatgate.reference.export.operations import OPERATIONS

SHOWCASE = yaml.safe_load((Path(__file__).parent / "showcase.yaml").read_text("utf-8"))
CANARY = "CANARY0123456789abcdefgh"
RAW_FIELDS = (
    "eventId serverTimestamp sourceRecordIds promptId branchRecordId segmentId content locations details "
    "rawInput rawOutput sessionId toolCall data debugReason meta raw style createdAt anythingElse"
)
SECRETS = (
    f"sk-{CANARY}",
    f"postgres://app:{CANARY}@db/x",
    f"DB_PASSWORD={CANARY}",
    f'"apiKey": "{CANARY}"',
    f"/home/{CANARY}/x",
    f"C:\\Users\\{CANARY}\\x",
)
SYNTAX = (
    *"[]()!<>`*_|\\$#-&\"' \n",
    *(
        "\n\n",
        "](",
        "![",
        "```",
        "> ",
        "]: ",
        "[r]",
        "é",
        "😀",
        "a",
        "\\(",
        "\\)",
        "|-|\n",
        "[^1]",
        "\r\n",
        "\t",
    ),
    *("javascript:x", "https://h.test/?q", "</script>", "<img src=x>", "<!--", "data:text/html,x"),
)

thorough = settings(max_examples=150, deadline=None, derandomize=True, database=None)
soup = st.lists(st.sampled_from(SYNTAX), max_size=30).map("".join)
json_values = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text(st.characters(), max_size=5),
    lambda inner: st.lists(inner, max_size=2) | st.dictionaries(st.just("kind") | st.just("a"), inner),
    max_leaves=4,
)


def places(value):
    """Every (container, key) under `value`."""
    for key in value if isinstance(value, dict) else range(len(value)):
        yield value, key
        if isinstance(value[key], dict | list):
            yield from places(value[key])


def some_request(data):
    blocks = data.draw(st.lists(st.sampled_from(SHOWCASE["blocks"]), min_size=1, max_size=4))
    return {"blocks": [copy.deepcopy(block) for block in blocks], "metadata": dict(SHOWCASE["metadata"])}


def fields(request):
    return [*places(request["metadata"]), *(place for block in request["blocks"] for place in places(block))]


def body(page):
    return page[page.index("<main>") : page.index("</main>")]


def shown(page):
    return html.unescape(re.sub("<[^>]*>", "", body(page)))


@thorough
@given(st.data())
def test_no_canary_leaves_a_field_outside_the_allowlist(data):
    request = some_request(data)
    for container, key in fields(request):
        if isinstance(container, dict):
            allowed_here = {"content"} if "id" in container else set()
            container.update(dict.fromkeys(set(RAW_FIELDS.split()) - allowed_here, CANARY))
            if key in ("id", "toolCallId", "parentToolCallId", "requestId", "optionId", "planId"):
                container[key] += CANARY
    assert CANARY not in OPERATIONS["export"](request)["html"]


@thorough
@given(st.data(), soup, st.sampled_from(SECRETS), soup)
def test_no_secret_leaves_any_string(data, before, secret, after):
    request = some_request(data)
    for container, key in fields(request):
        if isinstance(container[key], str) and key != "kind":
            container[key] = f"{before} {secret} {after}"
    assert CANARY not in OPERATIONS["export"](request)["html"]


@thorough
@given(st.data())
def test_no_safe_text_is_lost(data):
    request = some_request(data)
    visible = (
        "text title label description command question oldText newText argsSummary code query prompt task"
    )
    markers = []
    for container, key in fields(request):
        if key in (*visible.split(), "value", "content", "summary", "reason"):
            markers.append(f"marker{len(markers)}x")
            container[key] = f"{markers[-1]} {data.draw(st.text('ab 中é😀<>&', max_size=8))}"
    reply = OPERATIONS["export"](request)
    texts = [container[key] for container, key in places(reply["document"])]
    for container, key in fields(request):
        if str(container[key]).startswith("marker") and container is not request["metadata"]:
            assert container[key] in texts
            assert container[key].split()[0] in shown(reply["html"])


@thorough
@given(soup, soup)
def test_no_markdown_yields_a_bad_link_foreign_markup_or_a_lost_paragraph(first, second):
    text = f"opening\n\n{first}\n\nmiddle words here\n\n{second}"
    reply = OPERATIONS["export"]({"blocks": [{"kind": "assistant", "text": text}]})
    assert not probes.unsafe_links(reply["document"]) + probes.unsafe_pictures(reply["document"])
    assert not re.search(r'<(script|img|!--)|href="(?!https://|mailto:)', body(reply["html"]))
    assert "middle words here" in shown(reply["html"])


@thorough
@given(st.data())
def test_any_json_in_any_field_gives_a_valid_document(data):
    request = some_request(data)
    for container, key in data.draw(st.lists(st.sampled_from(fields(request)), max_size=6)):
        container[key] = data.draw(json_values)
    document = OPERATIONS["export"](request)["document"]
    assert not probes.bad_references(document) + probes.untrue_flags(document)
