"""Writes a chat as stored records, the input that every product's export takes."""

import uuid
from collections.abc import Callable
from typing import Any

from chatgate.contract.jsonio import Json
from chatgate.suite.export.samples.plant import Plant, sample

EXPORTED_AT = "2030-01-02T03:04:05.000Z"


class Chat:
    def __init__(self, **shared: Any) -> None:
        """`shared` goes into every record."""
        self.records: list[Json] = []
        self._shared = {
            "sessionId": str(uuid.UUID(int=1 << 100, version=4)),
            "timestamp": "2030-01-01T00:00:00.000Z",
            "cwd": "/srv/demo",
            "version": "1.0.0",
        } | shared

    def add(self, kind: str, **fields: Any) -> Json:
        own = str(uuid.UUID(int=len(self.records) + 1, version=4))
        parent = self.records[-1]["uuid"] if self.records else None
        self.records.append({"uuid": own, "parentUuid": parent, "type": kind, **self._shared, **fields})
        return self.records[-1]

    def user(self, *parts: str | Json, **fields: Any) -> Json:
        return self.add("user", message=_message("user", parts), **fields)

    def reply(self, *parts: str | Json, **fields: Any) -> Json:
        return self.add("assistant", message=_message("model", parts), **fields)

    def think(self, text: str) -> Json:
        return self.reply({"text": text, "thought": True})

    def say(self, text: str) -> Json:
        """A prompt or a reply, in turn."""
        return self.reply(text) if self.records and self.records[-1]["type"] == "user" else self.user(text)

    def call(
        self,
        name: str,
        arguments: Json,
        output: str,
        *,
        failed: bool = False,
        call_id: str = "",
        **result: Any,
    ) -> Json:
        """A call and its result. Returns the record of the result."""
        call_id = call_id or f"call_{len(self.records)}"
        self.reply({"functionCall": {"id": call_id, "name": name, "args": arguments}})
        response = {"id": call_id, "name": name, "response": {"error" if failed else "output": output}}
        outcome: Json = {
            "callId": call_id,
            "status": "error" if failed else "success",
            "resultDisplay": output,
        }
        outcome |= {"error": {"message": output}} if failed else {}
        message = _message("user", ({"functionResponse": response},))
        return self.add("tool_result", message=message, toolCallResult=outcome | result)

    def shell(self, command: str, output: str, *, failed: bool = False) -> Json:
        return self.call("run_shell_command", {"command": command}, output, failed=failed)

    def request(self, **metadata: Any) -> Json:
        return {
            "source": "records",
            "messages": self.records,
            "metadata": {"exportedAt": EXPORTED_AT} | metadata,
        }


def _message(role: str, parts: tuple[str | Json, ...]) -> Json:
    return {"role": role, "parts": [{"text": part} if isinstance(part, str) else part for part in parts]}


def opened(plant: Plant) -> Chat:
    chat = Chat()
    chat.user(f"Please start. {plant.marker('the first prompt')}")
    return chat


def closed(plant: Plant, chat: Chat, **metadata: Any) -> Json:
    """With `opened`, this puts markers around a hazard, so that exporting nothing is no way to pass."""
    chat.reply(f"That is all. {plant.marker('the last reply')}")
    return chat.request(**metadata)


@sample
def plain(plant: Plant) -> Json:
    """Nothing here needs a diagnostic, so any that it gets is one that the target always gives."""
    return closed(plant, opened(plant))


MESSAGES: dict[str, Callable[[Chat, str], object]] = {
    "a prompt": Chat.user,
    "a reply": Chat.reply,
    "a thought": Chat.think,
}
VERBATIM: dict[str, Callable[[Chat, str], object]] = {
    "a command": lambda chat, text: chat.shell(text, "ok"),
    "a command's output": lambda chat, text: chat.shell("make", text),
    "a tool's error": lambda chat, text: chat.shell("make", text, failed=True),
    "a file that was read": lambda chat, text: chat.call("read_file", {"file_path": "notes.txt"}, text),
    "a file that was written": lambda chat, text: chat.call(
        "write_file", {"file_path": "notes.txt", "content": text}, "ok"
    ),
    "the old side of an edit": lambda chat, text: chat.call(
        "edit", {"file_path": "notes.txt", "old_string": text, "new_string": "b"}, "ok"
    ),
}
PLACES = MESSAGES | VERBATIM
"""Each way for a text to become visible through records."""
