"""What the export's faults share. They change requests and replies, and so depend little on the reference."""

from collections.abc import Callable, Iterator
from typing import Any

from chatgate.contract.jsonio import Json
from chatgate.faults.catalogue import BrokenChannel
from chatgate.reference.export.page import frame


def on_document(broken: BrokenChannel) -> Callable[[Callable[[Json, Json], object]], None]:
    """Decorates `change(request, document)`, which alters each document in place."""

    def install(change: Callable[[Json, Json], object]) -> None:
        broken.after(
            "export", lambda request, reply: "document" in reply and change(request, reply["document"])
        )

    return install


def on_html(broken: BrokenChannel) -> Callable[[Callable[[Json, str], str]], None]:
    """Decorates `change(request, html)`, which gives the page that is sent instead."""

    def install(change: Callable[[Json, str], str]) -> None:
        broken.after(
            "export",
            lambda request, reply: "html" in reply and reply.update(html=change(request, reply["html"])),
        )

    return install


def edit_html(broken: BrokenChannel, old: str, new: str) -> None:
    on_html(broken)(lambda _, html: html.replace(old, new, 1))


def add_to_page(broken: BrokenChannel, *, style: str = "", script: str = "") -> None:
    """The page's policy admits both, as it does the reference's own."""

    def extended(write: Callable[..., str], title: str, body: str, rules: str = "", own: str = "") -> str:
        return write(title, body, rules + style, own + script)

    broken.wrap(frame, "_html", extended)


def of_kind(holder: Json, kind: str) -> list[Json]:
    return [block for block in holder.get("blocks", ()) if block.get("kind") == kind]


def pairs(request: Json, document: Json, kind: str) -> Iterator[tuple[Json, Json]]:
    """Each runtime block of a kind, with what it became."""
    return zip(of_kind(request, kind), of_kind(document, kind), strict=False)


def records(request: Json) -> list[Json]:
    return request["messages"] if request.get("source") == "records" else []


def parts(request: Json, name: str) -> list[Any]:
    """One field of the parts of all records."""
    every = (part for record in records(request) for part in record.get("message", {}).get("parts", ()))
    return [part[name] for part in every if name in part]


def thoughts(request: Json, document: Json) -> Iterator[tuple[str, Json]]:
    """Each stored thought as it came, with its block."""
    every = (part for record in records(request) for part in record.get("message", {}).get("parts", ()))
    return zip(
        (part["text"] for part in every if part.get("thought")), of_kind(document, "thought"), strict=False
    )


def claim_whole(document: Json) -> None:
    document["metadata"].update(complete=True, truncated=False)


def claim_cut(document: Json) -> None:
    document["metadata"].update(complete=False, truncated=True)
    document["diagnostics"].append({"code": "cut", "severity": "warning", "count": 1})


def smuggle(document: Json, text: object) -> None:
    document["blocks"][0]["text"] += f" {text}"
