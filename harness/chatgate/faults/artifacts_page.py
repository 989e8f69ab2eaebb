"""Conversation pages whose cards are wrong."""

from typing import Any

from chatgate.contract.jsonio import Json
from chatgate.faults.artifact_tools import Original, around, edit_page, in_service, wrap
from chatgate.reference.artifacts import cards, views
from chatgate.reference.artifacts.api import Api
from chatgate.reference.artifacts.cards import Cards


@around("ART-CARD-FACE", Cards, "card")
def html_cards_stay_live(card: Original, self: Cards, ref: Json) -> Any:
    return card(self, ref | {"thumbnailUrl": None})


@in_service("ART-CARD-CLICK")
def preview_from_the_cache() -> None:
    edit_page("page.js", "?at=${Date.now()}", "")
    wrap(Api, "raw_headers", lambda headers, *args: headers(*args) | {"cache-control": "max-age=600"})


@in_service("ART-CARD-DELETED")
def tombstone_falls_back_to_the_label() -> None:
    edit_page("page.js", "(await response.json()).artifact", "{ kind: card.kind, currentPath: card.label }")


@in_service("ART-CARD-FALLBACK")
def live_card_says_that_it_is_live() -> None:
    edit_page(
        "page.js", '"label" }, card.label', '"label" }, card.label, card.snapshot ? "" : " (no preview)"'
    )


@around("ART-CARD-LEGACY", Cards, "live_path")
def deleted_file_keeps_its_card(live_path: Original, self: Cards, ref: Json) -> Any:
    return live_path(self, ref) or ref["label"]


@in_service("ART-CARD-STEADY")
def live_face_is_shorter() -> None:
    edit_page("page.css", ".face iframe {", ".face:has(iframe) { height: 146px; } .face iframe {")


@in_service("ART-CARD-STATIC")
def hidden_frame_under_each_cover() -> None:
    hidden = 'element("iframe", { hidden: true, loading: "lazy", sandbox: "", src: liveUrl(card.label) })'
    edit_page(
        "page.js",
        "replaceChildren(face(card))",
        f'replaceChildren(face(card), card.kind == "html" ? {hidden} : "")',
    )


@in_service("ART-CARD-VIDEO")
def poster_drawn_as_a_picture() -> None:
    edit_page("page.js", 'card.kind === "video" ? element', "false ? element")


@in_service("ART-CARD-AUDIO")
def audio_gets_a_card() -> None:
    vars(cards)["_NO_CARD"] = ("code", "binary")


@in_service("ART-CARD-LABEL")
def label_set_as_markup() -> None:
    edit_page(
        "page.js", '{ className: "label" }, card.label', '{ className: "label", innerHTML: card.label }'
    )


@around("ART-CARD-ELSEWHERE", Cards, "card")
def failed_snapshot_of_a_member_goes_live(card: Original, self: Cards, ref: Json) -> Any:
    return card(
        self, ref | {"snapshotState": "legacy_unavailable"} if ref["snapshotState"] == "failed" else ref
    )


@around("ART-FLAG-READ", Cards, "refs")
def read_flag_ignored(refs: Original, self: Cards, message_id: str) -> Any:
    rows = self.service.ledger.refs(message_id)
    return [views.ref(row, self.project["id"]) for row in rows] or refs(self, message_id)
