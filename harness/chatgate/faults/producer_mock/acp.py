"""The mock product over ACP."""

import json
import queue
import sys
import threading
import uuid

from chatgate.faults.producer_mock import FLAW
from chatgate.faults.producer_mock.chat import Chat, Json, ModelError

_chats: dict[str, Chat] = {}
_answers: queue.SimpleQueue[Json] = queue.SimpleQueue()


def serve() -> None:
    for message in map(json.loads, sys.stdin.buffer):
        if "method" not in message:
            _answers.put(message["result"])
        elif message["method"] == "session/cancel":
            _chats[message["params"]["sessionId"]].cancelled.set()
        else:
            threading.Thread(target=_answer, args=(message,), daemon=True).start()


def _answer(request: Json) -> None:
    try:
        _write({"id": request["id"], "result": _result(request["method"], request["params"])})
    except ModelError as error:
        _write({"id": request["id"], "error": {"code": -32603, "message": str(error)}})


def _result(method: str, params: Json) -> Json:
    if method == "initialize":
        about = {"name": "mock", "version": "1.0.0"}
        return {"protocolVersion": 1, "agentInfo": about, "agentCapabilities": {"loadSession": True}}
    session = params.get("sessionId") or str(uuid.uuid4())
    if method == "session/prompt":
        if FLAW == "malformed-update":
            _update(session, {"sessionUpdate": "agent_message_chunk", "content": 7})
        return {"stopReason": _chats[session].prompt(params["prompt"], echo=False)}
    _chats[session] = Chat(session, lambda update: _update(session, update), _ask)
    for update in _chats[session].history():
        _update(session, update)
    return {"sessionId": session}


def _ask(params: Json) -> Json:
    _write({"id": str(uuid.uuid4()), "method": "session/request_permission", "params": params})
    return _answers.get()


def _update(session: str, update: Json) -> None:
    _write({"method": "session/update", "params": {"sessionId": session, "update": update}})


def _write(message: Json) -> None:
    sys.stdout.write(json.dumps({"jsonrpc": "2.0", **message}) + "\n")
    sys.stdout.flush()
