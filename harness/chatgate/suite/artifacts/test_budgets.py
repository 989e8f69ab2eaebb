"""Size limits, quotas and a full disk. Each fails a snapshot, and never the turn or the past."""

from chatgate.contract.artifacts import digest_of
from chatgate.scenario.artifact_media import png
from chatgate.suite.artifacts.chat import Card, Project
from chatgate.suite.artifacts.product import PAST_GRACE_MS, Product
from chatgate.suite.judge import decides

UNIT = 10_000


def _picture(serial: int, size: int = UNIT) -> bytes:
    return png("red", serial=serial, size=size)


def _require_kept(project: Project, content: bytes) -> Card:
    card = project.card("hero.png", content)
    card.require_face(content)
    return card


def _require_refused(project: Project, content: bytes, *codes: str) -> None:
    """By both ways in. The file itself is still written, and still opens."""
    generated = project.begin()
    generated.generate("generated.png", content)
    for card in (generated.finish().card("generated.png"), project.card("written.png", content)):
        card.require_failure(*codes)
        card.require_opens(content, card.label)
    project.product.require(
        digest_of(content) not in project.product.blobs(), "refused bytes are in the store"
    )


@decides("ART-SIZE-LIMIT")
def test_one_original_and_one_cover(product: Product) -> None:
    product.reset(originalLimit=UNIT, coverLimit=50)
    project = Project(product)
    _require_kept(project, _picture(1))
    _require_refused(project, _picture(2, UNIT + 1), "too_large")
    project.card("index.html", "red").require_failure("too_large")


@decides("ART-QUOTA-PROJECT")
def test_a_project_has_its_own_quota(product: Product) -> None:
    product.reset(projectLimit=3 * UNIT, chatSnapshotGc=True)
    project = Project(product)
    cards = {serial: _require_kept(project, _picture(serial)) for serial in (1, 2)}
    _require_kept(project, _picture(1))  # Held once, so counted once.
    product.restart()
    _require_refused(project, _picture(3, UNIT + 1), "quota_exceeded")
    cards[4] = _require_kept(project, _picture(4))
    _require_kept(Project(product), _picture(5))
    for serial, card in cards.items():
        card.require_face(_picture(serial))


@decides("ART-QUOTA-STORE")
def test_projects_share_the_quota_of_the_store(product: Product) -> None:
    product.reset(storeLimit=2 * UNIT, chatSnapshotGc=True)
    first, second = Project(product), Project(product)
    card = _require_kept(first, _picture(1))
    _require_refused(second, _picture(2, UNIT + 1), "quota_exceeded")
    _require_kept(second, _picture(3))
    card.require_face(_picture(1))


@decides("ART-QUOTA-SOFT")
def test_dead_bytes_make_room(product: Product) -> None:
    product.reset(storeLimit=3 * UNIT, projectLimit=3 * UNIT, chatSnapshotGc=True)
    project = Project(product)
    oldest, *dead = [_require_kept(project, _picture(serial)) for serial in range(3)]
    for card in dead:
        card.turn.delete()
    product.maintain()
    product.advance(PAST_GRACE_MS)
    _require_kept(project, _picture(3, 2 * UNIT))
    oldest.require_face(_picture(0))


@decides("ART-DISK-FULL")
def test_a_full_disk_costs_only_that_snapshot(product: Product, project: Project) -> None:
    old = _require_kept(project, _picture(1))
    product.call("limitDisk", freeBytes=UNIT // 2)
    _require_refused(project, _picture(2))
    project.card("again.png", _picture(1)).require_face_or_failure(_picture(1))
    old.require_face(_picture(1))
    product.call("limitDisk", freeBytes=None)
    _require_kept(project, _picture(2))
