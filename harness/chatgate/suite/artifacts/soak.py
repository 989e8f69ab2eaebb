"""Killing a product at random moments, under concurrent captures and GC."""

import random
import time
from dataclasses import dataclass
from itertools import cycle

from chatgate.contract.jsonio import Json
from chatgate.scenario.artifact_media import png
from chatgate.suite.artifacts.chat import Project, Turn
from chatgate.suite.artifacts.product import PAST_GRACE_MS, Product

_TURNS_AT_ONCE = 4
_POINTS = ("intent", "copying", "temp", "install")
_ROUND_S = 3
_JITTER_S = 0.004


@dataclass
class Tally:
    kills: int = 0
    kills_during_captures: int = 0
    ready_before_a_kill: int = 0
    ready: int = 0
    failed: int = 0


class Soak:
    def __init__(self, product: Product, seed: int) -> None:
        product.reset(chatSnapshotGc=True)
        self._product, self._project = product, Project(product)
        self._random = random.Random(seed)
        self._kept: list[tuple[Turn, dict[str, bytes]]] = []
        self._tally = Tally()

    def run(self, kills: int) -> Tally:
        while self._tally.kills < kills:
            self._tally.kills += 1
            self._product.context = f"after kill {self._tally.kills}: "
            self._kill_a_round()
        self._product.context = "after the last kill and GC: "
        self._product.collect()
        for turn, files in self._kept:
            for path, content in files.items():
                turn.card(path).require_face(content)
        self._product.require_equal(
            0, self._product.call("inventory")["tempFiles"], "the number of temp files"
        )
        return self._tally

    def _start_round(self) -> tuple[list[tuple[Turn, dict[str, bytes]]], list[str]]:
        """Each round overwrites the files of the last, and shares some bytes with it."""
        if len(self._kept) > _TURNS_AT_ONCE:
            self._kept.pop(self._random.randrange(len(self._kept)))[0].delete()
        self._product.advance(PAST_GRACE_MS)
        turns = []
        work: list[tuple[str, Json]] = [("maintain", {})]
        for lane in range(_TURNS_AT_ONCE):
            own = png("red", serial=self._random.getrandbits(32), size=self._random.randint(5_000, 400_000))
            files = {f"{lane}/own.png": own}
            if lane:
                files[f"{lane}/shared.png"] = png("blue", serial=self._random.randrange(6), size=100_000)
            turn = self._project.begin(files if lane else None, self._project.new_conversation())
            work.append(
                ("finishRun", turn.finishing())
                if lane
                else ("generateMedia", turn.generating("0/own.png", own))
            )
            turns.append((turn, files))
        self._random.shuffle(work)
        jobs = [(operation, self._product.spawn(operation, **params)) for operation, params in work]
        return turns, [job for operation, job in jobs if operation != "maintain"]

    def _kill_a_round(self) -> None:
        """The moment follows progress, not the clock, so that it falls within any product's work."""
        # A fast product could finish before every kill, so in every other round one capture is held.
        point = self._random.choice(_POINTS) if self._tally.kills % 2 else None
        if point:
            self._product.call("hold", point=point)
        turns, jobs = self._start_round()
        if point:
            self._product.call("awaitHold", point=point, timeoutMs=_ROUND_S * 1000)
        wanted = self._random.randrange(_TURNS_AT_ONCE + (2 if point else 0))
        promised: set[str] = set()
        deadline = time.monotonic() + _ROUND_S
        for turn, _ in cycle(turns):
            if len(promised) >= wanted or time.monotonic() > deadline:
                break
            promised |= {ref["id"] for ref in turn.refs() if ref.get("snapshotState") == "ready"}
        time.sleep(self._random.uniform(0, _JITTER_S))
        self._tally.kills_during_captures += not all(map(self._product.has_finished, jobs))
        self._tally.ready_before_a_kill += len(promised)
        self._product.restart(kill=True)
        self._judge_round(turns, promised)

    def _judge_round(self, turns: list[tuple[Turn, dict[str, bytes]]], promised: set[str]) -> None:
        for turn, files in turns:
            refs = turn.settled_refs()
            ready = [ref for ref in refs if ref.get("snapshotState") == "ready"]
            promised -= {ref["id"] for ref in ready}
            for ref in ready:
                turn.card(ref["label"]).require_face(files[ref["label"]])
            self._kept.append((turn, {ref["label"]: files[ref["label"]] for ref in ready}))
            self._tally.ready += len(ready)
            self._tally.failed += len(refs) - len(ready)
        self._product.require(
            not promised, f"{len(promised)} snapshots were ready before the kill, and are not now"
        )
