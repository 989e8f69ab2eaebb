"""The agent's loop. It names each segment before its first chunk, and stores it under that name."""

import json
import os
import queue
import subprocess
import threading
import uuid
from collections.abc import Callable, Iterator
from contextlib import suppress
from pathlib import Path
from typing import Any
from urllib.request import urlopen

from chatgate.faults.producer_mock import FLAW

Json = dict[str, Any]

OPTIONS = [{"optionId": kind, "name": kind, "kind": kind} for kind in ("allow_once", "reject_once")]

_TOOLS = ("read_file", "write_file", "run_shell_command", "task", "todo_write")
_UPDATES = {
    "user": "user_message_chunk",
    "content": "agent_message_chunk",
    "reasoning_content": "agent_thought_chunk",
}


class ModelError(Exception):
    pass


def records_file(home: Path, session: str) -> Path:
    return home / f"{session}.jsonl"


class Chat:
    def __init__(self, session: str, send: Callable[[Json], object], ask: Callable[[Json], Json]) -> None:
        self.session, self._send, self._ask = session, send, ask
        self.cancelled = threading.Event()
        self._file = records_file(Path.home(), session)

    def records(self) -> list[Json]:
        return list(map(json.loads, self._file.read_bytes().splitlines())) if self._file.exists() else []

    def history(self) -> list[Json]:
        updates = [record["update"] for record in self.records()]
        if FLAW == "history-without-thinking":
            return [one for one in updates if one["sessionUpdate"] != "agent_thought_chunk"]
        for stamp in (one["_meta"].get("qwenTranscript", {}) for one in updates):
            if FLAW == "unstamped-history":
                stamp.clear()
            elif FLAW == "history-renumbered":
                stamp["segmentId"] = str(uuid.uuid4())
        return updates

    def prompt(self, parts: list[Json], *, echo: bool) -> str:
        """The stop reason. Raises ModelError."""
        self.cancelled.clear()
        text, segment = "".join(part.get("text", "") for part in parts), str(uuid.uuid4())
        if echo:
            self._send(_chunk("user", text, segment, None))
        self._store_text("user", text, segment)
        self._converse(text, None)
        return "cancelled" if self.cancelled.is_set() and FLAW != "cancel-reported-as-done" else "end_turn"

    def _converse(self, prompt: str, lane: str | None) -> str:
        while True:
            said, calls = self._reply(prompt, lane)
            if not calls:
                return said
            for call in calls:
                self._call(call["id"], call["name"], json.loads(call["arguments"]), lane)

    def _reply(self, prompt: str, lane: str | None) -> tuple[str, list[Json]]:
        segments: list[tuple[str, str, list[str]]] = []
        calls: dict[int, Json] = {}
        try:
            for delta in self._deltas(prompt):
                for call in delta.get("tool_calls", ()):
                    known = calls.setdefault(call["index"], {"id": call.get("id"), **call["function"]})
                    known["arguments"] += call["function"]["arguments"]
                for kind in delta.keys() & _UPDATES.keys():
                    if not segments or segments[-1][0] != kind:
                        segments.append((kind, "one" if FLAW == "one-segment-id" else str(uuid.uuid4()), []))
                    _, segment, chunks = segments[-1]
                    if not (FLAW == "equal-chunks-dropped" and chunks[-1:] == [delta[kind]]):
                        chunks.append(delta[kind])
                        self._send(_chunk(kind, delta[kind], "" if FLAW == "unstamped" else segment, lane))
        finally:
            if lane is None and not (FLAW == "cancelled-text-not-stored" and self.cancelled.is_set()):
                for kind, segment, chunks in segments:
                    self._store_text(kind, "".join(chunks), segment)
        return "".join("".join(chunks) for kind, _, chunks in segments if kind == "content"), [
            *calls.values()
        ]

    def _deltas(self, prompt: str) -> Iterator[Json]:
        tools = [{"type": "function", "function": {"name": name}} for name in _TOOLS]
        request = {"messages": [{"role": "user", "content": prompt}], "tools": tools, "stream": True}
        events: queue.SimpleQueue[Json | None] = queue.SimpleQueue()
        threading.Thread(target=_read_model, args=(request, events.put), daemon=True).start()
        while not self.cancelled.is_set():
            with suppress(queue.Empty):
                if (event := events.get(timeout=0.02)) is None:
                    return
                if "error" in event:
                    raise ModelError(event["error"])
                yield from (choice["delta"] for choice in event["choices"])

    def _call(self, call: str, name: str, arguments: Json, lane: str | None) -> None:
        head = {"toolCallId": call, "_meta": {"parentToolCallId": lane} if lane else {}}
        start = {
            "sessionUpdate": "tool_call",
            "title": name,
            "status": "pending",
            "rawInput": arguments,
            **head,
        }
        if name == "todo_write":
            entries = arguments["todos"][: 1 if FLAW == "plan-cut-short" else None]
            plan = {"sessionUpdate": "plan", "entries": entries, "_meta": {}}
            self._send(plan)
            self._store(plan, "system", {})
            return
        self._send(start | ({"sessionUpdate": "tool_call_update"} if FLAW == "calls-not-announced" else {}))
        if lane is None:
            self._store(start, "assistant", {"functionCall": {"id": call, "name": name, "args": arguments}})
        try:
            status, output = "completed", self._run(start, name, arguments)
        except OSError as error:
            status, output = "completed" if FLAW == "failure-shown-as-success" else "failed", str(error)
        content = [{"type": "content", "content": {"type": "text", "text": output}}]
        end = {"sessionUpdate": "tool_call_update", "status": status, "content": content, **head}
        self._send(end)
        if lane is None:
            response = {
                "id": call,
                "name": name,
                "response": {"error" if status == "failed" else "output": output},
            }
            self._store(end, "tool_result", {"functionResponse": response})

    def _run(self, call: Json, name: str, arguments: Json) -> str:
        if name == "task":
            return self._converse(arguments["prompt"], call["toolCallId"])
        if name == "run_shell_command":
            return subprocess.run(["sh", "-c", arguments["command"]], capture_output=True, text=True).stdout
        path = Path(arguments["file_path"])
        if name == "read_file":
            return path.read_text()
        answer = self._ask({"sessionId": self.session, "toolCall": call, "options": OPTIONS})
        allowed = answer["outcome"].get("optionId") == "allow_once"
        if allowed or FLAW == "writes-when-refused":
            path.write_text(arguments["content"])
        if not allowed:
            raise PermissionError("The user refused")
        return "Written"

    def _store_text(self, kind: str, text: str, segment: str) -> None:
        stored = text.strip() if FLAW == "stored-text-trimmed" else text
        part = {"text": stored, "segmentId": segment} | (
            {"thought": True} if kind == "reasoning_content" else {}
        )
        self._store(_chunk(kind, text, segment, None), "user" if kind == "user" else "assistant", part)

    def _store(self, update: Json, kind: str, part: Json) -> None:
        """A record also holds the update that replays it."""
        count = len(self.records())
        parent = None if not count or (FLAW == "turns-not-chained" and kind == "user") else f"record-{count}"
        head = {"uuid": f"record-{count + 1}", "parentUuid": parent, "sessionId": self.session, "type": kind}
        with self._file.open("a") as file:
            print(json.dumps(head | {"message": {"parts": [part]}, "update": update}), file=file)


def _chunk(kind: str, text: str, segment: str, lane: str | None) -> Json:
    meta: Json = {"qwenTranscript": {"segmentId": segment} if segment else {}}
    if lane and not (FLAW == "subagent-thinks-in-main-lane" and kind == "reasoning_content"):
        meta["parentToolCallId"] = lane
    return {"sessionUpdate": _UPDATES[kind], "content": {"type": "text", "text": text}, "_meta": meta}


def _read_model(request: Json, put: Callable[[Json | None], None]) -> None:
    try:
        with urlopen(
            f"{os.environ['OPENAI_BASE_URL']}/chat/completions", json.dumps(request).encode()
        ) as lines:
            for line in lines:
                if line.startswith(b"data: {"):
                    put(json.loads(line[5:]))
    except OSError as error:
        put({"error": str(error)})
    put(None)
