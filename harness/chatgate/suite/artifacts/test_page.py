"""Cards in Chromium, beyond what the cases can say."""

from chatgate.contract.artifacts import COVERS_PER_RUN
from chatgate.scenario.artifact_media import png
from chatgate.suite.artifacts.chat import Card, Project
from chatgate.suite.artifacts.product import Product
from chatgate.suite.artifacts.screen import Screen
from chatgate.suite.judge import decides

MANY_CARDS = 100


@decides("ART-CARD-FALLBACK")
def test_a_failed_card_is_live_and_silent(product: Product, screen: Screen) -> None:
    product.reset(originalLimit=20_000)
    project = Project(product)
    ready = project.turn({"hero.png": "red", "index.html": "red"})
    failed = project.turn({"hero.png": png("green", size=30_000), "index.html": b"<img src=missing.png>"})
    ready.settled_refs()
    project.write({"hero.png": "blue", "index.html": "yellow"})
    screen.load(project)
    for path, latest in {"hero.png": "blue", "index.html": "yellow"}.items():
        failed.card(path).require_failure()
        screen.require_face(failed.card(path), latest)
        screen.require_click_opens(failed.card(path), latest)
        # Sizes and times may differ between two cards. Their words may not.
        words = [_words(screen.find(turn.card(path)).inner_text()) for turn in (ready, failed)]
        product.require_equal(
            words[0], words[1], f"the words on the failed card of {path}, as on a ready one,"
        )


@decides("ART-CARD-STEADY")
def test_a_cover_arrives_without_a_jump(product: Product, project: Project, screen: Screen) -> None:
    grey = (
        b"<svg xmlns='http://www.w3.org/2000/svg' viewBox='0 0 8 5'><path d='M0 0H8V5H0' fill='grey'/></svg>"
    )
    for _ in range(6):
        project.turn({"before.svg": grey})
    turn = project.begin({"index.html": "red"})
    card = turn.card("index.html")
    with turn.held_at("render"):
        for _ in range(6):
            project.turn({"after.svg": grey})
        project.write({"index.html": "blue"})
        screen.load(project)
        screen.require_face(card, "blue")
        frame = screen.find(card)
        frame.evaluate("card => card.scrollIntoView({block: 'center', behavior: 'instant'})")
        screen.let_settle()
        before = frame.bounding_box()
    card.ref()
    # Not an element's screenshot, which would scroll the card back into view.
    screen.require_in_view("red", "the pending card's cover")
    product.require_equal(before, frame.bounding_box(), "the card's place and size once its cover is ready")


@decides("ART-CARD-STATIC")
def test_ready_html_cards_hold_no_frames(product: Product, project: Project, screen: Screen) -> None:
    def count_frames() -> int:
        return max(len(screen.page.frames) - 1, screen.page.locator("iframe, object, embed").count())

    plain = project.turn({"hero.png": "green"}, project.new_conversation())
    screen.load(project, plain.conversation)
    screen.find(plain.card("hero.png"))
    own_frames = count_frames()
    cards: list[Card] = []
    for start in range(0, MANY_CARDS, COVERS_PER_RUN):
        paths = [f"{number}.html" for number in range(MANY_CARDS)[start : start + COVERS_PER_RUN]]
        turn = project.turn(dict.fromkeys(paths, "red"))
        turn.settled_refs()
        cards += map(turn.card, paths)
    screen.load(project)
    for card in (cards[0], cards[MANY_CARDS // 2], cards[-1]):
        screen.require_face(card, "red")
        frames = count_frames() - own_frames
        product.require(frames <= 0, f"{MANY_CARDS} ready HTML cards hold {frames} live frames")


@decides("ART-CARD-VIDEO")
def test_a_video_card_has_the_frame_as_its_poster(product: Product, project: Project, screen: Screen) -> None:
    card = project.card("clip.webm", "red")
    project.write({"clip.webm": "blue"})
    screen.load(project)
    screen.require_face(card, "red")
    product.require(
        screen.find(card).locator("video[poster]").count(), "the card has no video element with a poster"
    )
    screen.require_click_opens(card, "blue")
    screen.require_face(card, "red")


@decides("ART-CARD-LABEL")
def test_a_label_is_text(product: Product, project: Project, screen: Screen) -> None:
    card = project.card("<img src=x id=chatgate-label> #1 50%?.png", "red")
    project.write({card.label: "blue"})
    screen.load(project)
    screen.require_face(card, "red")
    screen.require_click_opens(card, "blue")
    product.require(not screen.page.locator("#chatgate-label").count(), "a file's name became markup")


def _words(text: str) -> list[str]:
    return [word for word in text.split() if not any(letter.isdigit() for letter in word)]
