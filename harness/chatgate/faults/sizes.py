"""Targets that are right until a conversation is long, wide or deep."""

from typing import Any

from chatgate.contract.jsonio import Json
from chatgate.faults.catalogue import BrokenChannel, fault
from chatgate.faults.replies import each_block, rename_blocks
from chatgate.reference.transcript import daemon_feed


@fault("SEM-COMPLETE")
def old_blocks_trimmed_in_silence(broken: BrokenChannel) -> None:
    broken.after("project", lambda params, reply: reply.update(blocks=reply["blocks"][-2000:]))


@fault("SEM-IMAGES")
def oversize_image_dropped_in_silence(broken: BrokenChannel) -> None:
    def drop(block: Json) -> None:
        if "images" in block:
            block["images"] = [one for one in block["images"] if len(one["data"]) < 10 << 20]

    each_block(broken, drop)


@fault("SEM-SHELL")
def shell_keeps_its_last_64_kib(broken: BrokenChannel) -> None:
    each_block(broken, lambda block: block.update(text=block["text"][-(64 << 10) :]), "shell")


@fault("SEM-PLAN")
def plan_cut_at_a_hundred_steps(broken: BrokenChannel) -> None:
    def cut(block: Json) -> None:
        del block["preview"].get("entries", [])[100:]

    each_block(broken, cut, "tool")


@fault("SEM-TEXT")
def text_ends_at_a_null_character(broken: BrokenChannel) -> None:
    each_block(broken, lambda block: block.update(text=block["text"].partition("\0")[0]), "assistant")


@fault("ID-REFERENCES")
def ids_of_twelve_bits(broken: BrokenChannel) -> None:
    rename_blocks(broken, lambda params, block: block["kind"] + block["id"][-3:])


@fault("ID-FULL-REPLAY")
def only_the_last_thousand_events_remembered(broken: BrokenChannel) -> None:
    def place(original: Any, epoch: Any) -> None:
        original(epoch)
        epoch.by_id = dict(list(epoch.by_id.items())[-1000:])

    broken.wrap(daemon_feed._Epoch, "place_followed", place)


@fault("ID-PREPEND")
def history_stops_after_ten_pages(broken: BrokenChannel) -> None:
    pages: list[Json] = []

    def count(params: Json) -> None:
        if params["arrival"] == "prepend":
            pages.append(params)
            params["messages"] = params["messages"] if len(pages) <= 10 else []

    broken.before("open", lambda params: pages.clear())
    broken.before("deliver", count)
