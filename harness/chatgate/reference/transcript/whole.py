"""The model of a whole recording."""

from typing import Any

from chatgate.contract.errors import InputError
from chatgate.contract.model import Model, Source
from chatgate.reference.transcript.acp_feed import AcpFeed
from chatgate.reference.transcript.daemon_feed import DaemonFeed
from chatgate.reference.transcript.feed import Feed
from chatgate.reference.transcript.projection import model_of, ordinal_ids, stable_ids
from chatgate.reference.transcript.record_feed import RecordFeed
from chatgate.wire.messages import Payload
from chatgate.wire.recording import Recording


def new_feed(source: Source, *, leaf: str | None = None, live: bool = True) -> Feed:
    if source == "records":
        return RecordFeed(leaf=leaf, live=live)
    if leaf is not None:
        raise InputError("only chat records have a leaf")
    return DaemonFeed() if source == "daemon" else AcpFeed()


def project(
    recording: Recording,
    *,
    stable: bool = True,
    session: str | None = None,
    leaf: str | None = None,
    live: bool = False,
) -> Model:
    """Reduce one session of the recording: the named one, or else the one that was opened last.

    Stored records count as a finished chat unless `live` is set; a stream tells of its own turn ends.
    """
    owners = _sessions(recording)
    sessions = [owner for owner in dict.fromkeys(owners) if owner]
    if session is not None and session not in sessions:
        raise InputError("the recording has no such session", hint=f"it has: {', '.join(sessions) or 'none'}")
    chosen = session or (sessions[-1] if sessions else "")
    messages = recording.messages
    if len(sessions) > 1:
        messages = [
            message for message, owner in zip(messages, owners, strict=True) if owner in (None, chosen)
        ]
    feed = new_feed(recording.source, leaf=leaf, live=live)
    feed.deliver(messages)
    timeline = feed.timeline()
    timeline.problems["damaged_line"] = len(recording.damaged_lines)
    if session is None:
        timeline.problems["other_session"] = len(recording.messages) - len(messages)
    model = model_of(timeline, stable_ids(chosen) if stable else ordinal_ids)
    for diagnostic in model["diagnostics"]:
        if diagnostic["code"] == "damaged_line":
            diagnostic["line"] = recording.damaged_lines[0]
    return model


def _sessions(recording: Recording) -> list[str | None]:
    """The session that each message names, if it names one."""
    messages: list[Any] = recording.messages
    if recording.source == "records":
        return [record.session_id for record in messages]
    if recording.source == "daemon":
        return [event.data.session_id if type(event.data) is Payload else None for event in messages]
    return [one.params.session_id if type(one.params) is Payload else one.session_id for one in messages]
