"""The event that each turn with artifacts sends."""

from urllib.parse import quote

from chatgate.contract import jsonio
from chatgate.contract.artifacts import CAPTURE_EVENT
from chatgate.scenario.artifact_media import css, png
from chatgate.suite.artifacts.chat import Project
from chatgate.suite.artifacts.product import Product, encode
from chatgate.suite.judge import decides

COUNTS = ("ref_count", "captured_count", "reused_count", "failed_count", "source_changed_count")
LIMIT = 20_000


def _require_events(product: Product, *expected: tuple[int, ...]) -> None:
    events = product.events(CAPTURE_EVENT)
    counts = [{name: event.get(name) for name in COUNTS} for event in events]
    product.require_equal(
        [dict(zip(COUNTS, one, strict=True)) for one in expected], counts, "the capture events"
    )
    product.require(all("result" in event for event in events), "a capture event has no result")


@decides("ART-TELEMETRY")
def test_one_event_for_each_turn_with_artifacts(product: Product) -> None:
    product.reset(originalLimit=LIMIT)
    project = Project(product)
    project.turn({})
    project.turn({"a.png": "red", "b.png": "green", "huge.png": png("red", size=LIMIT + 1)})
    turn = project.begin({"c.png": "blue"})
    turn.generate("hero.png", "yellow")
    turn.finish()
    _require_events(product, (3, 2, 0, 1, 0), (2, 1, 1, 0, 0))


@decides("ART-TELEMETRY-CHANGED")
def test_a_changed_source_is_counted_twice(product: Product) -> None:
    product.reset(originalLimit=LIMIT)
    project = Project(product)
    turn = project.begin({"hero.png": "red", "huge.png": png("red", size=LIMIT + 1)})
    with turn.held_at("intent"):
        project.write({"hero.png": png("blue")})
    changed = int(not turn.card("hero.png").is_ready())
    _require_events(product, (2, 1 - changed, 0, 1 + changed, changed))


@decides("ART-TELEMETRY-PRIVATE")
def test_events_hold_no_path_content_or_credential(product: Product) -> None:
    product.reset(originalLimit=LIMIT, chatSnapshotGc=True)
    project = Project(product)
    sketch = (
        f"<svg xmlns='http://www.w3.org/2000/svg' fill='{css('red')}'><!-- quince-plans --></svg>".encode()
    )
    turn = project.begin(
        {
            "walnut-folder/hazel-name.svg": sketch,
            "walnut-folder/hazel-name.png": png("red", size=LIMIT + 1),
            "walnut-folder/hazel-name.html": b"quince-plans <img src=hazel-name-missing.png>",
        }
    )
    turn.generate("hazel-name-generated.png", "blue")
    turn.finish().settled_refs()
    outside = project.call("linkOutside", name="a", content="", fileLink="b", folderLink="c")["absolutePath"]
    turn.delete()
    product.collect()
    product.require(product.events(CAPTURE_EVENT), "the turn sent no capture event")
    sent = jsonio.dumps(product.call("telemetry")).decode()
    private = {"a file's name": "hazel-name", "a folder's name": "walnut-folder", "content": "quince-plans"}
    private |= {"encoded content": encode(sketch)[:40], "an absolute path": "/".join(outside.split("/")[:3])}
    for what, text in private.items():
        product.require(
            text not in sent and quote(text, safe="") not in sent, f"a telemetry event holds {what}"
        )
    for value in project.headers.values():
        secret = value.split()[-1]
        product.require(
            len(secret) < 16 or secret == project.id or secret not in sent, "an event holds a credential"
        )
