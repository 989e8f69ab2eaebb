"""Blind spots, found mechanically: each field that the reference gives is dropped, and then bent.

A name reads `drop:block.tool.preview.path`: how, then the subject, its kind if it has one, and the path.
"""

from collections.abc import Iterator
from fnmatch import fnmatchcase
from functools import partial
from typing import Any

from chatgate.contract.data import CASES
from chatgate.contract.jsonio import Json
from chatgate.contract.requirements import Gate
from chatgate.faults.artifact_tools import Installer, wrap
from chatgate.faults.catalogue import BrokenChannel, Fault
from chatgate.faults.free_fields import FREE_FIELDS
from chatgate.reference.artifacts import views
from chatgate.scenario.folders import load_cases
from chatgate.targets.reference import ReferenceChannel

GATES: dict[str, tuple[Gate, ...]] = {
    "block": ("semantics", "identity", "hosts"),
    "item": ("semantics", "identity", "hosts"),
    "document": ("export",),
    "ref": ("artifacts",),
}
_REF_FIELDS = (
    *("id", "label", "kind", "displayPolicy", "snapshotState", "workspaceArtifactId"),
    *("snapshotId", "snapshotUrl", "thumbnailUrl"),
)
# The contract passes these through whole, so what is in them is not its fields.
_OPAQUE = ("rawInput", "rawOutput", "content", "locations", "toolCall", "raw")


def field_names() -> list[str]:
    """Every field that some case makes the reference give."""
    reference, paths = ReferenceChannel(), {f"ref.{name}" for name in _REF_FIELDS}
    for stream in (stream for case in load_cases([CASES]) for stream in case.streams):
        given = {"source": stream.source, "messages": stream.messages}
        model = reference.request("project", given)
        rendered = reference.request("render", {"mode": "readonly", "blocks": model["blocks"]})
        for reply in (model, rendered, reference.request("export", given | {"html": False})):
            paths.update(path for path, _, _ in _slots_of_reply(reply))
    reference.close()
    return [f"{how}:{path}" for path in sorted(paths) for how in ("drop", "bend")]


def gates_for(name: str) -> tuple[Gate, ...]:
    return GATES[name.partition(":")[2].partition(".")[0]]


def why_free(name: str) -> str | None:
    return next(
        (why for why, patterns in FREE_FIELDS.items() if any(fnmatchcase(name, one) for one in patterns)),
        None,
    )


def field_fault(name: str) -> Fault | None:
    how, _, path = name.partition(":")
    if how not in ("drop", "bend") or path.partition(".")[0] not in GATES:
        return None
    return Fault(name, "", partial(_sabotage, how, path))


def _sabotage(how: str, path: str, broken: BrokenChannel) -> None:
    def spoil(params: Json, reply: Json) -> None:
        for _, holder, name in [slot for slot in _slots_of_reply(reply) if slot[0] == path]:
            _spoil(how, holder, name)

    if path.startswith("ref."):
        broken.artifacts.preparations.append(f"{__name__}:{how}_{path.removeprefix('ref.')}")
    elif path.startswith("document."):
        # A page that differs from its document is caught whatever the field, which would prove nothing.
        broken.before("export", lambda params: params.update(html=False))
        broken.after("export", spoil)
    else:
        for operation in ("project", "view", "render"):
            broken.after(operation, spoil)


def __getattr__(name: str) -> Installer:
    """The artifact service runs in its own process, and asks this module for `drop_label` and the like."""
    how, _, field = name.partition("_")
    if how not in ("drop", "bend"):
        raise AttributeError(name)

    def spoilt(original: Any, *arguments: Any) -> Any:
        ref = original(*arguments)
        if field in ref:
            _spoil(how, ref, field)
        return ref

    return partial(wrap, views, "ref", spoilt)


def _slots_of_reply(reply: Json) -> Iterator[tuple[str, Json, str]]:
    document = reply.get("document", {})
    for block in reply.get("blocks", ()):
        yield from _slots(f"block.{block['kind']}", block)
    for block in document.get("blocks", ()):
        yield from _slots(f"document.{block['kind']}", block)
    yield from _slots("item", reply.get("items"))
    yield from _slots("document", document, skip="blocks")


def _slots(path: str, value: Any, skip: str = "") -> Iterator[tuple[str, Json, str]]:
    for holder in value if isinstance(value, list) else [value]:
        for name, inner in holder.items() if isinstance(holder, dict) else ():
            yield f"{path}.{name}", holder, name
            if name != skip and name not in _OPAQUE:
                yield from _slots(f"{path}.{name}", inner)


def _spoil(how: str, holder: Json, name: str) -> None:
    value = holder.pop(name)
    if how == "bend":
        holder[name] = _bent(value)


def _bent(value: Any) -> Any:
    if isinstance(value, bool):
        return not value
    if isinstance(value, int | float):
        return value + 1
    if isinstance(value, str):
        return value[:-1] + ("y" if value.endswith("x") else "x")
    if isinstance(value, dict):
        return dict(list(value.items())[1:])
    return value[1:] if isinstance(value, list) else "x"
