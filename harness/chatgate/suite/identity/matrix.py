"""The identity matrix: each way in which a conversation can arrive, at each point where it can be cut."""

from collections.abc import Callable, Iterable, Iterator
from typing import Any

from chatgate.contract import jsonio
from chatgate.contract.jsonio import Json
from chatgate.scenario.case import Stream
from chatgate.scenario.frames import are_independent, boundaries, can_be_cut, frame_of, update_in
from chatgate.scenario.live import envelope
from chatgate.scenario.updates import SESSION_ID
from chatgate.suite.chat import OTHER_SCOPE, SCOPE, Chat, need_renderer
from chatgate.suite.identity.views import (
    ACTIONS,
    ITEMS,
    Lineup,
    content_of,
    is_notice,
    line_up,
    same_content,
    same_ids,
    text_is_whole,
)
from chatgate.suite.judge import Judge
from chatgate.targets.target import Target

_TIME_FIELDS = ("timestamp", "serverTimestamp")
_A_DAY = 86_400_000


class Matrix:
    """Every operation must end in the ids and the content that the whole stream gives at once."""

    def __init__(self, target: Target, judge: Judge, stream: Stream) -> None:
        self.target, self.judge, self.stream = target, judge, stream
        self.messages, self.size = stream.messages, len(stream.messages)
        self.frames = list(map(frame_of, stream.messages))
        self.is_daemon = stream.wire == "daemon"
        # An event's id tells a repeat at any cut. ACP has no cursor, so its replays hold whole segments.
        self.replay_cuts = list(range(self.size + 1)) if self.is_daemon else boundaries(self.frames)
        self.whole = self.chat_with(self.messages).view()
        self.baseline = line_up(stream, self.whole)
        self.baseline_from_end = line_up(stream, self.whole, from_end=True)
        self.requirement = ""

    def chat_with(self, messages: list[Json], scope_key: str = SCOPE) -> Chat:
        chat = Chat(self.target, self.stream, scope_key)
        chat.deliver(messages)
        return chat

    def cuts(self, candidates: Iterable[int] | None = None) -> Iterator[int]:
        for cut in range(1, self.size) if candidates is None else candidates:
            if self.judge.focus and self.judge.failed(self.judge.focus):
                return
            yield cut

    def holds_part(self, chat: Chat, start: int, end: int, story: str) -> None:
        """The view of a head or a tail of the stream shows just that, under the ids of the whole."""
        view = chat.view()
        before = line_up(self.stream, view, from_end=start > 0)
        text_is_whole(self.judge, self.requirement, self.stream, self.frames[start:end], view, story)
        same_ids(
            self.judge, self.requirement, before, self.baseline_from_end if start else self.baseline, story
        )

    def holds_whole(self, chat: Chat, story: str) -> None:
        after = line_up(self.stream, chat.view())
        same_content(self.judge, self.requirement, self.baseline, after, story)
        same_ids(self.judge, self.requirement, self.baseline, after, story)

    def keeps_ids(self, messages: list[Json], story: str) -> Lineup:
        """A stream that differs in something else than source identity gives the same ids."""
        after = line_up(self.stream, self.chat_with(messages).view())
        lasting = {key: shown for key, shown in self.baseline.items() if not is_notice(shown)}
        same_ids(self.judge, self.requirement, lasting, after, story)
        return after


def repeat(matrix: Matrix) -> None:
    chat = matrix.chat_with(matrix.messages)
    matrix.holds_whole(chat, "the same input, reduced again")
    matrix.holds_whole(chat, "the same state, shown again")


def append(matrix: Matrix) -> None:
    chat = matrix.chat_with(matrix.messages[:1])
    for cut in matrix.cuts():
        matrix.holds_part(chat, 0, cut, f"appending after message {cut}")
        chat.deliver(matrix.messages[cut : cut + 1])
    if not matrix.judge.failed(matrix.requirement):
        matrix.holds_whole(chat, "one message at a time")


def full_replay(matrix: Matrix) -> None:
    for cut in matrix.cuts(range(1, matrix.size + 1)):
        chat = matrix.chat_with(matrix.messages[:cut])
        chat.deliver(matrix.messages, "replay")
        matrix.holds_whole(chat, f"live up to message {cut}, then a replay of all")


def partial_replay(matrix: Matrix) -> None:
    for cut in matrix.cuts(matrix.replay_cuts[1:-1]):
        chat = matrix.chat_with(matrix.messages)
        chat.deliver(matrix.messages[cut:], "replay")
        matrix.holds_whole(chat, f"a replay from message {cut + 1} on")
        chat.deliver(matrix.messages[:cut], "replay")
        matrix.holds_whole(chat, f"a replay up to message {cut}")


def overlapping_replay(matrix: Matrix) -> None:
    for cut in matrix.cuts(matrix.replay_cuts[1:-1]):
        start = max(one for one in matrix.replay_cuts if one <= cut // 2)
        chat = matrix.chat_with(matrix.messages[:cut])
        chat.deliver(matrix.messages[start:], "replay")
        matrix.holds_whole(chat, f"live up to message {cut}, then a replay from message {start + 1} on")
        chat = matrix.chat_with(matrix.messages[cut:])
        chat.deliver(matrix.messages, "replay")
        matrix.holds_whole(chat, f"live from message {cut + 1} on, then a replay of all")


def reconnect(matrix: Matrix) -> None:
    """The link drops twice. The daemon resends the last event; ACP replays the segment that was cut."""
    for cut in matrix.cuts():
        chat, held = matrix.chat_with(matrix.messages[:cut]), cut
        second_cut = min(one for one in matrix.replay_cuts if one >= (cut + matrix.size) // 2)
        for end in (second_cut, matrix.size):
            chat.reconnect()
            start = max(one for one in matrix.replay_cuts if one < held)
            chat.deliver(matrix.messages[start:end], "append" if matrix.is_daemon else "replay")
            held = end
        matrix.holds_whole(chat, f"reconnects after messages {cut} and {second_cut}")


def prepend(matrix: Matrix) -> None:
    for cut in matrix.cuts():
        story = f"history up to message {cut} is prepended"
        chat = matrix.chat_with(matrix.messages[cut:])
        matrix.holds_part(chat, cut, matrix.size, story)
        page = cut // 2 if cut % 2 else 0
        for older in filter(None, (matrix.messages[page:cut], matrix.messages[:page])):
            chat.deliver(older, "prepend")
        matrix.holds_whole(chat, story)


def timestamps(matrix: Matrix) -> None:
    messages = _copy(matrix.messages)
    for number, message in enumerate(messages):
        for holder in filter(None, (message if matrix.is_daemon else None, update_in(message))):
            if isinstance(meta := holder.setdefault("_meta", {}), dict):
                meta |= dict.fromkeys(_TIME_FIELDS, _A_DAY * (matrix.size - number))
    matrix.holds_whole(matrix.chat_with(messages), "other timestamps")


def swap(matrix: Matrix) -> None:
    for cut in matrix.cuts():
        if are_independent(matrix.frames[cut - 1], matrix.frames[cut]):
            first, second = matrix.messages[cut - 1 : cut + 1]
            swaps = [[second, first]]
            if matrix.is_daemon:
                swaps.append([second | {"id": first["id"]}, first | {"id": second["id"]}])
            for pair in swaps:
                story = f"messages {cut} and {cut + 1} change places"
                after = matrix.keeps_ids(
                    [*matrix.messages[: cut - 1], *pair, *matrix.messages[cut + 1 :]], story
                )
                in_old_order = {key: after[key] for key in matrix.baseline if key in after} | after
                same_content(matrix.judge, matrix.requirement, matrix.baseline, in_old_order, story)


def other_text(matrix: Matrix) -> None:
    messages = _copy(matrix.messages)
    for message, frame in zip(messages, matrix.frames, strict=True):
        update = update_in(message) or {}
        for part in (update.get("content"), *message.get("params", {}).get("prompt", ())):
            if frame.text and isinstance(part, dict) and part.get("text"):
                part["text"] = "the same in every chunk"
        if frame.starts_call:
            update["title"] = "Another title"
    matrix.keeps_ids(messages, "the same segments with other text")


def other_cursors(matrix: Matrix) -> None:
    if matrix.is_daemon:
        matrix.keeps_ids(
            [event | {"id": 1000 + 3 * event["id"]} for event in matrix.messages], "other event ids"
        )


def scope_switch(matrix: Matrix) -> None:
    if matrix.target.offers("bind"):
        chat = matrix.chat_with(matrix.messages)
        chat.bind(OTHER_SCOPE, 1)
        chat.deliver(matrix.messages)
        other = line_up(matrix.stream, chat.view())
        chat.bind(SCOPE, 2)
        chat.deliver(matrix.messages, "replay")
        if can_be_cut(matrix.messages):
            matrix.holds_whole(chat, "a switch to another scope and back")
    else:
        other = line_up(matrix.stream, matrix.chat_with(matrix.messages, OTHER_SCOPE).view())
    matrix.judge.equal(
        matrix.requirement, content_of(matrix.baseline), content_of(other), "another scope, other content"
    )
    for requirement, noun, names in (
        (matrix.requirement, "block id", lambda shown: [shown.block["id"]]),
        (ITEMS, "item id", lambda shown: [shown.item] if shown.item else []),
        (ACTIONS, "action target", lambda shown: list(shown.targets.values())),
    ):
        _differ(matrix, other, requirement, noun, names)


def _differ(
    matrix: Matrix, other: Lineup, requirement: str, noun: str, names: Callable[[Any], list[str]]
) -> None:
    ours, theirs = (
        {name for shown in side.values() for name in names(shown)} for side in (matrix.baseline, other)
    )
    if ours:
        matrix.judge.that(
            requirement, ours.isdisjoint(theirs), f"two scopes share a {noun}, so it ignores the scope"
        )
        matrix.judge.result(requirement).identity_comparisons += len(ours)


def live_and_history(matrix: Matrix) -> None:
    """History comes from the store: whole segments and, from the daemon, in another epoch."""
    if not (history := _history(matrix.stream)):
        return
    stream, judge, requirement = matrix.stream, matrix.judge, matrix.requirement
    stored = {
        key: one
        for key, one in line_up(stream, matrix.chat_with(history).view()).items()
        if not is_notice(one)
    }
    same_ids(judge, requirement, stored, matrix.baseline, "history against live")
    replayed = [frame for frame in map(frame_of, history) if frame.text]
    units = {frame[:3] for frame in replayed}
    for cut in matrix.cuts(range(1, matrix.size + 1)):
        story = f"live up to message {cut}, then history"
        chat = matrix.chat_with(matrix.messages[:cut])
        chat.reconnect()
        chat.epoch += 1
        chat.deliver(history, "replay")
        view = chat.view()
        only_live = [frame for frame in matrix.frames[:cut] if frame[:3] not in units]
        text_is_whole(judge, requirement, stream, replayed + only_live, view, story)
        after = {key: one for key, one in line_up(stream, view).items() if not is_notice(one)}
        same_ids(judge, requirement, after, matrix.baseline, story)
        judge.that(
            requirement,
            [key for key in after if key in stored] == list(stored),
            f"{story}: the order changes",
        )


def _history(stream: Stream) -> list[Json]:
    updates = [update for message in stream.history or () if (update := update_in(message))]
    if stream.wire == "daemon":
        return [
            envelope(number, "session_update", {"update": update}) for number, update in enumerate(updates, 1)
        ]
    if stream.wire == "acp":
        return updates
    notification = {"jsonrpc": "2.0", "method": "session/update"}
    return [notification | {"params": {"sessionId": SESSION_ID, "update": update}} for update in updates]


def _copy(messages: list[Json]) -> list[Json]:
    copy: list[Json] = jsonio.loads(jsonio.dumps(messages))
    return copy


OPERATIONS: dict[str, Callable[[Matrix], None]] = {
    "ID-REPEAT": repeat,
    "ID-APPEND": append,
    "ID-FULL-REPLAY": full_replay,
    "ID-PARTIAL-REPLAY": partial_replay,
    "ID-OVERLAPPING-REPLAY": overlapping_replay,
    "ID-RECONNECT": reconnect,
    "ID-PREPEND": prepend,
    "ID-TIMESTAMPS": timestamps,
    "ID-SWAP": swap,
    "ID-SCOPE": scope_switch,
    "ID-LIVE-HISTORY": live_and_history,
    "ID-NOT-CONTENT": other_text,
    "ID-NOT-CURSOR": other_cursors,
}
_NEED_NO_CUT = ("ID-REPEAT", "ID-SCOPE")


def run_matrix(target: Target, judge: Judge, stream: Stream) -> None:
    with judge.part(ITEMS, ACTIONS):
        need_renderer(target)
    matrix = Matrix(target, judge, stream)
    wanted = (
        [judge.focus]
        if judge.focus in OPERATIONS
        else OPERATIONS
        if can_be_cut(stream.messages)
        else _NEED_NO_CUT
    )
    for requirement in wanted:
        matrix.requirement = requirement
        OPERATIONS[requirement](matrix)
