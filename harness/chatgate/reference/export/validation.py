"""What a document must be before any of it is rendered."""

from functools import cache

import jsonschema_rs

from chatgate.contract import budgets, jsonio
from chatgate.contract.data import SCHEMAS
from chatgate.contract.jsonio import Json
from chatgate.reference.export import measure, rasters, references
from chatgate.reference.export.builder import RENDERER_VERSION


def fault(document: Json) -> str | None:
    """Why the document cannot be shown, in words that repeat nothing of it."""
    if document.get("schemaVersion") != budgets.SCHEMA_VERSION:
        return "Its schema version is not one that this renderer supports."
    if document.get("rendererVersion") != RENDERER_VERSION:
        return "It was made for another version of the renderer."
    if not follows_schema(document):
        return "It does not follow the export schema."
    if not within_budget(document):
        return "It is larger than an export may be."
    if not references_hold(document["blocks"]):
        return "Its ids are repeated, dangling or circular."
    if not all(
        rasters.admitted(raster) for block in document["blocks"] for raster in measure.attached_rasters(block)
    ):
        return "It holds an image that is not allowed."
    return None


@cache
def _validator() -> jsonschema_rs.Validator:
    schema = jsonio.loads((SCHEMAS / "export-transcript-document-v1.schema.json").read_bytes())
    return jsonschema_rs.validator_for(schema)


def follows_schema(document: Json) -> bool:
    """The schema is closed and does not recurse, so it also bounds depth and the number of properties."""
    try:
        return _validator().is_valid(document)
    except ValueError:  # A string that is not Unicode.
        return False


def within_budget(document: Json) -> bool:
    sizes = [size for block in document["blocks"] for size in measure.text_sizes(block)]
    if max(sizes, default=0) > budgets.MAX_TEXT_BYTES:
        return False
    raster_bytes = sum(map(measure.raster_bytes, document["blocks"]))
    return measure.Load(
        len(document["blocks"]), sum(sizes), raster_bytes, len(measure.envelope(document))
    ).fits()


def references_hold(blocks: list[Json]) -> bool:
    for kind, name in (("tool", "toolCallId"), ("permission", "requestId")):
        ids = [block[name] for block in blocks if block["kind"] == kind]
        if len(set(ids)) < len(ids):
            return False
    try:
        return "reference_refused" not in references.Owners(blocks).faults.values()
    except references.RefusedError:
        return False
