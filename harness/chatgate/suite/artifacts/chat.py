"""Projects, turns and cards: what a user does, and what the routes then say."""

from collections.abc import Mapping
from contextlib import AbstractContextManager
from dataclasses import dataclass, field
from urllib.parse import quote

import httpx2
from PIL import Image

from chatgate.contract import jsonio
from chatgate.contract.artifacts import Point, digest_of
from chatgate.contract.jsonio import Json
from chatgate.scenario.artifact_media import COLOURS, decode, file_in, main_colour
from chatgate.suite.artifacts.product import PATIENCE_S, Product, encode, poll

# By path: bytes, or the name of a colour.
Files = Mapping[str, bytes | str]


def _bytes_of(path: str, content: bytes | str) -> bytes:
    return file_in(content, path) if isinstance(content, str) else content


def segment(name: str) -> str:
    return quote(name, safe="")


class Project:
    def __init__(self, product: Product) -> None:
        self.product = product
        made = product.call("createProject")
        self.id: str = made["projectId"]
        self.headers: dict[str, str] = made["headers"]
        self.conversation = self.new_conversation()

    def call(self, operation: str, /, **params: object) -> Json:
        return self.product.call(operation, projectId=self.id, **params)

    def url(self, route: str) -> str:
        return f"{self.product.base_url}/api/projects/{segment(self.id)}/{route}"

    def get(self, route: str, headers: Mapping[str, str] | None = None) -> httpx2.Response:
        return self.product.get(self.url(route), self.headers | dict(headers or {}))

    def read(self, route: str, key: str) -> Json:
        """A JSON body that must be there, with this key."""
        response = self.get(route)
        body = json_of(response)
        if response.status_code != 200 or key not in body:
            self.product.fail(
                f"GET {route} should answer 200 with {key!r}, and answers {response.status_code}"
            )
        return body

    def new_conversation(self) -> str:
        return str(self.call("createConversation")["conversationId"])

    def write(self, files: Files, *, keep_mtime: bool = False) -> None:
        encoded = {path: encode(_bytes_of(path, content)) for path, content in files.items()}
        self.call("write", files=encoded, keepMtime=keep_mtime)

    def begin(self, files: Files | None = None, conversation: str | None = None) -> "Turn":
        """Begin a turn whose tools write these files."""
        conversation = conversation or self.conversation
        run = self.call("beginRun", conversationId=conversation)
        if files:
            self.write(files)
        return Turn(self, conversation, run["messageId"], run["runId"], list(files or ()))

    def turn(self, files: Files, conversation: str | None = None) -> "Turn":
        return self.begin(files, conversation).finish()

    def card(self, path: str, content: bytes | str) -> "Card":
        """The card of a whole turn that writes one file."""
        return self.turn({path: content}).card(path)

    def legacy_turn(self, paths: list[str]) -> "Turn":
        made = self.call("addLegacyMessage", conversationId=self.conversation, producedFiles=paths)
        return Turn(self, self.conversation, made["messageId"])

    def fork(self, conversation: str, count: int) -> tuple[str, list["Turn"]]:
        made = self.call("fork", conversationId=conversation)
        self.product.require_equal(count, len(made["messageIds"]), "the number of messages in the fork")
        return made["conversationId"], [Turn(self, made["conversationId"], id) for id in made["messageIds"]]


@dataclass
class Turn:
    project: Project
    conversation: str
    message_id: str
    run_id: str = ""
    touched: list[str] = field(default_factory=list)

    @property
    def route(self) -> str:
        return f"conversations/{segment(self.conversation)}/messages/{segment(self.message_id)}/artifacts"

    def finishing(self) -> Json:
        return self._run() | {"touched": self.touched}

    def generating(self, path: str, content: bytes | str) -> Json:
        return self._run() | {"path": path, "content": encode(_bytes_of(path, content))}

    def generate(self, path: str, content: bytes | str) -> Json:
        return self.project.product.perform("generateMedia", **self.generating(path, content))

    def finish(self) -> "Turn":
        self.project.product.perform("finishRun", **self.finishing())
        return self

    def held_at(self, point: Point) -> AbstractContextManager[str]:
        return self.project.product.holding(point, "finishRun", **self.finishing())

    def delete(self) -> None:
        self.project.call("deleteMessage", messageId=self.message_id)

    def refs(self) -> list[Json]:
        return list(self.project.read(self.route, "artifacts")["artifacts"])

    def settled_refs(self) -> list[Json]:
        """The refs once none is pending. Each gets its own patience, since covers may wait in a queue."""
        refs = self.refs()
        while waiting := _count_pending(refs):
            refs = poll(self.refs, lambda refs: _count_pending(refs) < waiting)
            if _count_pending(refs) >= waiting:
                self.project.product.fail(f"a ref is still pending after {PATIENCE_S} s")
        return refs

    def stored(self) -> Json:
        return self.project.call("readMessage", messageId=self.message_id)

    def card(self, label: str) -> "Card":
        return Card(self, label)

    def _run(self) -> Json:
        return {"projectId": self.project.id, "runId": self.run_id, "messageId": self.message_id}


class Card:
    """One file of one turn."""

    def __init__(self, turn: Turn, label: str) -> None:
        self.turn, self.label = turn, label
        self.project, self.product = turn.project, turn.project.product

    def ref(self, *, wait: bool = True) -> Json:
        refs = self.turn.settled_refs() if wait else self.turn.refs()
        found = [ref for ref in refs if ref.get("label") == self.label]
        if len(found) != 1:
            self.product.fail(
                f"the message should have one ref labelled {self.label!r}, and has {len(found)}"
            )
        return found[0]

    def is_ready(self) -> bool:
        return self.ref().get("snapshotState") == "ready"

    def snapshot_route(self) -> str:
        """In any state: a ref that is not ready does not name its snapshot, so the adapter does."""
        snapshot_id = self.ref(wait=False).get("snapshotId") or self.turn.stored()["snapshotIds"].get(
            self.label
        )
        if not snapshot_id:
            self.product.fail(f"{self.label} has no snapshot")
        return f"chat-artifact-snapshots/{segment(snapshot_id)}"

    def snapshot(self) -> Json:
        self.ref()
        return dict(self.project.read(self.snapshot_route(), "snapshot")["snapshot"])

    def face_url(self) -> str:
        ref = self.ref()
        if (state := ref.get("snapshotState")) != "ready":
            why = f" ({self.snapshot().get('failureCode')})" if state == "failed" else ""
            self.product.fail(f"the snapshot of {self.label} should be ready, and is {state}{why}")
        key = "snapshotUrl" if ref.get("displayPolicy") == "immutable_snapshot" else "thumbnailUrl"
        if key not in ref:
            self.product.fail(f"the ready ref of {self.label} has no {key}")
        return str(ref[key])

    def face(self) -> bytes:
        response = self.product.get(self.face_url(), self.project.headers)
        if response.status_code != 200:
            self.product.fail(
                f"the snapshot of {self.label} is ready, and its URL answers {response.status_code}"
            )
        return response.content

    def cover(self) -> Image.Image:
        return decode(self.face()) or self.product.fail(f"the cover of {self.label} is no picture")

    def latest_route(self) -> str:
        if not (artifact_id := self.ref(wait=False).get("workspaceArtifactId")):
            self.product.fail(f"the ref of {self.label} has no workspaceArtifactId to open")
        return f"workspace-artifacts/{segment(artifact_id)}"

    def latest(self) -> Json:
        return dict(self.project.read(self.latest_route(), "artifact")["artifact"])

    def require_face(self, content: bytes | str) -> None:
        """An original must have these very bytes. A cover must have this colour."""
        if isinstance(content, str) and self.ref().get("kind") in ("html", "video"):
            self.product.require_equal(content, main_colour(self.cover()), f"the cover of {self.label}")
        else:
            self._require_bytes(_bytes_of(self.label, content), self.face(), f"the snapshot of {self.label}")

    def require_failure(self, *codes: str) -> None:
        self.product.require_equal("failed", self.ref().get("snapshotState"), f"the state of {self.label}")
        code = self.snapshot().get("failureCode")
        self.product.require(
            not codes or code in codes, f"{self.label} should fail with {' or '.join(codes)}, not {code}"
        )
        for role in ("content", "thumbnail"):
            status = self.project.get(f"{self.snapshot_route()}/{role}").status_code
            self.product.require(status in (404, 410), f"the {role} of a failed snapshot answers {status}")

    def require_face_or_failure(self, content: bytes | str, *codes: str) -> None:
        if self.is_ready():
            self.require_face(content)
        else:
            self.require_failure(*codes)

    def require_opens(self, content: bytes | str, path: str) -> None:
        latest, expected = self.latest(), _bytes_of(path, content)
        place = (latest.get("currentPath"), latest.get("deleted"))
        self.product.require_equal((path, False), place, f"currentPath and deleted, behind {self.label},")
        for name, value in {"currentDigest": digest_of(expected), "currentSize": len(expected)}.items():
            self.product.require_equal(value, latest.get(name, value), f"{name} of {path}")
        self._require_bytes(expected, self.project.get(f"raw/{quote(path)}").content, f"the live file {path}")

    def require_tombstone(self) -> None:
        latest = self.latest()
        place = (latest.get("currentPath", "absent"), latest.get("deleted"))
        self.product.require_equal((None, True), place, f"currentPath and deleted, behind {self.label},")

    def _require_bytes(self, expected: bytes, actual: bytes, subject: str) -> None:
        self.product.require_equal(self._describe(expected), self._describe(actual), subject)

    def _describe(self, content: bytes) -> str:
        colour = next((f"{name}, " for name in COLOURS if file_in(name, self.label) == content), "")
        return f"{colour}{len(content)} bytes, {digest_of(content)[:23]}"


def json_of(response: httpx2.Response) -> Json:
    try:
        return dict(jsonio.loads_mended(response.content))
    except (ValueError, TypeError):
        return {}


def _count_pending(refs: list[Json]) -> int:
    return sum(ref.get("snapshotState") == "pending" for ref in refs)
