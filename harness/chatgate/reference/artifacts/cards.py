"""What each card of a message shows, and what its click opens."""

from dataclasses import dataclass

from chatgate.contract.jsonio import Json
from chatgate.reference.artifacts import views
from chatgate.reference.artifacts.database import Row
from chatgate.reference.artifacts.kinds import kind_of
from chatgate.reference.artifacts.service import Service

_NO_CARD = ("audio", "code", "binary")


@dataclass
class Cards:
    service: Service
    project: Row

    def of_message(self, message_id: str) -> list[Json]:
        cards = [self.card(ref) for ref in self.refs(message_id) if ref["kind"] not in _NO_CARD]
        # With no snapshot and no file there is nothing to show, and nothing is guessed.
        return [card for card in cards if card["snapshot"] or card["livePath"] or card["elsewhere"]]

    def refs(self, message_id: str) -> list[Json]:
        """The message's refs, or what `producedFiles` can tell in their place."""
        rows = self.service.ledger.refs(message_id)
        if rows and self.service.settings.chat_artifact_snapshots_read:
            return [views.ref(row, self.project["id"]) for row in rows]
        return [
            {"label": path, "kind": kind_of(path), "snapshotState": "legacy_unavailable"}
            for path in self.service.chats.produced_files(message_id)
        ]

    def card(self, ref: Json) -> Json:
        # In a member's copy, the live file is somebody else's latest: it must not stand in for a snapshot.
        elsewhere = bool(self.project["mirrored"]) and ref["snapshotState"] != "legacy_unavailable"
        return {
            "label": ref["label"],
            "kind": ref["kind"],
            "pending": ref["snapshotState"] == "pending",
            "snapshot": ref.get("snapshotUrl") or ref.get("thumbnailUrl"),
            "livePath": None if elsewhere else self.live_path(ref),
            "elsewhere": elsewhere,
            "workspaceArtifactId": ref.get("workspaceArtifactId"),
        }

    def live_path(self, ref: Json) -> str | None:
        path: str | None = ref["label"]
        if "workspaceArtifactId" in ref:
            artifact = self.service.latest.find(self.project["id"], ref["workspaceArtifactId"])
            path = artifact["current_path"] if artifact else None
        return path if path and self.service.latest.workspace(self.project["id"]).exists(path) else None
