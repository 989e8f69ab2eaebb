"""Permission history. A block records what was asked and answered; it can grant nothing."""

from typing import Any

from chatgate.reference.transcript.previews import tool_preview
from chatgate.reference.transcript.timeline import Key, Node, Timeline
from chatgate.wire.messages import Payload


def request_permission(timeline: Timeline, identity: Key, request: Payload) -> Node:
    """The first part of `identity` becomes the block's `requestId`."""
    if known := timeline.find("permission", identity):
        timeline.revisit(known)
        return known
    call = request.tool_call if isinstance(request.tool_call, dict) else {}
    meta = call["_meta"] if isinstance(call.get("_meta"), dict) else {}
    options = request.options if isinstance(request.options, list) else []
    about = {
        "title": call.get("title"),
        "toolCallId": call.get("toolCallId"),
        "toolName": meta.get("toolName"),
        "toolKind": call.get("kind"),
    }
    fields: dict[str, Any] = {"requestId": identity[0], "title": "Permission request"}
    fields |= {name: value for name, value in about.items() if value and isinstance(value, str)}
    fields["options"] = [
        {
            "optionId": option["optionId"],
            "label": str(option.get("name") or option["optionId"]),
            "raw": option,
        }
        for option in options
        if isinstance(option, dict) and isinstance(option.get("optionId"), str)
    ]
    fields["preview"] = tool_preview(
        fields | {"rawInput": call.get("rawInput"), "content": call.get("content")}
    )
    if call:
        fields["toolCall"] = call
    return timeline.add("permission", identity, fields)


def resolve_permission(timeline: Timeline, node: Node | None, answer: Any) -> None:
    if node is None:
        timeline.problems["unannounced_permission"] += 1
    else:
        # The first answer stands: "already resolved" must not blur it.
        node.fields.setdefault("resolved", _resolution(node, answer if isinstance(answer, dict) else {}))


def _resolution(node: Node, answer: dict[str, Any]) -> str:
    if answer.get("outcome") == "expired" or answer.get("reason") == "timeout":
        return "expired"
    if answer.get("outcome") == "cancelled":
        return "cancelled"
    for option in node.fields["options"]:
        if option["optionId"] == answer.get("optionId"):
            meaning = str(option["raw"].get("kind")).partition("_")[0]
            return {"allow": "approved", "reject": "rejected"}.get(meaning, "resolved")
    return "resolved"
