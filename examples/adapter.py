"""A chatgate adapter in one file, with no dependency: try `chatgate adapter check "python adapter.py"`.

Put your product's reducer in the place of `reduce`. This one knows only text.
"""

import json
import sys

KINDS = {"user_message_chunk": "user", "agent_message_chunk": "assistant", "agent_thought_chunk": "thought"}


def reduce(updates):
    blocks = {}
    for update in updates:
        kind = KINDS.get(update.get("sessionUpdate"))
        if kind and (text := update["content"].get("text")):
            segment = update.get("_meta", {}).get("qwenTranscript", {}).get("segmentId")
            block = blocks.setdefault(segment, {"id": f"{kind}:{segment}", "kind": kind, "text": ""})
            block["text"] += text
    return {"blocks": list(blocks.values()), "diagnostics": [], "complete": True}


def hello(protocol):
    return {
        "protocol": 1,
        "name": "example",
        "version": "1.0",
        "contracts": ["transcript"],
        "operations": list(OPERATIONS),  # A check that needs any other is blocked.
        "sources": ["daemon", "acp"],
        "consumers": ["model"],
    }


def project(source, messages, **options):
    if source == "daemon":
        messages = [event["data"]["update"] for event in messages if event["type"] == "session_update"]
    return reduce(messages)


OPERATIONS = {"hello": hello, "project": project}

for line in sys.stdin.buffer:  # One request a line, until chatgate closes the pipe.
    request = json.loads(line)
    try:
        reply = {"result": OPERATIONS[request["op"]](**request["params"])}
    except Exception as error:
        reply = {"error": repr(error)}
    print(json.dumps({"id": request["id"], **reply}), flush=True)  # Logs go to stderr, never here.
