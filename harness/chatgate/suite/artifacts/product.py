"""A target's artifact service, as the checks drive it."""

import base64
import time
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from typing import Any, NoReturn, TypeVar

import httpx2

from chatgate.contract.artifacts import GRACE_MS, HOUR_MS, Point
from chatgate.contract.errors import TargetError
from chatgate.contract.jsonio import Json
from chatgate.suite.judge import Judge
from chatgate.targets.target import Target

T = TypeVar("T")

PATIENCE_S = 30
PAST_GRACE_MS = GRACE_MS + HOUR_MS
# A product may make work wait for the work that is held. After this long it is left to end later.
_SIDE_BY_SIDE_MS = 2000
# Enough for a grace that begins at a first sighting, one for rows and one for blobs, and for batches.
_COLLECTING_ROUNDS = 6
_LONGEST_COMPARISON = 240


class BreachError(Exception):
    """Ends a check whose failure has been recorded."""


def encode(content: bytes) -> str:
    return base64.b64encode(content).decode()


def poll(look: Callable[[], T], done: Callable[[T], object], seconds: float = PATIENCE_S) -> T:
    """Look until it is done or time is up. Returns the last sight either way."""
    deadline, pause = time.monotonic() + seconds, 0.005
    while not done(seen := look()) and time.monotonic() < deadline:
        time.sleep(pause)
        pause = min(pause * 1.5, 0.05)
    return seen


@dataclass
class Product:
    """A check judges one requirement at a time, and ends at the first thing that does not hold."""

    target: Target
    judge: Judge
    requirement: str
    http: httpx2.Client
    base_url: str = ""
    context: str = ""
    """What the check is doing, for the front of a failure's message."""
    _settings: Json = field(default_factory=dict)
    _held_jobs: list[str] | None = None

    def require(self, holds: object, problem: str) -> None:
        if not self.judge.that(self.requirement, holds, self.context + problem):
            raise BreachError(problem)

    def require_equal(self, expected: Any, actual: Any, subject: str) -> None:
        wrong = f"should be {expected!r}, and is {actual!r}"
        if len(wrong) > _LONGEST_COMPARISON:  # The result lists the differences anyway.
            wrong = "should be otherwise"
        if not self.judge.equal(self.requirement, expected, actual, f"{self.context}{subject} {wrong}"):
            raise BreachError(subject)

    def fail(self, problem: str) -> NoReturn:
        """For a step that went wrong. A step that went right is no evidence, and is not counted."""
        self.require(False, problem)
        raise AssertionError

    def call(self, operation: str, /, **params: Any) -> Json:
        return self.target.call(f"artifacts.{operation}", **params)

    def get(self, url: str, headers: Mapping[str, str]) -> httpx2.Response:
        """`url` is a path, or a URL that the product gave. Nothing but the product is ever asked."""
        base = httpx2.URL(self.base_url)
        address = base.join(url)
        if (address.scheme, address.netloc) != (base.scheme, base.netloc):
            self.fail("a URL in a ref leads away from the service")
        self.http.cookies.clear()  # Only the headers may identify the caller.
        try:
            return self.http.get(address, headers=headers)
        except httpx2.HTTPError as error:
            raise TargetError(f"GET {address.path} got no whole answer: {error!r}") from error

    def reset(self, **settings: Any) -> None:
        self._settings, self._held_jobs = settings, None
        self.base_url = self.call("reset", settings=settings)["baseUrl"].rstrip("/")

    def restart(self, *, kill: bool = False, **changes: Any) -> None:
        self.call("kill" if kill else "stop")
        if kill:
            with suppress(TargetError):  # No answer is the right one. A proxy in front may give a 5xx.
                if self.get(f"{self.base_url}/api/projects/none/raw/none", {}).status_code < 500:
                    self.fail("the product still answers after its kill")
        self._settings, self._held_jobs = self._settings | changes, None
        self.base_url = self.call("start", settings=self._settings)["baseUrl"].rstrip("/")

    def advance(self, ms: float) -> None:
        self.call("advanceClock", ms=int(ms))

    def maintain(self) -> Json:
        """Run one whole pass, waiting for its turn if the pass of the start is still running."""
        if self._held_jobs is not None:
            return self.perform("maintain")
        reply = poll(lambda: self.call("maintain"), lambda reply: not reply["skipped"])
        if reply["skipped"]:
            self.fail(f"every maintenance tick was skipped for {PATIENCE_S} s")
        return reply

    def collect(self) -> None:
        """Give GC every chance: passes, each more than a grace period after the last."""
        self.maintain()
        for _ in range(_COLLECTING_ROUNDS):
            self.advance(PAST_GRACE_MS)
            self.maintain()

    def blobs(self) -> list[str]:
        return list(self.call("inventory")["blobs"])

    def events(self, name: str) -> list[Json]:
        return [event["properties"] for event in self.call("telemetry")["events"] if event["name"] == name]

    def spawn(self, operation: str, /, **params: Any) -> str:
        return str(self.call("spawn", operation=f"artifacts.{operation}", params=params)["job"])

    def has_finished(self, job: str, within_ms: int = 0) -> bool:
        return bool(self.call("join", job=job, timeoutMs=within_ms)["finished"])

    def join(self, job: str) -> Json:
        reply = poll(lambda: self.call("join", job=job, timeoutMs=500), lambda reply: reply["finished"])
        if not reply["finished"]:
            self.fail(f"an operation did not end within {PATIENCE_S} s")
        return dict(reply.get("reply", {}))

    def perform(self, operation: str, /, **params: Any) -> Json:
        """Like `call`, but beside held work it may end only after the release."""
        if self._held_jobs is None:
            return self.call(operation, **params)
        self._held_jobs.append(job := self.spawn(operation, **params))
        return dict(self.call("join", job=job, timeoutMs=_SIDE_BY_SIDE_MS).get("reply", {}))

    @contextmanager
    def holding(self, point: Point, operation: str, /, **params: Any) -> Iterator[str]:
        """Run the body while the operation stands at the point. Then let it end, unless it was killed."""
        self.call("hold", point=point)
        job = self.spawn(operation, **params)
        if not poll(lambda: self.call("awaitHold", point=point, timeoutMs=500)["held"], bool):
            self.join(job)
            self.fail(f"{operation} never reached the point {point!r}")
        self._held_jobs = [job]
        yield job
        if self._held_jobs is not None:
            jobs, self._held_jobs = self._held_jobs, None
            self.call("release", point=point)
            for unfinished in jobs:
                self.join(unfinished)
