"""The fields that a target may drop or bend and still pass, by the reason why the contract allows it."""

from chatgate.contract.model import BLOCK_KINDS

FREE_FIELDS: dict[str, tuple[str, ...]] = {
    "A block must name its source, but which of these it uses is the target's choice.": (
        "*:block.*.eventId",
        "*:block.*.promptId",
        "*:block.tool.sourceRecordIds",
        "*:block.*shell.segmentId",
    ),
    "Grouping is optional, so nothing needs to keep the batch.": ("*:block.tool.batchId",),
    "Text names its lane by parentToolCallId. Only a call needs a parent block.": (
        "drop:block.assistant.parentBlockId",
        "drop:block.thought.parentBlockId",
    ),
    "Whether something starts folded is the renderer's choice.": (
        "*:block.thought.collapsed",
        "*:document.thought.collapsed",
        "drop:item.collapsed",
    ),
    "The wording of a notice's origin is the target's own.": (
        "*:block.error.source",
        "*:block.status.source",
    ),
    "An id may be any string, as long as it is stable.": ("bend:item.renderedItemId", "bend:ref.id"),
    "An exported id that nothing refers to may be any opaque string.": (
        *(f"bend:document.{kind}.id" for kind in BLOCK_KINDS if kind != "tool"),
        "bend:document.permission.requestId",
        "bend:document.permission.options.optionId",
        "bend:document.tool.*review.planId",
    ),
    "A diagnostic's code is the target's own.": ("bend:document.diagnostics.code",),
    "A summary's wording is the target's own.": ("*:block.tool.*review.*ummary",),
    "A raw copy beside a typed field is for the product's own renderer.": ("*:block.*.raw",),
    "The field is optional, and false is its only value.": ("drop:document.*.streaming",),
}
