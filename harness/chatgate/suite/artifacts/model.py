"""A plain model of the contract, and a state machine that holds a product against it."""

from contextlib import suppress
from dataclasses import dataclass, field

from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, precondition, rule

from chatgate.contract.artifacts import digest_of
from chatgate.scenario.artifact_media import file_in
from chatgate.suite.artifacts.chat import Card, Project, Turn
from chatgate.suite.artifacts.product import PAST_GRACE_MS, BreachError, Product

_PATHS = st.sampled_from(["a.png", "b.png", "art/a.png", "art-2/a.png"])
_COLOURS = st.sampled_from(["red", "green", "blue"])
_CHOICES = st.integers(0, 5)


@dataclass
class File:
    path: str | None
    colour: str


@dataclass
class Shown:
    """A card, the colour of its turn, and the file that it opens."""

    card: Card
    colour: str
    file: File


@dataclass
class Model:
    product: Product
    files: dict[str, File] = field(default_factory=dict)
    conversations: dict[str, list[Shown]] = field(default_factory=dict)

    @property
    def cards(self) -> list[Shown]:
        return [shown for cards in self.conversations.values() for shown in cards]

    def faces_never_change(self) -> None:
        for shown in self.cards:
            shown.card.require_face(shown.colour)

    def clicks_open_the_latest(self) -> None:
        for shown in self.cards:
            if shown.file.path is None:
                shown.card.require_tombstone()
            else:
                shown.card.require_opens(shown.file.colour, shown.file.path)

    def gc_spares_what_is_referenced(self) -> None:
        blobs = self.product.blobs()
        for shown in self.cards:
            held = digest_of(file_in(shown.colour, "a.png")) in blobs
            self.product.require(held and shown.card.is_ready(), f"a card's {shown.colour} snapshot is gone")


LAWS = {
    "ART-MODEL-FACE": Model.faces_never_change,
    "ART-MODEL-CLICK": Model.clicks_open_the_latest,
    "ART-MODEL-GC": Model.gc_spares_what_is_referenced,
}


class Machine(RuleBasedStateMachine):
    def __init__(self, product: Product) -> None:
        super().__init__()
        product.reset(chatSnapshotGc=True)
        self._product, self._project = product, Project(product)
        self._model = Model(product, conversations={self._project.conversation: []})
        product.context = "after "

    @initialize(path=_PATHS, colour=_COLOURS)
    def first_turn(self, path: str, colour: str) -> None:
        self.turn(0, path, colour, by_provider=False)

    @rule(choice=_CHOICES, path=_PATHS, colour=_COLOURS, by_provider=st.booleans())
    def turn(self, choice: int, path: str, colour: str, by_provider: bool) -> None:
        self._note(f"a turn {'generates' if by_provider else 'writes'} {path} in {colour}")
        conversation = self._conversation(choice)
        turn: Turn = self._project.begin(None if by_provider else {path: colour}, conversation)
        if by_provider:
            turn.generate(path, colour)
        shown = Shown(turn.finish().card(path), colour, self._written(path, colour))
        self._model.conversations[conversation].append(shown)

    @precondition(lambda self: self._model.files)
    @rule(choice=_CHOICES, colour=_COLOURS)
    def overwrite(self, choice: int, colour: str) -> None:
        path = self._path(choice)
        self._note(f"{path} is overwritten in {colour}")
        self._project.write({path: colour})
        self._written(path, colour)

    @precondition(lambda self: self._model.files)
    @rule(choice=_CHOICES, destination=_PATHS)
    def rename(self, choice: int, destination: str) -> None:
        if destination not in self._model.files:
            source = self._path(choice)
            self._note(f"{source} is renamed to {destination}")
            self._project.call("rename", source=source, destination=destination)
            self._model.files[destination] = self._model.files.pop(source)
            self._model.files[destination].path = destination

    @precondition(lambda self: self._model.files)
    @rule(choice=_CHOICES, successor=st.none() | _COLOURS)
    def delete(self, choice: int, successor: str | None) -> None:
        path = self._path(choice)
        self._note(f"{path} is deleted" + (f" and made anew in {successor}" if successor else ""))
        self._project.call("delete", path=path)
        self._model.files.pop(path).path = None
        if successor:
            self._project.write({path: successor})
            self._written(path, successor)

    @precondition(lambda self: len(self._model.cards) < 6)
    @rule(choice=_CHOICES)
    def fork(self, choice: int) -> None:
        self._note("a conversation is forked")
        original = self._conversation(choice)
        cards = self._model.conversations[original]
        fork, turns = self._project.fork(original, len(cards))
        self._model.conversations[fork] = [
            Shown(turn.card(shown.card.label), shown.colour, shown.file)
            for turn, shown in zip(turns, cards, strict=True)
        ]

    @precondition(lambda self: len(self._model.cards) > 1)
    @rule(choice=_CHOICES)
    def delete_message(self, choice: int) -> None:
        shown = self._model.cards[choice % len(self._model.cards)]
        self._note(f"a message with {shown.card.label} in {shown.colour} is deleted")
        shown.card.turn.delete()
        self._model.conversations[shown.card.turn.conversation].remove(shown)

    @precondition(lambda self: len(self._model.conversations) > 1)
    @rule(choice=_CHOICES)
    def delete_conversation(self, choice: int) -> None:
        self._note("a conversation is deleted")
        conversation = self._conversation(choice)
        self._project.call("deleteConversation", conversationId=conversation)
        del self._model.conversations[conversation]

    @rule(days=st.integers(1, 3))
    def let_days_pass(self, days: int) -> None:
        self._note(f"{days} daily passes run")
        for _ in range(days):
            self._product.advance(PAST_GRACE_MS)
            self._product.maintain()

    @rule()
    def restart(self) -> None:
        self._note("a restart")
        self._product.restart()

    @invariant()
    def laws_hold(self) -> None:
        for requirement, law in LAWS.items():
            self._product.requirement = requirement
            with suppress(BreachError):  # One breach must hide no other.
                law(self._model)
        if any(map(self._product.judge.failed, LAWS)):
            raise BreachError

    def _note(self, step: str) -> None:
        self._product.context += f"{step}; "

    def _written(self, path: str, colour: str) -> File:
        file = self._model.files.setdefault(path, File(path, colour))
        file.colour = colour
        return file

    def _conversation(self, choice: int) -> str:
        return list(self._model.conversations)[choice % len(self._model.conversations)]

    def _path(self, choice: int) -> str:
        return list(self._model.files)[choice % len(self._model.files)]
