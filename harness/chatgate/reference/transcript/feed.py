"""What the three sources share: batches go in as they arrive, and a timeline comes out."""

from abc import ABC, abstractmethod
from typing import Any

from chatgate.contract.model import Arrival
from chatgate.reference.transcript.timeline import Timeline


class Feed(ABC):
    """Keeps a journal. News at the end is reduced at once; anything earlier reduces the journal again."""

    def __init__(self) -> None:
        self._timeline: Timeline | None = Timeline()

    @abstractmethod
    def deliver(self, messages: list[Any], arrival: Arrival = "append", epoch: str | None = None) -> None: ...

    @abstractmethod
    def _reduce_journal(self, timeline: Timeline) -> None: ...

    def timeline(self) -> Timeline:
        if self._timeline is None:
            self._timeline = Timeline()
            self._reduce_journal(self._timeline)
        return self._timeline
