"""Covers of HTML files and videos."""

import select
import socket

import pytest

from chatgate.contract.artifacts import COVER_HEIGHT, COVER_WIDTH, COVERS_PER_RUN, FRAMES_PER_RUN
from chatgate.scenario.artifact_cases import content_of
from chatgate.scenario.artifact_media import colour_at
from chatgate.suite.artifacts.chat import Project
from chatgate.suite.artifacts.product import Product
from chatgate.suite.judge import decides

LONG_PAGE = """<!doctype html><style>
html { scroll-behavior: smooth } body { margin: 0; height: 6000px; background: $blue }
div { position: absolute; inset: 0 auto auto 0 }
</style>
<div style="width: 1440px; height: 900px; background: $yellow"></div>
<div style="width: 1340px; height: 800px; background: $green"></div>
<div style="width: 100px; height: 100px; background: $red"></div>
<script>scrollTo({top: 3000, behavior: "instant"})</script>"""

MOVING_PAGE = """<!doctype html><style>
body { margin: 0; display: flex } div { flex: 1; height: 100vh; background: $red }
@keyframes arrive { to { background: $green } } @keyframes spin { to { rotate: 1turn } }
#css { animation: arrive 600s forwards } #transition { transition: background 600s }
@media (prefers-reduced-motion: reduce) { #query { background: $green } }
p { position: fixed; animation: spin 1s infinite }
</style><div id=css></div><div id=transition></div><div id=script></div><div id=query></div><p>+</p>
<script>
transition.offsetWidth; transition.style.background = "$green";
script.animate({background: "$green"}, {duration: 600000, fill: "forwards"});
</script>"""

CALLING_PAGES = {
    "markup.html": """<body bgcolor=gray><link rel=preconnect href=http://HOST><img src=http://HOST/a.png>
<link rel=stylesheet href=http://HOST/a.css><iframe src=http://HOST/></iframe><script src=http://HOST/a.js></script>""",
    "script.html": """<body bgcolor=gray><script>
const host = "HOST", url = "http" + "://" + host;
for (const call of [
  () => fetch(url, {mode: "no-cors"}), () => navigator.sendBeacon(url), () => open(url),
  () => new WebSocket("ws://" + host), () => new EventSource(url),
  () => new Worker(URL.createObjectURL(new Blob([`new WebSocket("ws://${host}")`]))),
  () => { const peer = new RTCPeerConnection({iceServers: [{urls: "stun:STUN"}]});
          peer.createDataChannel(""); peer.setLocalDescription(); },
  () => onload = () => location = url,
]) try { call() } catch {}
</script>""",
}


def _page(text: str) -> bytes:
    return content_of("index.html", {"text": text})


@decides("ART-COVER-VIEWPORT")
def test_a_cover_is_the_first_viewport(product: Product, project: Project) -> None:
    cover = project.card("index.html", _page(LONG_PAGE)).cover()
    shape = cover.width / cover.height / (COVER_WIDTH / COVER_HEIGHT)
    product.require(
        abs(shape - 1) < 0.02, f"the cover is {cover.width} x {cover.height}, not of the viewport's shape"
    )
    points = {
        (50, 50): "red",
        (150, 150): "green",
        (1300, 760): "green",
        (1380, 400): "yellow",
        (700, 840): "yellow",
    }
    for (x, y), colour in (points | {(1410, 885): "yellow"}).items():
        seen = colour_at(cover, x / COVER_WIDTH, y / COVER_HEIGHT)
        product.require_equal(colour, seen, f"the cover's colour where the page has its pixel ({x}, {y})")


@decides("ART-COVER-STILL")
def test_animations_are_at_their_end(product: Product, project: Project) -> None:
    cover = project.card("index.html", _page(MOVING_PAGE)).cover()
    stripes = ("a CSS animation", "a CSS transition", "a script's animation", "prefers-reduced-motion")
    for number, stripe in enumerate(stripes):
        seen = colour_at(cover, (number + 0.5) / len(stripes), 0.5)
        product.require_equal(
            "green", seen, f"the colour of the stripe that {stripe} turns from red to green"
        )


@decides("ART-COVER-ASYNC")
def test_the_turn_does_not_wait_for_the_render(product: Product, project: Project) -> None:
    turn = project.begin({"index.html": "red"})
    card = turn.card("index.html")
    with turn.held_at("render") as finishing:
        product.require(
            product.has_finished(finishing, 5000), "the turn does not end until its cover is rendered"
        )
        product.require_equal(
            "pending", card.ref(wait=False).get("snapshotState"), "the state during the render"
        )
    card.require_face("red")


@decides("ART-COVER-OFFLINE")
def test_a_cover_reaches_no_network(product: Product, project: Project) -> None:
    with socket.create_server(("127.0.0.1", 0)) as stream, socket.socket(type=socket.SOCK_DGRAM) as datagrams:
        datagrams.bind(("127.0.0.1", 0))
        host, stun = (f"127.0.0.1:{listener.getsockname()[1]}" for listener in (stream, datagrams))
        for path, page in CALLING_PAGES.items():
            # Ready or failed: a product may decline to draw a page that needs the network.
            project.card(path, page.replace("HOST", host).replace("STUN", stun).encode()).ref()
            reached = select.select([stream, datagrams], [], [], 0.05)[0]
            product.require(
                not reached, f"making the cover of {path} opened a connection that the page asked for"
            )


@decides("ART-COVER-TIMEOUT")
def test_a_page_that_hangs_times_out(product: Product) -> None:
    product.reset(coverTimeoutMs=700)
    project = Project(product)
    project.card("index.html", b"<body bgcolor=gray><script>for (;;);</script>").require_failure("timeout")


@decides("ART-COVERS-PER-RUN")
@pytest.mark.parametrize(("extension", "limit"), [("html", COVERS_PER_RUN), ("webm", FRAMES_PER_RUN)])
def test_a_run_has_a_budget_of_covers(product: Product, project: Project, extension: str, limit: int) -> None:
    turn = project.turn({f"{number}.{extension}": "red" for number in range(limit + 1)})
    refs = turn.settled_refs()
    product.require_equal(limit + 1, len(refs), "the number of refs")
    ready = sum(ref.get("snapshotState") == "ready" for ref in refs)
    product.require_equal(limit, ready, f"the number of covers for {limit + 1} .{extension} files")
    project.card(f"next.{extension}", "red").require_face("red")


@decides("ART-FRAME-FIRST")
def test_a_frame_is_a_jpeg_that_is_ready_with_the_turn(product: Product, project: Project) -> None:
    card = project.card("clip.mp4", "red")
    product.require_equal(
        "ready", card.ref(wait=False).get("snapshotState"), "the state at the end of the turn"
    )
    served_as = product.get(card.face_url(), project.headers).headers.get("content-type")
    product.require_equal(
        ("JPEG", "image/jpeg"), (card.cover().format, served_as), "the frame's format and type"
    )
