"""Maintenance passes, and their races with captures."""

import pytest

from chatgate.contract.artifacts import Point, digest_of
from chatgate.scenario.artifact_media import file_in
from chatgate.suite.artifacts.chat import Card, Project
from chatgate.suite.artifacts.product import PAST_GRACE_MS, Product, poll
from chatgate.suite.judge import decides

RED = file_in("red", "hero.png")


def _project_with_a_dead_blob(product: Product, rounds: int = 1) -> Project:
    """Products differ in how many grace periods a blob takes to die, so races try several."""
    product.reset(chatSnapshotGc=True)
    project = Project(product)
    project.turn({"old.png": RED}).delete()
    for _ in range(rounds):
        product.maintain()
        product.advance(PAST_GRACE_MS)
    return project


def _card_without_its_blob(project: Project) -> Card:
    card = project.card("hero.png", "red")
    project.product.call("damageBlob", digest=digest_of(card.face()), how="remove")
    return card


@decides("ART-RACE-GC")
@pytest.mark.parametrize("rounds", [1, 2])
@pytest.mark.parametrize("point", ["intent", "temp", "install"])
def test_gc_during_a_capture_of_dead_bytes(product: Product, point: Point, rounds: int) -> None:
    turn = _project_with_a_dead_blob(product, rounds).begin({"hero.png": RED})
    with turn.held_at(point):
        product.maintain()
    turn.card("hero.png").require_face(RED)
    product.collect()
    turn.card("hero.png").require_face(RED)


@decides("ART-RACE-GC")
@pytest.mark.parametrize("rounds", [1, 2])
def test_a_capture_between_mark_and_sweep(product: Product, rounds: int) -> None:
    project = _project_with_a_dead_blob(product, rounds)
    with product.holding("marked", "maintain"):
        card = project.card("hero.png", RED)
    card.require_face(RED)


@decides("ART-RACE-RECONCILE")
@pytest.mark.parametrize("point", ["intent", "temp", "install"])
@pytest.mark.parametrize("entry", ["tool", "provider"])
def test_reconcile_during_a_capture(product: Product, entry: str, point: Point) -> None:
    product.reset(chatSnapshotGc=True)
    turn = Project(product).begin({"hero.png": RED} if entry == "tool" else None)
    card = turn.card("hero.png")
    work = (
        ("finishRun", turn.finishing())
        if entry == "tool"
        else ("generateMedia", turn.generating(card.label, RED))
    )
    with product.holding(point, work[0], **work[1]):
        product.maintain()
        product.require(card.ref(wait=False).get("snapshotState") != "failed", "a pass failed a live capture")
    if entry == "provider":
        turn.finish()
    card.require_face(RED)


@decides("ART-GC-REPORT-ONLY")
def test_gc_only_reports_by_default(product: Product) -> None:
    product.reset(storeLimit=2 * len(RED))
    project = Project(product)
    project.turn({"hero.png": RED}).delete()
    product.collect()
    product.require(digest_of(RED) in product.blobs(), "GC deleted a blob, and was not told to")
    report = product.maintain().get("report", {})
    product.require_equal(0, report.get("sweptBytes"), "sweptBytes")
    product.require_equal(len(RED), report.get("collectableBytes"), "collectableBytes")
    project.turn({"hero.png": "blue"})
    product.require(digest_of(RED) in product.blobs(), "a full quota made GC delete, and it was not told to")
    product.restart(chatSnapshotGc=True, storeLimit=10 * len(RED))
    product.collect()
    product.require(digest_of(RED) not in product.blobs(), "GC was told to delete, and only reports")


@decides("ART-PASS-ORDER")
def test_reconcile_comes_before_the_sweep(product: Product, project: Project) -> None:
    product.maintain()
    card = _card_without_its_blob(project)
    with product.holding("marked", "maintain"):
        product.require(not card.is_ready(), "the sweep has begun, and a missing blob is not yet reconciled")


@decides("ART-TICK-OVERLAP")
def test_overlapping_ticks_are_skipped_and_counted(product: Product) -> None:
    product.reset()
    before = product.maintain()["overlappedTicks"]
    with product.holding("marked", "maintain"):
        for _ in range(2):
            job = product.spawn("maintain")
            product.require(product.has_finished(job, 5000), "a tick waits for the running pass")
            product.require(product.join(job).get("skipped"), "a tick runs beside the running pass")
    after = product.call("maintain")
    product.require(not after["skipped"], "a tick is skipped after the pass has ended")
    product.require_equal(before + 2, after["overlappedTicks"], "overlappedTicks")


@decides("ART-STOP-WAITS")
def test_a_stop_waits_for_the_pass(product: Product) -> None:
    _project_with_a_dead_blob(product)
    with product.holding("marked", "maintain") as maintaining:
        stopping = product.spawn("stop")
        product.require(
            not product.has_finished(stopping, 400), "the product stopped in the middle of a pass"
        )
    product.join(stopping)
    product.require_equal(
        0, product.join(maintaining).get("report", {}).get("failures"), "the pass's failures"
    )


@decides("ART-TICK-PERIOD")
def test_passes_repeat_when_a_period_is_set(product: Product) -> None:
    product.reset(maintenanceIntervalMs=50)
    project = Project(product)
    for _ in range(3):  # The first may be the work of the pass at the start.
        card = _card_without_its_blob(project)
        product.require(not poll(card.is_ready, lambda ready: not ready, 10), "no pass came within 10 s")


@decides("ART-GC-KEEPS")
def test_a_blob_outlives_one_of_its_projects(product: Product) -> None:
    product.reset(chatSnapshotGc=True)
    first, second = Project(product), Project(product)
    first.turn({"hero.png": RED})
    card = second.card("hero.png", RED)
    first.call("deleteProject")
    product.collect()
    card.require_face(RED)


@decides("ART-CASCADE")
def test_what_is_deleted_is_not_served(product: Product) -> None:
    product.reset(chatSnapshotGc=True, originalLimit=len(RED))
    project = Project(product)
    dropped = project.turn({"huge.png": RED + b"!"})
    dropped.delete()
    product.require_equal(
        404, project.get(dropped.route).status_code, "the status of a deleted message's refs"
    )
    product.collect()
    product.require_equal(0, product.call("inventory")["snapshots"], "the number of failed rows that GC left")
    url = project.card("hero.png", RED).face_url()
    project.call("deleteProject")
    status = product.get(url, project.headers).status_code
    product.require(status in (401, 403, 404), f"a snapshot of a deleted project answers {status}")
