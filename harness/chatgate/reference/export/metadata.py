"""The document's metadata, built field by field from an open bag."""

import re
from datetime import UTC, datetime

from chatgate.contract import budgets
from chatgate.contract.jsonio import Json
from chatgate.reference.export import paths
from chatgate.reference.export.sanitizer import Sanitizer, count, present
from chatgate.wire.recording import Recording

_COUNTS = ("promptCount", "contextWindowSize", "totalTokens", "filesWritten", "linesAdded", "linesRemoved")
_UNPRINTABLE = re.compile(r"[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069]+")
_STARTS_AS_PATH = re.compile(r"file:|[A-Za-z]:[/\\]|~\w*[/\\]|\.{0,2}[/\\]")
_PATH_IN_WORDS = re.compile(r"(?<![\w/\\.])(?:file:|[A-Za-z]:(?=[/\\])|~|…|\\|/[^\s/\\]++)[/\\]\S*+")
_URL = re.compile(r"(?<![a-z+])([a-z+]{2,12}://)(?:[^\s/]*@)?([^\s?#]*+)\S*+")


def of_recording(recording: Recording) -> Json:
    """The bag that a recording fills by itself: its first workspace and time, and the last of the rest."""
    bag: Json = {}
    for message in recording.messages:
        if recording.source == "records":
            bag = present(cwd=message.cwd, startedAt=message.timestamp) | bag
            bag |= present(gitBranch=message.git_branch, model=message.model, sessionId=message.session_id)
            continue
        payload = message.data if recording.source == "daemon" else message.params or message
        if session := getattr(payload, "session_id", None):
            bag["sessionId"] = session
        if getattr(message, "method", None) in ("session/new", "session/load"):
            bag = present(cwd=getattr(payload, "cwd", None)) | bag
    return bag


def presentation(bag: Json, clean: Sanitizer) -> Json:
    """Every field but the two flags."""
    percent = bag.get("contextUsagePercent")
    fields = {
        "title": _words(bag.get("title"), clean),
        "startedAt": _time(bag.get("startedAt")),
        "exportedAt": _time(bag.get("exportedAt")),
        "projectName": _project(bag.get("projectName") or bag.get("cwd"), clean),
        "repository": _name(bag.get("repository"), clean),
        "gitBranch": _name(bag.get("gitBranch"), clean),
        "model": _name(bag.get("model"), clean),
        "channel": _name(bag.get("channel"), clean, budgets.MAX_CHANNEL_LENGTH),
        "contextUsagePercent": percent
        if type(percent) in (int, float) and 0 <= (percent or 0) <= 100
        else None,
        **{name: count(bag.get(name)) for name in _COUNTS},
    }
    clean.notes["metadata_refused"] += sum(
        value is None and bag.get(name) not in (None, "") for name, value in fields.items()
    )
    fields["exportedAt"] = fields["exportedAt"] or _time(datetime.now(UTC).isoformat())
    return present(**fields)


def _time(value: object) -> str | None:
    try:
        moment = datetime.fromisoformat(str(value))
        moment = moment.astimezone(UTC) if moment.tzinfo else moment
    except (ValueError, OverflowError):
        return None
    return moment.replace(tzinfo=None).isoformat(timespec="milliseconds") + "Z"


def _words(value: object, clean: Sanitizer, limit: int = budgets.MAX_LABEL_LENGTH) -> str | None:
    if not isinstance(value, str):
        return None
    text = _UNPRINTABLE.sub(" ", clean.masked(value)).strip()
    without_paths, found = _PATH_IN_WORDS.subn("(path)", text)
    bare = _URL.sub(r"\1\2", without_paths)
    clean.notes.update(path_shortened=found, link_cleaned=int(bare != without_paths))
    return clean.label(bare, limit) or None


def _name(value: object, clean: Sanitizer, limit: int = budgets.MAX_LABEL_LENGTH) -> str | None:
    is_path = isinstance(value, str) and _STARTS_AS_PATH.match(value.strip())
    return None if is_path else _words(value, clean, limit)


def _project(value: object, clean: Sanitizer) -> str | None:
    return _words(paths.last_name(value), clean, budgets.MAX_PATH_LENGTH) if isinstance(value, str) else None
