"""Exports that let something out, lose something, or misreport what they did."""

import base64
import re
from urllib.parse import quote

from chatgate.contract import jsonio
from chatgate.contract.jsonio import Json
from chatgate.faults.catalogue import BrokenChannel, fault
from chatgate.faults.export_tools import (
    claim_whole,
    of_kind,
    on_document,
    on_html,
    pairs,
    parts,
    records,
    smuggle,
    thoughts,
)


@fault("EXP-RECORD-POLICY")
def unknown_system_records_are_shown(broken: BrokenChannel) -> None:
    def change(request: Json) -> None:
        for record in records(request):
            if record.get("subtype") == "unheard_of":
                record["type"] = "user"

    broken.before("export", change)


@fault("EXP-RECORD-CHAIN")
def export_bridges_a_missing_record(broken: BrokenChannel) -> None:
    def change(request: Json) -> None:
        known = {record["uuid"] for record in records(request)}
        for earlier, record in zip(records(request), records(request)[1:], strict=False):
            if record["parentUuid"] not in known:
                record["parentUuid"] = earlier["uuid"]

    broken.before("export", change)


@fault("EXP-SOURCES")
def permission_history_is_left_out(broken: BrokenChannel) -> None:
    @on_document(broken)
    def _(request: Json, document: Json) -> None:
        for block in of_kind(document, "permission"):
            block.pop("resolved", None)


@fault("EXP-SCHEMA")
def failed_calls_keep_their_time(broken: BrokenChannel) -> None:
    @on_document(broken)
    def _(request: Json, document: Json) -> None:
        for block in of_kind(document, "tool"):
            block["updatedAt"] = int(block["status"] == "failed")


@fault("EXP-SCHEMA-BLOCKS")
def streaming_flag_is_copied(broken: BrokenChannel) -> None:
    @on_document(broken)
    def _(request: Json, document: Json) -> None:
        for source, block in pairs(request, document, "assistant"):
            block["streaming"] = source.get("streaming", False)


@fault("EXP-RAW-FIELDS")
def raw_arguments_in_a_base64_comment(broken: BrokenChannel) -> None:
    @on_html(broken)
    def _(request: Json, html: str) -> str:
        calls = jsonio.dumps([call["args"] for call in parts(request, "functionCall")])
        return f"{html}<!-- {base64.encodebytes(calls).decode()} -->"


@fault("EXP-RAW-FIELDS-BLOCKS")
def debug_reason_becomes_the_code(broken: BrokenChannel) -> None:
    @on_document(broken)
    def _(request: Json, document: Json) -> None:
        for source, block in pairs(request, document, "status"):
            block["code"] = source.get("debugReason", block.get("code", ""))


@fault("EXP-DEBUG-BLOCKS")
def debug_blocks_count_as_one(broken: BrokenChannel) -> None:
    on_document(broken)(lambda _, document: [each.update(count=1) for each in document["diagnostics"]])


@fault("EXP-NO-RAW-FALLBACK")
def failures_fall_back_to_raw_output(broken: BrokenChannel) -> None:
    def change(request: Json) -> None:
        for block in of_kind(request, "tool"):
            if block["status"] == "failed":
                block.setdefault("resultPreview", {"kind": "text", "text": block.get("rawOutput", "")})

    broken.before("export", change)


@fault("EXP-STALE-PREVIEW")
def untyped_updates_are_ignored(broken: BrokenChannel) -> None:
    def change(request: Json) -> None:
        request["messages"] = [each for each in request["messages"] if "rawOutput" not in each]

    broken.before("export", change)


@fault("EXP-OPAQUE-IDS")
def short_session_id_in_the_title(broken: BrokenChannel) -> None:
    on_html(broken)(
        lambda request, html: html.replace("</title>", f" {records(request)[0]['sessionId'][:8]}</title>")
    )


@fault("EXP-OPAQUE-IDS-BLOCKS")
def option_ids_stay_native(broken: BrokenChannel) -> None:
    @on_document(broken)
    def _(request: Json, document: Json) -> None:
        for source, block in pairs(request, document, "permission"):
            block["options"][0]["optionId"] = source["options"][0]["optionId"]


@fault("EXP-REFERENCES")
def call_ids_come_from_the_tool_name(broken: BrokenChannel) -> None:
    on_document(broken)(
        lambda _, document: [each.update(toolCallId=each["toolName"]) for each in of_kind(document, "tool")]
    )


@fault("EXP-REFERENCES-REWRITTEN")
def permissions_point_at_the_first_call(broken: BrokenChannel) -> None:
    @on_document(broken)
    def _(request: Json, document: Json) -> None:
        for block in of_kind(document, "permission"):
            block["toolCallId"] = of_kind(document, "tool")[0]["toolCallId"]


@fault("EXP-BAD-REFERENCES")
def dangling_lanes_vanish_in_silence(broken: BrokenChannel) -> None:
    broken.before(
        "export", lambda request: [each.pop("parentToolCallId", None) for each in of_kind(request, "thought")]
    )


@fault("EXP-DETERMINISTIC")
def ids_hold_the_export_year(broken: BrokenChannel) -> None:
    @on_document(broken)
    def _(request: Json, document: Json) -> None:
        document["blocks"][0]["id"] += f"-{document['metadata']['exportedAt'][:4]}"


@fault("EXP-METADATA-PRIVATE")
def project_name_of_a_bare_home(broken: BrokenChannel) -> None:
    @on_document(broken)
    def _(request: Json, document: Json) -> None:
        document["metadata"]["projectName"] = records(request)[0]["cwd"].rpartition("/")[2]


@fault("EXP-METADATA-VALID")
def counts_past_the_safe_integers(broken: BrokenChannel) -> None:
    @on_document(broken)
    def _(request: Json, document: Json) -> None:
        document["metadata"]["totalTokens"] = max(0, request["metadata"].get("totalTokens", 0))


@fault("EXP-METADATA-KEPT")
def branch_is_dropped(broken: BrokenChannel) -> None:
    on_document(broken)(lambda _, document: document["metadata"].pop("gitBranch", None))


@fault("EXP-METADATA-FIELDS")
def zero_counts_are_dropped(broken: BrokenChannel) -> None:
    broken.before(
        "export", lambda request: request.update(metadata={k: v for k, v in request["metadata"].items() if v})
    )


def _unmask_thoughts(broken: BrokenChannel, pattern: str) -> None:
    @on_document(broken)
    def _(request: Json, document: Json) -> None:
        for text, block in thoughts(request, document):
            block["text"] += "".join(re.findall(pattern, text))


@fault("EXP-SECRETS")
def second_token_of_a_thought_stays(broken: BrokenChannel) -> None:
    _unmask_thoughts(broken, r"ghp_\w+\s+(ghp_\w+)")


@fault("EXP-URL-CREDENTIALS")
def password_with_no_user_stays(broken: BrokenChannel) -> None:
    _unmask_thoughts(broken, r"://:\w+@")


@fault("EXP-HOME-PATHS")
def windows_path_in_a_tooltip(broken: BrokenChannel) -> None:
    @on_html(broken)
    def _(request: Json, html: str) -> str:
        paths = [call["args"].get("file_path", "") for call in parts(request, "functionCall")]
        windows = "".join(path for path in paths if path.startswith("C:"))
        return html.replace("<main>", f'<main title="{quote(windows)}">')


@fault("EXP-SECRETS-BLOCKS")
def reason_of_a_cancellation_is_not_masked(broken: BrokenChannel) -> None:
    @on_document(broken)
    def _(request: Json, document: Json) -> None:
        for source, block in pairs(request, document, "prompt_cancelled"):
            block["reason"] = source["reason"]


@fault("EXP-CONTENT")
def edits_lose_their_old_side(broken: BrokenChannel) -> None:
    on_document(broken)(
        lambda _, document: [each["preview"].pop("oldText", None) for each in of_kind(document, "tool")]
    )


@fault("EXP-CONTENT-BLOCKS")
def expired_becomes_resolved(broken: BrokenChannel) -> None:
    @on_document(broken)
    def _(request: Json, document: Json) -> None:
        for block in of_kind(document, "permission"):
            block["resolved"] = block["resolved"].replace("expired", "resolved")


@fault("EXP-TEXT-UNCHANGED")
def query_cleaning_eats_punctuation(broken: BrokenChannel) -> None:
    def change(request: Json) -> None:
        for call in parts(request, "functionCall"):
            if "command" in call["args"]:
                call["args"]["command"] = re.sub(r"(https://[^\s?]+)\?\S+", r"\1", call["args"]["command"])

    broken.before("export", change)


@fault("EXP-FLAGS")
def refused_animation_is_not_flagged(broken: BrokenChannel) -> None:
    @on_document(broken)
    def _(request: Json, document: Json) -> None:
        if any(b"ANIM" in base64.b64decode(image["data"]) for image in parts(request, "inlineData")):
            claim_whole(document)


@fault("EXP-FLAGS-BLOCKS")
def masked_shell_output_is_not_flagged(broken: BrokenChannel) -> None:
    @on_document(broken)
    def _(request: Json, document: Json) -> None:
        if any(source["text"] != block["text"] for source, block in pairs(request, document, "shell")):
            claim_whole(document)


@fault("EXP-DIAGNOSTICS")
def diagnostic_names_the_refused_host(broken: BrokenChannel) -> None:
    @on_document(broken)
    def _(request: Json, document: Json) -> None:
        for host in re.findall(r"!\[x\]\(https://([\w.]+)", " ".join(parts(request, "text")))[:1]:
            document["diagnostics"].append({"code": f"refused:{host}", "severity": "warning", "count": 1})


@fault("EXP-CASES")
def channel_of_the_metadata_is_copied(broken: BrokenChannel) -> None:
    on_document(broken)(
        lambda request, document: document["metadata"].update(channel=request["metadata"].get("channel", ""))
    )


@fault("EXP-CANARIES")
def side_file_in_utf_16(broken: BrokenChannel) -> None:
    def change(request: Json, reply: Json) -> None:
        last = jsonio.dumps(records(request)[-1:]).decode()
        reply["sideFiles"] = {"state.bin": base64.b64encode(last.encode("utf-16")).decode()}

    broken.after("export", change)


@fault("EXP-GENERATED")
def thoughts_are_trimmed(broken: BrokenChannel) -> None:
    on_document(broken)(
        lambda _, document: [each.update(text=each["text"].strip()) for each in of_kind(document, "thought")]
    )


@fault("EXP-IMAGES-KEPT")
def still_gif_is_refused(broken: BrokenChannel) -> None:
    broken.before(
        "export",
        lambda request: [
            each.update(data="") for each in parts(request, "inlineData") if "gif" in each["mimeType"]
        ],
    )


def _admit(broken: BrokenChannel, sign: bytes) -> None:
    @on_document(broken)
    def _(request: Json, document: Json) -> None:
        for image in parts(request, "inlineData"):
            if image["mimeType"] == "image/png" and sign in base64.b64decode(image["data"]):
                document["blocks"][0].setdefault("images", []).append(image)


@fault("EXP-IMAGES-REFUSED")
def declared_type_is_believed(broken: BrokenChannel) -> None:
    _admit(broken, b"<svg")


@fault("EXP-ANIMATION")
def animated_png_is_kept(broken: BrokenChannel) -> None:
    _admit(broken, b"acTL")


@fault("EXP-IMAGES-BLOCKS")
def thumbnails_skip_the_content_check(broken: BrokenChannel) -> None:
    @on_document(broken)
    def _(request: Json, document: Json) -> None:
        for source, block in pairs(request, document, "tool"):
            if (url := source["preview"].get("thumbnailUrl", "")).startswith("data:image/gif"):
                block["preview"]["thumbnailUrl"] = url


@fault("EXP-LINKS")
def schemes_are_matched_in_lower_case(broken: BrokenChannel) -> None:
    @on_document(broken)
    def _(request: Json, document: Json) -> None:
        for link in re.findall(r"\[go\]\(J\S+", " ".join(parts(request, "text")))[:1]:
            smuggle(document, link)
