"""Exports that are wrong only at the edge of a budget."""

from chatgate.contract import budgets
from chatgate.contract.jsonio import Json
from chatgate.faults.catalogue import BrokenChannel, fault
from chatgate.faults.export_tools import claim_cut, claim_whole, of_kind, on_document, pairs, parts, thoughts


@fault("EXP-BUDGET-BLOCK-COUNT")
def thousandth_block_is_cut(broken: BrokenChannel) -> None:
    @on_document(broken)
    def _(request: Json, document: Json) -> None:
        if len(document["blocks"]) == budgets.MAX_BLOCKS:
            document["blocks"].pop()
            claim_cut(document)


@fault("EXP-BUDGET-TEXT")
def thoughts_are_measured_in_characters(broken: BrokenChannel) -> None:
    @on_document(broken)
    def _(request: Json, document: Json) -> None:
        for text, block in thoughts(request, document):
            block["text"] = text[: budgets.MAX_TEXT_BYTES]


@fault("EXP-BUDGET-TOTAL-TEXT")
def total_text_is_cut_in_silence(broken: BrokenChannel) -> None:
    @on_document(broken)
    def _(request: Json, document: Json) -> None:
        if len(document["blocks"]) < len(parts(request, "text")):
            claim_whole(document)


@fault("EXP-BUDGET-RASTER")
def base64_padding_counts_as_picture(broken: BrokenChannel) -> None:
    def change(request: Json) -> None:
        for image in parts(request, "inlineData"):
            if len(image["data"]) * 3 // 4 > budgets.MAX_RASTER_BYTES:
                image["data"] = "AAAA"

    broken.before("export", change)


@fault("EXP-BUDGET-TOTAL-RASTER")
def markdown_pictures_are_not_counted(broken: BrokenChannel) -> None:
    @on_document(broken)
    def _(request: Json, document: Json) -> None:
        replies = of_kind(document, "assistant")
        replies[0]["text"] = next(
            (text for text in parts(request, "text") if "![" in text), replies[0]["text"]
        )


@fault("EXP-BUDGET-ENVELOPE")
def escapes_do_not_count_in_the_envelope(broken: BrokenChannel) -> None:
    @on_document(broken)
    def _(request: Json, document: Json) -> None:
        last = of_kind(document, "tool")[-1]
        missing = len(parts(request, "functionCall")) - len(of_kind(document, "tool"))
        document["blocks"] += [last | {"id": f"more-{n}", "toolCallId": f"more-{n}"} for n in range(missing)]


@fault("EXP-BUDGET-ARRAY")
def attachments_have_no_limit(broken: BrokenChannel) -> None:
    on_document(broken)(
        lambda request, document: document["blocks"][1].update(images=parts(request, "inlineData"))
    )


@fault("EXP-BUDGET-LABELS")
def channel_has_the_length_of_other_labels(broken: BrokenChannel) -> None:
    @on_document(broken)
    def _(request: Json, document: Json) -> None:
        document["metadata"]["channel"] = request["metadata"].get("channel", "")[: budgets.MAX_LABEL_LENGTH]


@fault("EXP-BUDGET-FIELDS")
def cells_of_a_row_have_no_limit(broken: BrokenChannel) -> None:
    @on_document(broken)
    def _(request: Json, document: Json) -> None:
        for source, block in pairs(request, document, "tool"):
            if block["preview"]["kind"] == "tabular":
                block["preview"]["rows"] = source["preview"]["rows"][: budgets.MAX_ARRAY_ITEMS]


@fault("EXP-BUDGET-SHAPE")
def usage_is_copied_whole(broken: BrokenChannel) -> None:
    @on_document(broken)
    def _(request: Json, document: Json) -> None:
        for source, block in pairs(request, document, "assistant"):
            block |= {"usage": source["usage"]} if "usage" in source else {}


@fault("EXP-BUDGET-RICH")
def each_kind_of_task_has_its_own_budget(broken: BrokenChannel) -> None:
    @on_document(broken)
    def _(request: Json, document: Json) -> None:
        if " ".join(parts(request, "text")).count("```mermaid") <= budgets.MAX_RICH_TASKS:
            document["diagnostics"].clear()
