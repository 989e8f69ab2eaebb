"""Targets that show something else than what was said."""

from typing import Any

from chatgate.contract.jsonio import Json
from chatgate.faults.catalogue import BrokenChannel, fault
from chatgate.faults.replies import each_block
from chatgate.reference.transcript import (
    acp_feed,
    daemon_events,
    permissions,
    previews,
    projection,
    record_feed,
    tools,
    updates,
)
from chatgate.reference.transcript.timeline import Node, Timeline, Turn
from chatgate.wire.messages import Content, Update


def _chunks_pass_through(broken: BrokenChannel, change: Any) -> None:
    """Let `change(chunks)` rewrite a block's chunks before they are joined."""

    def finish(original: Any, block: Json, node: Node, timeline: Timeline) -> None:
        kept, node.chunks = node.chunks, change(node.chunks)
        original(block, node, timeline)
        node.chunks = kept

    broken.wrap(projection, "_finish_text", finish)


@fault("SEM-ORDER")
def empty_chunk_makes_a_block(broken: BrokenChannel) -> None:
    def apply(original: Any, timeline: Timeline, kind: str, update: Update) -> None:
        if (
            isinstance(update.content, Content)
            and update.content.text == ""
            and not (update.meta and update.meta.usage)
        ):
            update.content.text = "\u200b"
        original(timeline, kind, update)

    broken.wrap(updates, "apply_chunk", apply)


@fault("SEM-ORDER")
def permission_before_its_call(broken: BrokenChannel) -> None:
    def lift(params: Json, reply: Json) -> None:
        blocks = reply["blocks"]
        for place, block in enumerate(blocks):
            if place and block["kind"] == "permission":
                blocks[place - 1], blocks[place] = block, blocks[place - 1]

    broken.after("project", lift)


@fault("SEM-TEXT")
def equal_chunks_deduplicated(broken: BrokenChannel) -> None:
    _chunks_pass_through(
        broken, lambda chunks: [one for at, one in enumerate(chunks) if [one] != chunks[at - 1 : at]]
    )


@fault("SEM-TEXT")
def chunk_taken_for_a_snapshot(broken: BrokenChannel) -> None:
    def cumulative(chunks: list[str]) -> list[str]:
        text = ""
        for chunk in chunks:
            text = chunk if len(chunk) > len(text) > 1 and chunk.startswith(text) else text + chunk
        return [text]

    _chunks_pass_through(broken, cumulative)


@fault("SEM-TEXT")
def each_chunk_decoded_alone(broken: BrokenChannel) -> None:
    _chunks_pass_through(broken, lambda chunks: [chunk.encode(errors="replace").decode() for chunk in chunks])


@fault("SEM-TEXT")
def stored_prompt_trimmed(broken: BrokenChannel) -> None:
    each_block(broken, lambda block: block.update(text=block["text"].rstrip()), "user", source="records")


@fault("SEM-TEXT")
def long_reply_cut(broken: BrokenChannel) -> None:
    each_block(broken, lambda block: block.update(text=block["text"][:99_999]), "assistant")


@fault("SEM-TEXT")
def line_ends_normalised(broken: BrokenChannel) -> None:
    each_block(broken, lambda block: block.update(text=block["text"].replace("\r\n", "\n")), "assistant")


@fault("SEM-STREAMING")
def last_reply_streams_on_after_its_turn(broken: BrokenChannel) -> None:
    def end(original: Any, turn: Turn, unfinished_as: str) -> None:
        still_open = dict(turn.open_text)
        original(turn, unfinished_as)
        turn.open_text |= still_open

    broken.wrap(Turn, "end", end)


@fault("SEM-TOOL-STATE")
def call_spins_on_after_a_model_error(broken: BrokenChannel) -> None:
    broken.replace(daemon_events, "_END_THE_TURN", frozenset())


@fault("SEM-STREAMING")
def thought_never_streams(broken: BrokenChannel) -> None:
    each_block(broken, lambda block: block.update(streaming=False), "thought")


@fault("SEM-USAGE")
def cached_tokens_lost_in_records(broken: BrokenChannel) -> None:
    each_block(broken, lambda block: block.get("usage", {}).pop("cachedTokens", None), source="records")


@fault("SEM-THOUGHT")
def stored_thought_shown_as_reply(broken: BrokenChannel) -> None:
    each_block(broken, lambda block: block.update(kind="assistant"), "thought", source="records")


@fault("SEM-IMAGES")
def only_the_last_image_kept(broken: BrokenChannel) -> None:
    each_block(broken, lambda block: "images" in block and block.update(images=block["images"][-1:]))


@fault("SEM-TOOL-STATE")
def dangling_call_spins_for_ever(broken: BrokenChannel) -> None:
    broken.replace(Turn, "end", lambda turn, unfinished_as: turn.open_text.clear())


@fault("SEM-TOOL-STATE")
def background_call_failed_with_its_turn(broken: BrokenChannel) -> None:
    each_block(broken, lambda block: block.get("background") and block.update(status="failed"), "tool")


@fault("SEM-TOOL-STATE")
def reused_call_id_merged(broken: BrokenChannel) -> None:
    broken.replace(
        tools, "_known_call", lambda timeline, namesakes, *rest: namesakes[-1] if namesakes else None
    )


@fault("SEM-TOOL-INPUT")
def failed_call_forgets_its_input(broken: BrokenChannel) -> None:
    each_block(broken, lambda block: block["status"] == "failed" and block.pop("rawInput", None), "tool")


@fault("SEM-TOOL-PREVIEW")
def edit_preview_swaps_old_and_new(broken: BrokenChannel) -> None:
    broken.wrap(
        previews,
        "_diff",
        lambda diff, path, old, new, patch: diff(path, *((new, old) if old else (old, new)), patch),
    )


@fault("SEM-TOOL-RESULT")
def failure_has_no_result_text(broken: BrokenChannel) -> None:
    def result(original: Any, status: str, content: Any, raw_output: Any) -> Any:
        return original(status, None if status == "failed" else content, raw_output)

    broken.wrap(projection, "result_preview", result)


@fault("SEM-CALL-LIVE")
def live_chat_fails_its_running_call(broken: BrokenChannel) -> None:
    broken.before("project", lambda params: params.pop("live", None))


@fault("SEM-CALL-UNANNOUNCED")
def orphan_update_shown_as_failure(broken: BrokenChannel) -> None:
    each_block(broken, lambda block: "toolName" not in block and block.update(status="failed"), "tool")


@fault("SEM-CALL-REANNOUNCED")
def second_announcement_is_a_second_call(broken: BrokenChannel) -> None:
    broken.replace(tools, "_is_over", lambda timeline, call: call.announced)


@fault("SEM-CALL-AMBIGUOUS")
def ambiguous_call_overwrites(broken: BrokenChannel) -> None:
    broken.replace(tools, "_is_over", lambda timeline, call: False)


@fault("SEM-PLAN")
def plan_loses_dependencies(broken: BrokenChannel) -> None:
    each_block(
        broken,
        lambda block: [step.pop("blockedBy", None) for step in block["preview"].get("entries", ())],
        "tool",
    )


@fault("SEM-PLAN")
def plan_loses_its_revision(broken: BrokenChannel) -> None:
    broken.wrap(tools, "plan_preview", lambda preview, entries, plan_id, revision: preview(entries, plan_id))


@fault("SEM-SUBAGENT")
def subagent_thought_in_the_main_lane(broken: BrokenChannel) -> None:
    each_block(broken, lambda block: block.pop("parentToolCallId", None), "thought")


@fault("SEM-REFERENCES")
def parent_reference_is_the_call_id(broken: BrokenChannel) -> None:
    each_block(
        broken,
        lambda one: "parentBlockId" in one and one.update(parentBlockId=one["parentToolCallId"]),
        "tool",
    )


@fault("SEM-PERMISSION")
def any_choice_counts_as_approval(broken: BrokenChannel) -> None:
    broken.wrap(
        permissions, "_resolution", lambda original, *asked: original(*asked).replace("resolved", "approved")
    )


@fault("SEM-PERMISSION")
def expiry_shown_as_rejection(broken: BrokenChannel) -> None:
    broken.wrap(
        permissions, "_resolution", lambda original, *asked: original(*asked).replace("expired", "rejected")
    )


@fault("SEM-ACP-LOG")
def response_paired_by_id_alone(broken: BrokenChannel) -> None:
    def oldest(connection: Any, request_id: object, shape: str | None) -> Any:
        return (connection._open_requests.get(request_id) or [(None, None)]).pop(0)

    broken.replace(acp_feed._Connection, "_close_request", oldest)


@fault("SEM-SHELL")
def user_shell_stderr_shown_as_stdout(broken: BrokenChannel) -> None:
    each_block(broken, lambda block: block.update(stream="stdout"), "user_shell")


@fault("SEM-NOTICE")
def cancellation_shown_twice(broken: BrokenChannel) -> None:
    def notice(original: Any, timeline: Timeline, kind: str, identity: Any, fields: Json) -> None:
        original(
            timeline,
            kind,
            timeline.event_identity() or identity if kind == "prompt_cancelled" else identity,
            fields,
        )

    broken.wrap(Timeline, "notice", notice)


@fault("SEM-NOTICE")
def error_loses_its_kind(broken: BrokenChannel) -> None:
    each_block(broken, lambda block: block.pop("errorKind", None), "error", source="acp")


@fault("SEM-UNKNOWN")
def unknown_update_dropped_silently(broken: BrokenChannel) -> None:
    broken.wrap(projection, "describe", lambda describe, counts: describe({**counts, "unknown_input": 0}))


@fault("SEM-UNKNOWN")
def unknown_update_dumped_into_a_block(broken: BrokenChannel) -> None:
    def dump(params: Json, reply: Json) -> None:
        unknown = [message for message in params["messages"] if "payload" in message]
        reply["blocks"] += [{"id": "debug", "kind": "debug", "text": str(message)} for message in unknown]

    broken.after("project", dump)


@fault("SEM-COMPLETE")
def truncated_history_called_complete(broken: BrokenChannel) -> None:
    broken.replace(daemon_events, "_LOSE_HISTORY", frozenset())


@fault("SEM-DIAGNOSTICS")
def diagnostic_quotes_its_input(broken: BrokenChannel) -> None:
    broken.after(
        "project", lambda params, reply: [one.update(near=params["messages"]) for one in reply["diagnostics"]]
    )


@fault("SEM-SIDE-CHANNEL")
def command_list_splits_text(broken: BrokenChannel) -> None:
    def apply(original: Any, timeline: Timeline, update: Update) -> None:
        if update.session_update == "available_commands_update":
            timeline.turn.open_text.clear()
        original(timeline, update)

    broken.wrap(acp_feed, "apply_update", apply)


@fault("SEM-NO-CONTEXT")
def call_remembers_its_scope(broken: BrokenChannel) -> None:
    def tag(params: Json, reply: Json) -> None:
        for block in reply["blocks"]:
            block |= {"owner": params["scopeKey"]} if block["kind"] == "tool" else {}

    broken.after("view", tag)


@fault("SEM-RECORD-CHAIN")
def named_leaf_ignored(broken: BrokenChannel) -> None:
    broken.before("project", lambda params: params.pop("leafUuid", None))


@fault("SEM-RECORD-GAP")
def broken_chain_rejoined(broken: BrokenChannel) -> None:
    def rejoin(params: Json) -> None:
        known = [record.get("uuid") for record in params["messages"]]
        for before, record in zip(known, params["messages"][1:], strict=False):
            if record.get("parentUuid") not in (None, *known):
                record["parentUuid"] = before

    broken.before("project", rejoin)


@fault("SEM-RECORD-UNREACHABLE")
def rewound_history_silently_gone(broken: BrokenChannel) -> None:
    def chain(original: Any, feed: Any, timeline: Timeline) -> Any:
        records = original(feed, timeline)
        del timeline.problems["unreachable_history"]
        return records

    broken.wrap(record_feed.RecordFeed, "_chain", chain)
