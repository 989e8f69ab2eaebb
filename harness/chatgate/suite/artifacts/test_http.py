"""The routes: bodies, headers and errors, and the command line over them."""

import base64
import json
import time
from dataclasses import replace
from functools import cache

import jsonschema_rs

from chatgate.contract import jsonio
from chatgate.contract.artifacts import HOUR_MS, digest_of
from chatgate.contract.data import SCHEMAS
from chatgate.contract.jsonio import Json
from chatgate.scenario.artifact_media import file_in, png
from chatgate.suite.artifacts.chat import Card, Project, json_of, segment
from chatgate.suite.artifacts.product import Product
from chatgate.suite.judge import decides

UNKNOWN = "00000000-0000-4000-8000-000000000000"


@cache
def _validator(body: str) -> jsonschema_rs.Draft202012Validator:
    schema = json.loads((SCHEMAS / "artifact-wire.schema.json").read_bytes())
    return jsonschema_rs.Draft202012Validator(schema | {"$ref": f"#/$defs/{body}"})


def _require_shape(product: Product, body: Json, shape: str) -> None:
    faults = [
        f"at {'/'.join(map(str, e.instance_path))}, {e.message}" for e in _validator(shape).iter_errors(body)
    ]
    product.require(
        not faults, f"the {shape!r} body breaks artifact-wire.schema.json: {'; '.join(faults[:3])}"
    )


def _directives(header: str) -> set[str]:
    return {part.strip().lower() for part in header.split(",")}


@decides("ART-WIRE")
def test_bodies_have_the_shape_of_the_contract(product: Product) -> None:
    product.reset(originalLimit=50_000)
    project = Project(product)

    def read(route: str, shape: str) -> None:
        response = project.get(route)
        _require_shape(product, json_of(response), shape)
        caching = _directives(response.headers.get("cache-control", ""))
        product.require("no-store" in caching, f"the {shape!r} body is not sent with Cache-Control: no-store")

    files = {
        "hero.png": png("red"),
        "huge.png": png("red", size=60_000),
        "index.html": file_in("red", "a.html"),
    }
    turn = project.begin(files | {"brief.pdf": b"%PDF-1.7"})
    with turn.held_at("intent"):
        read(turn.route, "artifacts")
        early = {ref["label"]: ref["id"] for ref in turn.refs()}
    refs = turn.settled_refs()
    late = {ref.get("label"): ref.get("id") for ref in refs if ref.get("label") in early}
    product.require_equal(early, late, "the ids of the refs that were pending")
    product.require_equal(4, len({ref.get("id") for ref in refs}), "the number of distinct ref ids")
    project.call("delete", path="huge.png")
    read(turn.route, "artifacts")
    for card in map(turn.card, files):
        read(card.snapshot_route(), "snapshot")
        read(card.latest_route(), "artifact")


@decides("ART-METADATA")
def test_metadata_describes_the_bytes(product: Product, project: Project) -> None:
    turn = project.turn({"art/hero.png": "red", "index.html": "red"})
    project.write({"art/hero.png": png("blue")})
    project.call("rename", source="art/hero.png", destination="moved.png")
    picture, page = turn.card("art/hero.png"), turn.card("index.html")
    original = file_in("red", "hero.png")
    facts: dict[Card, Json] = {
        picture: {"kind": "image", "contentDigest": digest_of(original), "byteSize": len(original)},
        page: {"kind": "html", "contentDigest": None, "thumbnailDigest": digest_of(page.face())},
    }
    product.require_equal("image/png", picture.snapshot().get("mime", "image/png"), "the snapshot's mime")
    for card, own in facts.items():
        expected = own | {"id": card.ref()["snapshotId"], "state": "ready", "sourcePathAtCapture": card.label}
        snapshot = card.snapshot()
        product.require_equal(
            expected, {key: snapshot.get(key) for key in expected}, "the snapshot's metadata"
        )
        made, ready = snapshot["createdAt"], snapshot.get("readyAt") or snapshot["createdAt"]
        in_order = time.time() * 1000 - HOUR_MS < made <= ready < time.time() * 1000 + HOUR_MS
        product.require(in_order, "createdAt and readyAt are not now, in order, in epoch milliseconds")


@decides("ART-HEADERS")
def test_bytes_carry_their_headers(product: Product, project: Project) -> None:
    turn = project.turn({"a.png": "red", "b.jpg": "red", "index.html": "red"})
    for path, mime in {"a.png": "image/png", "b.jpg": "image/jpeg", "index.html": None}.items():
        card = turn.card(path)
        response = product.get(card.face_url(), project.headers | {"accept-encoding": "identity"})
        expected = {
            "content-type": mime or card.cover().get_format_mimetype(),  # type: ignore[attr-defined]
            "content-length": str(len(response.content)),
            "etag": f'"{digest_of(response.content)}"',
            "x-content-type-options": "nosniff",
        }
        product.require_equal(
            expected, {name: response.headers.get(name) for name in expected}, f"{path}'s headers"
        )
        caching = sorted(_directives(response.headers.get("cache-control", "")))
        product.require_equal(
            ["immutable", "max-age=31536000", "private"], caching, f"{path}'s Cache-Control"
        )


@decides("ART-REVALIDATE")
def test_only_a_matching_etag_gives_304(product: Product, project: Project) -> None:
    for path in ("hero.png", "index.html"):
        card = project.card(path, "red")
        face = card.face()
        for content, answer in ((face, (304, 0)), (b"other bytes", (200, len(face)))):
            response = product.get(
                card.face_url(), project.headers | {"if-none-match": f'"{digest_of(content)}"'}
            )
            subject = f"status and length for {'its own' if content == face else 'another'} ETag"
            product.require_equal(answer, (response.status_code, len(response.content)), subject)


@decides("ART-DISPOSITION")
def test_only_plain_pictures_are_inline(product: Product, project: Project) -> None:
    # One blob under two names: its type must come from the snapshot, whichever was first.
    first, second = file_in("red", "a.svg"), file_in("blue", "a.svg")
    files: dict[str, bytes | str] = {"a.png": first, "a.svg": first, "b.svg": second, "b.png": second}
    files |= {"c.png": "red", "d.jpg": "red", "e.gif": "red", "f.webp": "red"}
    for path, content in files.items():
        card = project.card(path, content)
        if path in ("a.png", "b.png") and not card.is_ready():
            continue  # A product may refuse a file that is not what its name says.
        headers = product.get(card.face_url(), project.headers).headers
        attached = headers.get("content-disposition", "").lower().startswith("attachment")
        is_svg = "svg" in headers.get("content-type", "")
        product.require(is_svg or not path.endswith(".svg"), f"{path} is not served as SVG")
        product.require_equal(is_svg, attached, f"whether {path} is served as an attachment")


@decides("ART-ERRORS")
def test_refusals_have_their_codes(product: Product, project: Project) -> None:
    def require_refusal(url: str, code: str, subject: str) -> None:
        response = product.get(url, project.headers)
        _require_shape(product, body := json_of(response), "error")
        product.require_equal(
            (404, code), (response.status_code, body["error"]["code"]), f"the answer for {subject}"
        )

    turn = project.begin({"hero.png": "red"})
    with turn.held_at("install"):
        route = turn.card("hero.png").snapshot_route()
        require_refusal(project.url(f"{route}/content"), "ARTIFACT_NOT_FOUND", "a pending snapshot's bytes")
    page = project.card("index.html", "red")
    page.face()
    for route, code, subject in (
        (f"chat-artifact-snapshots/{UNKNOWN}", "ARTIFACT_NOT_FOUND", "an unknown snapshot"),
        (f"chat-artifact-snapshots/{UNKNOWN}/content", "ARTIFACT_NOT_FOUND", "unknown content"),
        (f"chat-artifact-snapshots/{UNKNOWN}/thumbnail", "ARTIFACT_NOT_FOUND", "an unknown thumbnail"),
        (f"{page.snapshot_route()}/content", "ARTIFACT_NOT_FOUND", "the original of an HTML file"),
        (f"workspace-artifacts/{UNKNOWN}", "ARTIFACT_NOT_FOUND", "an unknown workspace artifact"),
        (turn.route.replace(segment(turn.message_id), UNKNOWN), "NOT_FOUND", "an unknown message"),
        (replace(turn, conversation=project.new_conversation()).route, "NOT_FOUND", "another conversation"),
    ):
        require_refusal(project.url(route), code, subject)
    require_refusal(
        f"{product.base_url}/api/projects/{UNKNOWN}/{turn.route}", "PROJECT_NOT_FOUND", "an unknown project"
    )


@decides("ART-CLI")
def test_the_command_line_agrees_with_the_api(product: Product, project: Project) -> None:
    def run(command: str, **params: str) -> tuple[Json, Json]:
        reply = project.call("cli", command=command, **params)
        product.require_equal(0, reply["exitCode"], f"the exit status of {command}")
        try:
            return dict(jsonio.loads(reply["stdout"].encode())), reply
        except (ValueError, TypeError):
            product.fail(f"{command} --json prints no JSON object")

    turns = [project.turn({"hero.png": colour}, project.new_conversation()) for colour in ("red", "blue")]
    card = turns[0].card("hero.png")
    snapshot_id, original = card.ref()["snapshotId"], card.face()
    listed = {ref.get("id"): ref for ref in run("list")[0].get("artifacts", [])}
    product.require_equal(
        {ref["id"]: ref for turn in turns for ref in turn.refs()}, listed, "what list prints"
    )
    product.require_equal(
        {"snapshot": card.snapshot()}, run("inspect", snapshotId=snapshot_id)[0], "what inspect prints"
    )
    printed, reply = run("export", snapshotId=snapshot_id)
    facts = (printed.get("snapshotId"), printed.get("byteSize"), "out" in printed)
    product.require_equal((snapshot_id, len(original), True), facts, "export's snapshotId, byteSize and out")
    product.require(base64.b64decode(reply.get("content", "")) == original, "export wrote other bytes")
