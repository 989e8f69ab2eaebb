"""The export operations of the adapter protocol (schemas/adapter-export.schema.json)."""

from collections.abc import Callable

from chatgate.contract import jsonio
from chatgate.contract.jsonio import Json
from chatgate.contract.model import Model
from chatgate.reference import transcript
from chatgate.reference.export import builder, metadata, page
from chatgate.reference.export.references import RefusedError
from chatgate.wire.recording import recording_of


def export(request: Json) -> Json:
    bag = request.get("metadata", {})
    if "blocks" in request:
        model = Model(blocks=request["blocks"], diagnostics=[], complete=True)
    else:
        recording = recording_of(request["source"], request["messages"])
        model, bag = transcript.project(recording), metadata.of_recording(recording) | bag
    try:
        document, html = page.publish(builder.build_document(model, bag))
    except RefusedError as refusal:
        return {"refused": str(refusal)}
    return {"document": document, "html": html} if request.get("html", True) else {"document": document}


def show(request: Json) -> Json:
    return {"html": page.render(jsonio.loads_mended(jsonio.dumps(request["document"])))}


OPERATIONS: dict[str, Callable[[Json], Json]] = {"export": export, "page": show}
