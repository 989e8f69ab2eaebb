"""Targets whose render modes or render items are wrong."""

from dataclasses import replace
from typing import Any

from chatgate.contract.budgets import MAX_RICH_TASKS
from chatgate.contract.jsonio import Json
from chatgate.faults.catalogue import BrokenChannel, fault
from chatgate.faults.replies import each_item
from chatgate.reference.transcript import host, operations, render
from chatgate.reference.transcript.display import document_text, runtime_text


def _change_mode(broken: BrokenChannel, name: str, **changes: Any) -> None:
    broken.replace(operations, "MODES", render.MODES | {name: replace(render.MODES[name], **changes)})


@fault("MODE-RAW-IS-TRUTH")
def readonly_hides_the_permissions_call(broken: BrokenChannel) -> None:
    _change_mode(broken, "readonly", text_of=lambda block: runtime_text(block | {"toolCall": None}))


@fault("MODE-PREVIEW-IGNORED")
def interactive_also_shows_the_result_preview(broken: BrokenChannel) -> None:
    _change_mode(
        broken,
        "interactive",
        text_of=lambda one: runtime_text(one) + one.get("resultPreview", {}).get("text", ""),
    )


@fault("MODE-NO-RAW-FALLBACK")
def document_falls_back_to_raw_output(broken: BrokenChannel) -> None:
    _change_mode(
        broken, "document", text_of=lambda one: document_text({"resultPreview": one.get("rawOutput")} | one)
    )


@fault("MODE-WRITE-FILE")
def turn_output_from_the_preview(broken: BrokenChannel) -> None:
    def written(original: Any, block: Json) -> Any:
        return (change := original(block)) and change | {"content": block["preview"].get("newText", "")}

    broken.wrap(render, "written_file", written)


@fault("MODE-RUNTIME-UNLIMITED")
def readonly_has_the_diagram_limit(broken: BrokenChannel) -> None:
    _change_mode(broken, "readonly", diagram_limit=MAX_RICH_TASKS)


@fault("MODE-ISOLATED")
def diagram_limit_set_globally(broken: BrokenChannel) -> None:
    modes_so_far: set[str] = set()

    def leak(params: Json, reply: Json) -> None:
        modes_so_far.add(params["mode"])
        if "document" in modes_so_far:
            reply["diagramsDrawn"] = min(reply["diagramsDrawn"], MAX_RICH_TASKS)

    broken.after("render", leak)


@fault("MODE-READONLY")
def readonly_answers_permissions(broken: BrokenChannel) -> None:
    broken.after(
        "render", lambda params, reply: reply.update(answersPermissions=params["mode"] != "document")
    )


@fault("MODE-DOCUMENT-MEANING")
def document_shows_only_a_permissions_title(broken: BrokenChannel) -> None:
    _change_mode(
        broken, "document", text_of=lambda one: one["title"] if "requestId" in one else document_text(one)
    )


@fault("MODE-DOCUMENT-INERT")
def document_keeps_thoughts_collapsed(broken: BrokenChannel) -> None:
    each_item(broken, lambda item: item.update(collapsed="thought" in item["renderedItemId"]), "document")


@fault("ID-ITEMS-STABLE")
def group_named_after_its_first_call(broken: BrokenChannel) -> None:
    each_item(broken, lambda item: item.update(renderedItemId=f"item-{item['sourceBlockIds'][0]}"))


@fault("ID-ITEMS-STABLE")
def group_named_after_all_its_calls(broken: BrokenChannel) -> None:
    each_item(broken, lambda item: item.update(renderedItemId="+".join(sorted(item["sourceBlockIds"]))))


@fault("ID-ITEMS-STABLE")
def group_id_ignores_the_scope(broken: BrokenChannel) -> None:
    broken.wrap(render, "item_id", lambda item_id, block, scope_key: item_id(block, ""))


@fault("ID-ACTIONS-STABLE")
def file_opened_by_place_in_its_group(broken: BrokenChannel) -> None:
    def by_place(item: Json) -> None:
        for place, action in enumerate(one for one in item["actions"] if one["capability"] == "open-file"):
            action["target"] = f"{item['renderedItemId']}:{place}"

    each_item(broken, by_place)


@fault("ITEM-SOURCES")
def group_names_only_its_first_call(broken: BrokenChannel) -> None:
    each_item(broken, lambda item: item.update(sourceToolCallIds=item["sourceToolCallIds"][:1]))


@fault("ITEM-GROUPING")
def calls_grouped_across_turns(broken: BrokenChannel) -> None:
    broken.wrap(
        render,
        "item_id",
        lambda item_id, block, scope: item_id(block | {"batchId": "one", "promptId": None}, scope),
    )


@fault("ITEM-COPY")
def copy_holds_only_the_first_line(broken: BrokenChannel) -> None:
    each_item(broken, lambda item: item.update(copyText=item["copyText"].partition("\n")[0]))


@fault("ITEM-FOLDING")
def collapsed_call_copies_its_title_alone(broken: BrokenChannel) -> None:
    each_item(
        broken, lambda item: item["collapsed"] and item["sourceToolCallIds"] and item.update(copyText="call")
    )


@fault("ITEM-ACTIONS")
def only_completed_calls_open_their_file(broken: BrokenChannel) -> None:
    broken.wrap(
        render, "file_path", lambda file_path, block: block["status"] == "completed" and file_path(block)
    )


@fault("HOST-ACTION")
def edit_offers_trimmed_text(broken: BrokenChannel) -> None:
    broken.wrap(host, "runtime_text", lambda text_of, block: text_of(block).strip())


@fault("HOST-COPY-ALL")
def copy_all_takes_what_is_mounted(broken: BrokenChannel) -> None:
    broken.after(
        "act",
        lambda params, reply: (
            "copy-all" in params["target"] and reply.update(text=reply.get("text", "")[-1000:])
        ),
    )


@fault("HOST-COPY-LAST-REPLY")
def last_reply_may_be_a_subagents(broken: BrokenChannel) -> None:
    def all_in_one_lane(original: Any, blocks: list[Json], *rest: Any, **options: Any) -> Any:
        return original([block | {"parentToolCallId": None} for block in blocks], *rest, **options)

    broken.wrap(host, "render", all_in_one_lane)
