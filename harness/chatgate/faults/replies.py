"""Shorthands for faults that bend the blocks or items of a reply."""

from collections.abc import Callable

from chatgate.contract.jsonio import Json
from chatgate.faults.catalogue import BrokenChannel

Change = Callable[[Json], object]


def each_block(broken: BrokenChannel, change: Change, *kinds: str, source: str | None = None) -> None:
    """Alter blocks in both projections alike or, given a source, in its default projection."""

    def bend(params: Json, reply: Json) -> None:
        for block in reply["blocks"] if source in (None, params.get("source")) else ():
            if not kinds or block["kind"] in kinds:
                change(block)

    broken.after("project", bend)
    broken.after("view", bend)


def each_item(broken: BrokenChannel, change: Change, mode: str | None = None) -> None:
    """Alter the items of a view or, given a mode, those rendered in it."""

    def bend(params: Json, reply: Json) -> None:
        for item in reply["items"] if params.get("mode") == mode else ():
            change(item)

    broken.after("render" if mode else "view", bend)


def rename_blocks(broken: BrokenChannel, rename: Callable[[Json, Json], str]) -> None:
    """Give each stable block the id `rename(params, block)`, and rewrite what points at it."""

    def bend(params: Json, reply: Json) -> None:
        names = {block["id"]: rename(params, block) for block in reply["blocks"]}
        for block in reply["blocks"]:
            block |= {name: names[block[name]] for name in ("id", "parentBlockId") if name in block}
        for item in reply["items"]:
            item["sourceBlockIds"] = [names[source] for source in item["sourceBlockIds"]]
            for action in item["actions"]:
                action["blockId"] = names[action["blockId"]]

    broken.after("view", bend)
