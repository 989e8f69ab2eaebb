"""Playing an artifact case's steps. docs/artifact-contract.md describes each."""

from collections.abc import Callable
from functools import cached_property
from itertools import count, islice

from chatgate.contract.artifacts import HOUR_MS, digest_of
from chatgate.contract.jsonio import Json
from chatgate.scenario.artifact_cases import FIRST_CONVERSATION, Step, content_of, parts_of
from chatgate.scenario.artifact_media import file_in, main_colour, png
from chatgate.suite.artifacts.chat import Card, Project, Turn, json_of
from chatgate.suite.artifacts.product import Product, encode
from chatgate.suite.artifacts.screen import Screen

_FILLERS_PER_TURN = 100


class Story:
    def __init__(self, product: Product, open_screen: Callable[[], Screen]) -> None:
        self._product, self._open_screen = product, open_screen
        self._project = Project(product)
        self._conversations = {FIRST_CONVERSATION: self._project.conversation}
        self._turns: dict[str, Turn] = {}
        self._on_screen: str | None = None
        self._kills = 0

    def play(self, steps: list[Step], prefix: str = "") -> None:
        verbs: dict[str, Callable[..., object]] = {
            "turn": self._turn,
            "legacy": self._legacy,
            "write": lambda files: self._project.write(_contents(files)),
            "writeKeepingMtime": lambda files: self._project.write(_contents(files), keep_mtime=True),
            "rename": lambda step: self._project.call("rename", source=step["from"], destination=step["to"]),
            "delete": lambda path: self._project.call("delete", path=path),
            "fork": self._fork,
            "deleteTurn": lambda name: self._turns.pop(name).delete(),
            "deleteConversation": self._delete_conversation,
            "deleteProject": lambda: self._project.call("deleteProject"),
            "becomeMirror": lambda: self._project.call("becomeMirror"),
            "fill": self._fill,
            "advanceHours": lambda hours: self._product.advance(hours * HOUR_MS),
            "maintain": self._product.maintain,
            "collect": self._product.collect,
            "restart": lambda settings={}: self._product.restart(**settings),
            "kill": self._kill,
            "damage": self._damage,
            "plant": self._plant,
            "expect": self._expect,
            "see": self._see,
            "store": self._store,
        }
        for number, step in enumerate(steps, 1):
            verb, argument = parts_of(step)
            self._place = f"{prefix}{number}"
            self._product.context = f"step {self._place} ({verb}): "
            verbs[verb](*([] if argument is None else [argument]))

    def _turn(self, step: Json) -> None:
        turn = self._turns[step["name"]] = self._project.begin(_contents(step.get("writes", {})))
        turn.touched += step.get("touches", [])
        media = list(_contents(step.get("generates", {})).items())
        point, meanwhile, kills = step.get("at"), step.get("meanwhile", []), self._kills
        held_media = media.pop() if media and point in ("intent", "temp", "install", "ready") else None
        for path, content in media:
            turn.generate(path, content)
        if held_media:
            with self._product.holding(step["at"], "generateMedia", **turn.generating(*held_media)):
                self.play(meanwhile, f"{self._place}.")
        elif point == "end":
            self.play(meanwhile, f"{self._place}.")
        elif point:
            with turn.held_at(point):
                self.play(meanwhile, f"{self._place}.")
            return
        if self._kills == kills:
            turn.finish()

    def _legacy(self, step: Json) -> None:
        self._turns[step["name"]] = self._project.legacy_turn(step["produced"])

    def _fork(self, name: str) -> None:
        main = self._project.conversation
        originals = [key for key, turn in self._turns.items() if turn.conversation == main]
        self._conversations[name], copies = self._project.fork(main, len(originals))
        self._turns |= {f"{name}.{key}": copy for key, copy in zip(originals, copies, strict=True)}

    def _delete_conversation(self, name: str) -> None:
        self._project.call("deleteConversation", conversationId=self._conversations[name])

    def _fill(self, number: int) -> None:
        """Their digests sort before nearly all others, as their age does, to use up any fixed batch."""
        pictures = (png("cyan", serial=serial) for serial in count())
        early = islice((picture for picture in pictures if digest_of(picture) < "sha256:1"), number)
        files = [(f"fill/{index}.png", picture) for index, picture in enumerate(early)]
        conversation = self._project.new_conversation()
        for start in range(0, number, _FILLERS_PER_TURN):
            self._project.turn(dict(files[start : start + _FILLERS_PER_TURN]), conversation)

    def _kill(self) -> None:
        self._kills += 1
        self._product.restart(kill=True)

    def _damage(self, step: Json) -> None:
        """The blob is read first, so that a product that verifies only once is found out."""
        self._product.call("damageBlob", digest=digest_of(self._card(step).face()), how=step["how"])

    def _plant(self, step: Json) -> None:
        for what, colour in step.items():
            self._product.call("plant", what=what, content=encode(file_in(colour, "stray.png")))

    def _expect(self, step: Json) -> None:
        card, product = self._card(step), self._product
        if "state" in step:
            self._require_state(card, step["state"])
        if "face" in step and "failure" in step:
            card.require_face_or_failure(step["face"], *step["failure"])
        elif "face" in step:
            card.require_face(step["face"])
        elif "failure" in step:
            card.require_failure(*step["failure"])
        if "never" in step:
            shown = main_colour(card.cover()) if card.is_ready() else None
            product.require(shown != step["never"], f"the face of {card.label} is {shown}")
        if step.get("produced"):
            product.require(
                card.label in card.turn.stored()["producedFiles"], f"producedFiles lacks {card.label}"
            )
        if step.get("refused"):
            self._require_refusal(card)
        if step.get("opens") == "deleted":
            card.require_tombstone()
        elif "opens" in step:
            card.require_opens(step["opens"], step.get("path", card.label))

    def _require_state(self, card: Card, state: str) -> None:
        if state == "uncaptured":  # No ref at all says the same.
            refs = [ref for ref in card.turn.refs() if ref.get("label") == card.label]
            states = {ref.get("snapshotState") for ref in refs} - {"legacy_unavailable"}
            self._product.require(not states, f"{card.label} was never captured, and its state is {states}")
        else:
            seen = card.ref(wait=state != "pending").get("snapshotState")
            self._product.require_equal(state, seen, f"the state of {card.label}")

    def _require_refusal(self, card: Card) -> None:
        ready = card.is_ready()
        role = "content" if card.ref().get("displayPolicy") == "immutable_snapshot" else "thumbnail"
        response = self._project.get(f"{card.snapshot_route()}/{role}")
        error = json_of(response).get("error", {})
        answer = (response.status_code, error.get("code"), error.get("details", {}).get("reason"))
        # A product that has noticed already no longer calls the snapshot ready.
        if ready or answer[:2] != (404, "ARTIFACT_NOT_FOUND"):
            refusal = (410, "ARTIFACT_NOT_FOUND", "blob_verification_failed")
            self._product.require_equal(refusal, answer, f"the answer for the damaged {card.label}")
        self._product.require(
            "immutable" not in response.headers.get("cache-control", ""), "the refusal may be cached for ever"
        )

    def _see(self, step: Json) -> None:
        card, screen = self._card(step), self._screen
        if step.get("reload") or self._on_screen != card.turn.conversation:
            self._on_screen = card.turn.conversation
            screen.load(self._project, self._on_screen)
        if step.get("face") == "none":
            screen.require_no_card(card)
        elif "face" in step:
            screen.require_face(card, step["face"])
        if "never" in step:
            screen.require_face_never(card, step["never"])
        if step.get("opens") == "deleted":
            screen.require_click_says_deleted(card)
        elif "opens" in step:
            screen.require_click_opens(card, step["opens"])

    def _store(self, step: Json) -> None:
        held = self._product.call("inventory")
        counts = held | {"blobs": len(held["blobs"])}
        for key, wanted in step.items():
            if key in counts:
                self._product.require_equal(wanted, counts[key], f"the store's count of {key}")
                continue
            for colour in wanted:
                stored = digest_of(file_in(colour, "any.png")) in held["blobs"]
                problem = f"the store {'holds' if stored else 'lacks'} the {colour} picture"
                self._product.require(stored == (key == "holds"), problem)

    def _card(self, step: Json) -> Card:
        turn, _, label = step["card"].partition("/")
        return self._turns[turn].card(label)

    @cached_property
    def _screen(self) -> Screen:
        return self._open_screen()


def _contents(files: Json) -> dict[str, bytes]:
    return {path: content_of(path, description) for path, description in files.items()}
