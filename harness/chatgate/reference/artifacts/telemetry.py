"""Events of counts and ids, appended to a local file. Nothing is sent anywhere."""

from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from chatgate.contract.artifacts import CAPTURE_EVENT
from chatgate.contract.jsonio import Json, dumps
from chatgate.reference.artifacts.database import Row
from chatgate.reference.artifacts.ledger import Run

_ROTATE_BYTES = 16 << 20


@dataclass
class Telemetry:
    path: Path

    def emit(self, name: str, properties: Json) -> None:
        with suppress(OSError):  # A full disk must not fail the turn for the sake of a count.
            with self.path.open("ab") as file:
                file.write(dumps({"name": name, "properties": properties}) + b"\n")
                full = file.tell() > _ROTATE_BYTES
            if full:
                self.path.replace(self.path.with_suffix(".1.jsonl"))

    def run_finished(self, run: Run, refs: list[Row]) -> None:
        """A run without artifacts sends nothing: its zeros would drown the failure rate."""
        if refs:
            self.emit(CAPTURE_EVENT, {"project_id": run.project_id, "run_id": run.id} | self.count(refs))

    def count(self, refs: list[Row]) -> Json:
        ready = [ref for ref in refs if ref["capture_state"] == "ready"]
        failures = [ref["failure_code"] for ref in refs if ref["capture_state"] == "failed"]
        reused = sum(ref["media_task_id"] is not None for ref in ready)
        return {
            "ref_count": len(refs),
            "captured_count": len(ready) - reused,
            "reused_count": reused,
            "failed_count": len(failures),
            "source_changed_count": failures.count("source_changed"),
            "result": "success" if not failures else "failed" if len(failures) == len(refs) else "partial",
        }
