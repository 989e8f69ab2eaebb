"""A document as one self-contained page, rendered ahead of time."""

from collections.abc import Sequence

from chatgate.contract.jsonio import Json
from chatgate.reference.export import notes, validation
from chatgate.reference.export.page import frame, timeline
from chatgate.reference.export.page.rich import Rich
from chatgate.reference.export.references import RefusedError


def render(document: Json) -> str:
    """The page of a document from anywhere, or the error page."""
    if fault := validation.fault(document):
        return frame.error_page(fault)
    rich = Rich()
    return frame.page(document, timeline.render(document["blocks"], rich), rich.styles)


def publish(document: Json, parts: Sequence[str] = (), part: int = 0) -> tuple[Json, str]:
    """A new document with its page. Only rendering tells what is shown as source, so that is noted here.

    `parts` names the files of a chat that takes several, and `part` is the position of this one.
    """
    if fault := validation.fault(document):
        raise RefusedError(f"the document is not valid. {fault}")
    rich = Rich()
    body = timeline.render(document["blocks"], rich)
    shown_as_source = notes.diagnostics(notes.Notes(source_shown=rich.fallbacks))
    document = document | {"diagnostics": document["diagnostics"] + shown_as_source}
    return document, frame.page(document, body, rich.styles, parts, part)
