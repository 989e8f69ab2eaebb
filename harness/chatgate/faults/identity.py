"""Targets whose ids move or only look stable, or whose text does not survive a replay."""

from collections.abc import Callable
from itertools import count, pairwise
from typing import Any

from chatgate.contract.jsonio import Json
from chatgate.faults.catalogue import BrokenChannel, fault
from chatgate.faults.replies import each_block, rename_blocks
from chatgate.reference.transcript import diagnostics, host, projection, render, updates
from chatgate.reference.transcript.host import Host
from chatgate.reference.transcript.timeline import Node, Timeline
from chatgate.wire.messages import Update


def _id_includes(broken: BrokenChannel, kind: str, extra: Callable[[Json], object]) -> None:
    rename_blocks(
        broken, lambda params, one: f"{one['id']}-{extra(one)}" if one["kind"] == kind else one["id"]
    )


def _each_delivery(broken: BrokenChannel, arrival: str, change: Callable[[Json], object]) -> None:
    broken.before("deliver", lambda params: params["arrival"] == arrival and change(params))


@fault("ID-REPEAT")
def status_ids_from_a_global_counter(broken: BrokenChannel) -> None:
    counter = count()
    _id_includes(broken, "status", lambda block: next(counter))


@fault("ID-APPEND")
def id_changes_when_a_permission_is_answered(broken: BrokenChannel) -> None:
    _id_includes(broken, "permission", lambda block: "resolved" in block)


@fault("ID-APPEND")
def streaming_text_has_a_temporary_id(broken: BrokenChannel) -> None:
    _id_includes(broken, "assistant", lambda block: block["streaming"])


@fault("ID-FULL-REPLAY")
def replay_appends_shell_output_again(broken: BrokenChannel) -> None:
    broken.wrap(
        Timeline, "revisit", lambda revisit, timeline, node: revisit(timeline, node) and node.kind != "shell"
    )


@fault("ID-FULL-REPLAY")
def replay_counts_usage_twice(broken: BrokenChannel) -> None:
    def revisit(original: Any, timeline: Timeline, node: Node) -> Any:
        node.fields |= {"earlier": node.fields["usage"]} if "usage" in node.fields else {}
        return original(timeline, node)

    broken.wrap(Timeline, "revisit", revisit)
    each_block(
        broken,
        lambda one: "earlier" in one and one["usage"].update(outputTokens=2 * one["usage"]["outputTokens"]),
    )


@fault("ID-PARTIAL-REPLAY")
def replay_starts_from_nothing(broken: BrokenChannel) -> None:
    def deliver(
        original: Any, self: Host, scope_key: str, generation: int, messages: Any, arrival: str, epoch: Any
    ) -> Any:
        if arrival == "replay" and (scope := self.admitted(scope_key, generation)):
            scope.feed = type(scope.feed)()
        return original(self, scope_key, generation, messages, arrival, epoch)

    broken.wrap(Host, "deliver", deliver)


@fault("ID-PARTIAL-REPLAY")
def replayed_announcement_reopens_its_call(broken: BrokenChannel) -> None:
    def revisit(original: Any, timeline: Timeline, node: Node) -> Any:
        if (first := original(timeline, node)) and node.kind == "tool" and not node.plan:
            node.fields["status"] = "pending"
        return first

    broken.wrap(Timeline, "revisit", revisit)


@fault("ID-OVERLAPPING-REPLAY")
def older_blocks_of_a_replay_land_at_the_end(broken: BrokenChannel) -> None:
    broken.replace(Timeline, "_place_replayed", lambda timeline, replay: None)


@fault("ID-RECONNECT")
def seen_events_forgotten_at_the_second_reconnect(broken: BrokenChannel) -> None:
    def bind(original: Any, self: Host, scope_key: str, generation: int, *state: str) -> Any:
        for epoch in getattr(self.scopes[scope_key].feed, "_epochs", ()) if generation == 3 else ():
            epoch.by_id.clear()
        return original(self, scope_key, generation, *state)

    broken.wrap(Host, "bind", bind)


@fault("ID-RECONNECT")
def generation_in_the_id(broken: BrokenChannel) -> None:
    generation = {"now": 1}
    broken.before("deliver", lambda params: generation.update(now=params["generation"]))
    _id_includes(broken, "thought", lambda block: generation["now"])


@fault("ID-PREPEND")
def ordinal_ids(broken: BrokenChannel) -> None:
    broken.replace(host, "stable_ids", lambda scope_key: projection.ordinal_ids)


@fault("ID-PREPEND")
def ordinal_ids_for_cancellations(broken: BrokenChannel) -> None:
    def naming(original: Any, scope_key: str) -> Any:
        return lambda node, place: (
            original(scope_key)(node, place) + str(place * (node.kind == "prompt_cancelled"))
        )

    broken.wrap(host, "stable_ids", naming)


@fault("ID-PREPEND")
def shell_id_from_its_first_event(broken: BrokenChannel) -> None:
    _id_includes(broken, "shell", lambda block: block.get("eventId"))


@fault("ID-PREPEND")
def events_below_the_cursor_ignored(broken: BrokenChannel) -> None:
    _each_delivery(broken, "prepend", lambda params: "epoch" in params and params["messages"].clear())


@fault("ID-TIMESTAMPS")
def events_ordered_by_time(broken: BrokenChannel) -> None:
    def by_time(params: Json) -> None:
        if "epoch" not in params:
            params["messages"].sort(key=lambda update: update.get("_meta", {}).get("timestamp", 0))

    _each_delivery(broken, "append", by_time)


@fault("ID-SWAP")
def event_behind_the_cursor_dropped(broken: BrokenChannel) -> None:
    def rising_only(params: Json) -> None:
        events = params["messages"]
        if "epoch" in params:
            events[1:] = [event for before, event in pairwise(events) if event["id"] > before["id"]]

    _each_delivery(broken, "append", rising_only)


@fault("ID-SCOPE")
def call_ids_ignore_the_scope(broken: BrokenChannel) -> None:
    def naming(original: Any, scope_key: str) -> Any:
        return lambda node, place: original("" if node.kind == "tool" else scope_key)(node, place)

    broken.wrap(host, "stable_ids", naming)


@fault("ID-LIVE-HISTORY")
def id_includes_the_envelopes_prompt(broken: BrokenChannel) -> None:
    live = {"is": False}
    broken.before(
        "deliver", lambda params: live.update({"is": any("promptId" in one for one in params["messages"])})
    )
    _id_includes(broken, "user", lambda block: live["is"])


@fault("ID-LIVE-HISTORY")
def history_after_a_restart_is_appended(broken: BrokenChannel) -> None:
    _each_delivery(
        broken,
        "replay",
        lambda params: params.get("epoch", "-1")[-1] != "1" and params.update(arrival="append"),
    )


@fault("ID-NOT-CONTENT")
def id_hashes_the_start_of_a_prompt(broken: BrokenChannel) -> None:
    _id_includes(broken, "user", lambda block: block["text"][:1])


@fault("ID-NOT-CURSOR")
def permission_id_from_its_event(broken: BrokenChannel) -> None:
    _id_includes(broken, "permission", lambda block: block.get("eventId"))


@fault("ID-MIXED")
def replay_after_a_prepend_is_appended(broken: BrokenChannel) -> None:
    prepended: set[bool] = set()
    broken.before("open", lambda params: prepended.clear())
    _each_delivery(broken, "prepend", lambda params: prepended.add(True))
    _each_delivery(broken, "replay", lambda params: prepended and params.update(arrival="append"))


@fault("ID-EPOCH")
def cursor_survives_a_restart(broken: BrokenChannel) -> None:
    broken.before("deliver", lambda params: "epoch" in params and params.update(epoch="the only one"))


@fault("ID-EPOCH")
def event_identity_ignores_the_epoch(broken: BrokenChannel) -> None:
    broken.wrap(
        Timeline, "event_identity", lambda identity, timeline: identity(timeline) and (timeline.event_id,)
    )


@fault("ID-SAME-CONTENT")
def stable_projection_drops_images(broken: BrokenChannel) -> None:
    broken.after("view", lambda params, reply: [block.pop("images", None) for block in reply["blocks"]])


@fault("ID-REFERENCES")
def parent_reference_stays_ordinal(broken: BrokenChannel) -> None:
    def leave(params: Json, reply: Json) -> None:
        places = {block["id"]: place for place, block in enumerate(reply["blocks"], 1)}
        for block in reply["blocks"]:
            block |= (
                {"parentBlockId": f"tool-{places[block['parentBlockId']]}"}
                if "parentBlockId" in block
                else {}
            )

    broken.after("view", leave)


@fault("ID-PROVENANCE")
def thought_does_not_name_its_segment(broken: BrokenChannel) -> None:
    each_block(broken, lambda block: block.pop("segmentId", None), "thought")


@fault("ID-MESSAGE-ID")
def message_id_ignored(broken: BrokenChannel) -> None:
    def apply(original: Any, timeline: Timeline, kind: str, update: Update) -> None:
        update.message_id = None
        original(timeline, kind, update)

    broken.wrap(updates, "apply_chunk", apply)


@fault("ID-STORED-SEGMENT")
def stored_segments_numbered_again(broken: BrokenChannel) -> None:
    each_block(
        broken,
        lambda block: block.update(segmentId=f"{block['sourceRecordIds'][0]}:0"),
        "thought",
        source="records",
    )


@fault("ID-FAIL-CLOSED")
def missing_identity_is_only_a_warning(broken: BrokenChannel) -> None:
    broken.replace(
        diagnostics, "_CATALOGUE", diagnostics._CATALOGUE | {"missing_source_identity": ("warning", False)}
    )


@fault("ID-FAIL-CLOSED")
def one_missing_identity_makes_all_ids_ordinal(broken: BrokenChannel) -> None:
    def model(original: Any, timeline: Timeline, naming: Any) -> Any:
        whole = all(node.identified for node in timeline.nodes.values())
        return original(timeline, naming if whole else lambda node, place: f"unstable-{place}")

    broken.wrap(host, "model_of", model)


@fault("ID-NO-ACTION-WITHOUT-IDENTITY")
def unstamped_prompt_can_be_edited(broken: BrokenChannel) -> None:
    broken.wrap(
        render,
        "capabilities_of",
        lambda own, block, special: own(block, special) or ["edit-user-message"] * (block["kind"] == "user"),
    )


@fault("ID-NO-FALSE-ALARM")
def shell_output_counts_as_unidentified(broken: BrokenChannel) -> None:
    def alarm(params: Json, reply: Json) -> None:
        shells = [block for block in reply["blocks"] if block["kind"] == "shell"]
        reply["diagnostics"] += [{"code": "no_identity", "severity": "error"} for _ in shells]

    broken.after("view", alarm)
