"""What a turn's capture stores, and what it records about it."""

import pytest

from chatgate.contract.artifacts import Point, digest_of
from chatgate.scenario.artifact_media import file_in, png
from chatgate.suite.artifacts.chat import Project
from chatgate.suite.artifacts.product import Product
from chatgate.suite.judge import decides

LARGE = 3 << 20


@decides("ART-TURN-END")
def test_originals_are_ready_when_the_turn_ends(product: Product, project: Project) -> None:
    files = {
        "large.png": png("red", size=LARGE),
        "small.png": png("green"),
        "logo.svg": file_in("blue", "a.svg"),
    }
    turn = project.turn(files)
    states = {ref.get("label"): ref.get("snapshotState") for ref in turn.refs()}
    product.require_equal(dict.fromkeys(files, "ready"), states, "the refs at the end of the turn")
    for path, content in files.items():
        turn.card(path).require_face(content)


@decides("ART-TORN-READ")
def test_overwrite_during_the_copy(project: Project) -> None:
    old = png("red", serial=1, size=LARGE)
    turn = project.begin({"hero.png": old})
    with turn.held_at("copying"):
        project.write({"hero.png": png("blue", serial=2, size=LARGE)})
    turn.card("hero.png").require_face_or_failure(old, "source_changed")


@decides("ART-CRASH-TEMP")
def test_half_a_temp_file_is_not_committed(product: Product, project: Project) -> None:
    content = png("red", size=LARGE)
    turn = project.begin({"hero.png": content})
    with turn.held_at("copying"):
        product.restart(kill=True)
    turn.card("hero.png").require_face(content)


@decides("ART-KIND-POLICY")
@pytest.mark.parametrize("entry", ["tool", "provider"])
def test_only_pictures_keep_their_bytes(product: Product, project: Project, entry: str) -> None:
    kept = {"a.png": "image", "b.jpg": "image", "c.webp": "image", "d.gif": "image", "e.svg": "sketch"}
    others = {"f.mp4": "video", "g.wav": "audio", "h.pdf": "pdf"}
    if entry == "tool":
        others |= {"i.html": "html", "j.docx": "document", "k.pptx": "presentation", "l.xlsx": "spreadsheet"}
    files = dict.fromkeys(kept | others, "red")
    turn = project.begin(files if entry == "tool" else None)
    for path in files if entry == "provider" else ():
        turn.generate(path, "red")
    refs = {ref.get("label"): ref for ref in turn.finish().settled_refs()}
    for path, kind in (kept | others).items():
        policy = "immutable_snapshot" if path in kept else "latest_with_static_preview"
        if path in refs or kind != "audio":
            ref = turn.card(path).ref()
            product.require_equal(
                [kind, policy], [ref.get("kind"), ref.get("displayPolicy")], f"the ref of {path}"
            )
        stored = digest_of(file_in("red", path)) in product.blobs()
        product.require_equal(path in kept, stored, f"whether the store holds the bytes of {path}")
    product.require("g.wav" not in turn.stored()["snapshotIds"], "an audio file has a snapshot row")
    state = refs.get("g.wav", {}).get("snapshotState", "legacy_unavailable")
    product.require_equal("legacy_unavailable", state, "the state of an audio file's ref")


@decides("ART-LINEAGE")
def test_snapshots_name_their_run_and_task(product: Product, project: Project) -> None:
    expected = []
    for colour in ("red", "red", "blue"):  # The same bytes twice must still give two lineages.
        turn = project.begin({"drawn.png": colour})
        tasks = {path: turn.generate(path, colour)["mediaTaskId"] for path in ("hero.png", "icon.png")}
        turn.finish()
        expected += [(turn.card(path), tasks.get(path)) for path in ("drawn.png", *tasks)]
    for card, task in expected:
        snapshot = card.snapshot()
        lineage = {
            "projectId": project.id,
            "runId": card.turn.run_id,
            "mediaTaskId": task,
            "workspaceArtifactId": card.latest().get("id"),
        }
        product.require_equal(
            lineage, {key: snapshot.get(key) for key in lineage}, f"the lineage of {card.label}"
        )


@decides("ART-HTML-VERSION")
def test_html_refs_name_their_version(product: Product, project: Project) -> None:
    turns = {colour: project.turn({"index.html": colour}) for colour in ("red", "blue")}
    for colour, turn in turns.items():
        turn.settled_refs()
        expected = {"index.html": digest_of(file_in(colour, "index.html"))}
        product.require_equal(
            expected, turn.stored()["htmlVersionDigests"], f"the {colour} turn's HTML version"
        )


@decides("ART-PRODUCED-FILES")
@pytest.mark.parametrize("refs", [True, False], ids=["with-refs", "without-refs"])
def test_old_clients_still_get_produced_files(product: Product, refs: bool) -> None:
    product.reset(chatArtifactRefsWrite=refs)
    turn = Project(product).begin({"drawn.png": "red", "notes/brief.pdf": "red"})
    turn.generate("hero.png", "blue")
    produced = sorted(turn.finish().stored()["producedFiles"])
    product.require_equal(["drawn.png", "hero.png", "notes/brief.pdf"], produced, "producedFiles")


@decides("ART-RACE-CAPTURES")
@pytest.mark.parametrize("point", ["copying", "temp", "install"])
@pytest.mark.parametrize("rival", ["red", "blue"], ids=["same-bytes", "other-bytes"])
def test_a_capture_overtakes_another(product: Product, project: Project, point: Point, rival: str) -> None:
    slow = project.begin({"a/hero.png": "red"})
    with slow.held_at(point):
        fast = project.turn({"b/hero.png": rival}, project.new_conversation())
    slow.card("a/hero.png").require_face("red")
    fast.card("b/hero.png").require_face(rival)
    product.require_equal(len({"red", rival}), len(product.blobs()), "the number of blobs")


@decides("ART-RACE-CAPTURES")
def test_many_captures_at_once(product: Product, project: Project) -> None:
    shared = png("red", size=200_000)
    files = [
        {f"{n}/shared.png": shared, f"{n}/own.png": png("blue", serial=n, size=200_000)} for n in range(6)
    ]
    turns = [project.begin(own, project.new_conversation()) for own in files]
    for job in [product.spawn("finishRun", **turn.finishing()) for turn in turns]:
        product.join(job)
    for turn, own in zip(turns, files, strict=True):
        for path, content in own.items():
            turn.card(path).require_face(content)
    product.require_equal(1 + len(turns), len(product.blobs()), "the number of blobs")
