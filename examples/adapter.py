"""A chatgate adapter with no dependency. Put your product in the place of `reduce`, which knows only text."""

import json
import sys

KINDS = {"user_message_chunk": "user", "agent_message_chunk": "assistant", "agent_thought_chunk": "thought"}
HANDSHAKE = {"protocol": 1, "name": "example", "version": "1.0", "contracts": ["transcript"]}
chat = {}


def reduce(source, messages, scope=""):
    if source == "daemon":
        messages = [event["data"]["update"] for event in messages if event["type"] == "session_update"]
    blocks = {}
    for update in messages:
        kind = KINDS.get(update.get("sessionUpdate"))
        if kind and (text := update["content"].get("text")):
            segment = update.get("_meta", {}).get("qwenTranscript", {}).get("segmentId")
            block_id = f"{scope}/{kind}/{segment}"
            blocks.setdefault(block_id, {"id": block_id, "kind": kind, "text": ""})["text"] += text
    return {"blocks": list(blocks.values()), "diagnostics": [], "complete": True}


def hello(params):
    # A check that needs anything else is blocked.
    return HANDSHAKE | {"operations": list(OPERATIONS), "sources": ["daemon", "acp"], "consumers": ["model"]}


def open_chat(params):
    chat.update(source=params["source"], scope=params["scopeKey"], messages=[])
    return {}


def deliver(params):
    place = 0 if params["arrival"] == "prepend" else len(chat["messages"])
    chat["messages"][place:place] = params["messages"]  # A replay doubles the text, as the gate will say.
    return {"accepted": True}


OPERATIONS = {
    "hello": hello,
    "project": lambda params: reduce(params["source"], params["messages"]),
    "open": open_chat,
    "deliver": deliver,
    "view": lambda params: reduce(**chat),
}

for line in sys.stdin.buffer:  # One request a line, until chatgate closes the pipe.
    request = json.loads(line)
    try:
        reply = {"result": OPERATIONS[request["op"]](request["params"])}
    except Exception as error:
        reply = {"error": repr(error)}
    print(json.dumps({"id": request["id"], **reply}), flush=True)  # Logs go to stderr, never here.
