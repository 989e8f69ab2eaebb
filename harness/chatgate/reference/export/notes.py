"""What an export changed or left out. A note is a code and a count, never the content."""

from collections import Counter
from typing import Literal, NamedTuple

from chatgate.contract.jsonio import Json
from chatgate.contract.model import Severity

Notes = Counter[str]


class Meaning(NamedTuple):
    severity: Severity
    # "incomplete" clears `complete`; "truncated", for visible content that was replaced, sets that flag too.
    effect: Literal["none", "incomplete", "truncated"]
    label: str


MEANINGS = {
    "secret_masked": Meaning("warning", "truncated", "Secrets masked"),
    "image_refused": Meaning("warning", "truncated", "Images left out"),
    "link_refused": Meaning("warning", "truncated", "Unsafe links removed"),
    "attachment_omitted": Meaning("warning", "truncated", "Attachments left out"),
    "text_cut": Meaning("warning", "truncated", "Texts cut to the size limit"),
    "list_cut": Meaning("warning", "truncated", "Lists cut to the size limit"),
    "blocks_cut": Meaning("warning", "truncated", "Blocks left out at the size limit"),
    "preview_missing": Meaning("warning", "truncated", "Tool details with no safe form"),
    "block_unknown": Meaning("error", "truncated", "Blocks of an unknown kind left out"),
    "field_malformed": Meaning("warning", "truncated", "Malformed values left out"),
    "reference_refused": Meaning(
        "warning", "incomplete", "Dangling, repeated or circular references removed"
    ),
    "tool_unfinished": Meaning("warning", "incomplete", "Tool calls that had not finished"),
    "source_shown": Meaning("warning", "none", "Diagrams, formulas or code shown as plain source"),
    "metadata_refused": Meaning("warning", "none", "Invalid details about the chat left out"),
    "permission_unlinked": Meaning("info", "none", "Permissions whose tool call was not recorded"),
    "result_empty": Meaning("info", "none", "Tool calls with no output"),
    "path_shortened": Meaning("info", "none", "Paths shortened"),
    "link_cleaned": Meaning("info", "none", "Links stripped of user, query or fragment"),
    "image_metadata_removed": Meaning("info", "none", "Images stripped of private metadata"),
    "debug_excluded": Meaning("info", "none", "Debug blocks left out"),
    "block_continued": Meaning("info", "none", "Long blocks continued in the next one"),
    "chat_in_parts": Meaning("info", "none", "Files that together hold the chat"),
    "reference_on_other_page": Meaning("info", "none", "Blocks whose tool call is in another part"),
}


def diagnostics(notes: Notes) -> list[Json]:
    return [
        {"code": code, "severity": meaning.severity, "count": notes[code]}
        for code, meaning in MEANINGS.items()
        if notes[code]
    ]


def flags(notes: Notes, source_is_complete: bool) -> Json:
    effects = {MEANINGS[code].effect for code in +notes}
    return {"complete": source_is_complete and effects <= {"none"}, "truncated": "truncated" in effects}


def describe(code: str, count: int) -> str:
    label = MEANINGS[code].label if code in MEANINGS else code.replace("_", " ").capitalize()
    return f"{label}: {count:,}"
