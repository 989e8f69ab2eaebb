"""The product's page in Chromium, judged by its pixels."""

import time
from contextlib import suppress

from playwright.sync_api import BrowserContext, Error, Locator, Page

from chatgate.scenario.artifact_media import decode, main_colour
from chatgate.suite.artifacts.chat import Card, Project
from chatgate.suite.artifacts.product import PATIENCE_S, Product, poll

# A page that has shown one wrong thing for this long is not still loading.
_SETTLED_S = 6
# How long to watch for something that must not appear.
_WATCH_MS = 200


class Screen:
    """No request is intercepted: that would turn off the browser's cache, and hide a stale one."""

    def __init__(self, product: Product, context: BrowserContext) -> None:
        self.product = product
        self.page = context.new_page()
        self.page.set_default_timeout(PATIENCE_S * 1000)
        self._preview = ""

    @property
    def preview(self) -> Locator:
        return self.page.locator(self._preview).first

    def load(self, project: Project, conversation: str | None = None) -> None:
        place = project.call("locatePage", conversationId=conversation or project.conversation)
        self._preview = place["preview"]
        self.page.goto(place["url"])

    def locate(self, card: Card) -> Locator:
        place = self.product.call("locateCard", messageId=card.turn.message_id, label=card.label)
        return self.page.locator(place["selector"]).first

    def find(self, card: Card) -> Locator:
        frame = self.locate(card)
        if not poll(frame.is_visible, bool):
            self.product.fail(f"the page shows no card for {card.label}")
        return frame

    def colour_of(self, element: Locator | Page) -> str | None:
        try:
            picture = decode(element.screenshot())
        except Error:  # It was redrawn just then.
            return None
        return main_colour(picture) if picture else None

    def require_face(self, card: Card, colour: str) -> None:
        self._require_colour(self.find(card), colour, f"the colour of the card of {card.label}")

    def require_face_never(self, card: Card, colour: str) -> None:
        frame = self.find(card)
        self.let_settle()
        self.product.require(self.colour_of(frame) != colour, f"the card of {card.label} shows {colour}")

    def require_in_view(self, colour: str, subject: str) -> None:
        self._require_colour(self.page, colour, f"the colour of {subject}, without a reload or a scroll,")

    def require_no_card(self, card: Card) -> None:
        self.let_settle()
        self.product.require(not self.locate(card).is_visible(), f"the page shows a card for {card.label}")

    def require_click_opens(self, card: Card, colour: str) -> None:
        self.find(card).click()
        self._require_colour(self.preview, colour, f"the colour of what a click on {card.label} opens")

    def require_click_says_deleted(self, card: Card) -> None:
        frame = self.find(card)
        before = self.preview_text()
        frame.click()
        # Any wording will do, but the click must bring words, and no file.
        told, colour = poll(
            lambda: (self.preview_text() not in ("", before), self._preview_colour()), any, _SETTLED_S * 2
        )
        self.let_settle()
        colour = colour or self._preview_colour()
        self.product.require(not colour, f"{card.label} was deleted, and a click opens a {colour} file")
        self.product.require(told, f"{card.label} was deleted, and a click does not say so")

    def preview_text(self) -> str:
        return self.preview.inner_text().strip() if self.preview.is_visible() else ""

    def let_settle(self) -> None:
        with suppress(Error):  # A page that polls or streams is never idle.
            self.page.wait_for_load_state("networkidle", timeout=_SETTLED_S * 500)
        self.page.wait_for_timeout(_WATCH_MS)

    def _preview_colour(self) -> str | None:
        return self.colour_of(self.preview) if self.preview.is_visible() else None

    def _require_colour(self, element: Locator | Page, colour: str, subject: str) -> None:
        first_seen: dict[str | None, float] = {}

        def decided(seen: str | None) -> bool:
            shown_for = time.monotonic() - first_seen.setdefault(seen, time.monotonic())
            return seen == colour or shown_for > (_SETTLED_S if seen else _SETTLED_S * 2)

        self.product.require_equal(colour, poll(lambda: self.colour_of(element), decided), subject)
