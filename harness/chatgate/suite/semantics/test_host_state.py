"""What belongs to the host stays out of the model."""

import pytest

from chatgate.contract import jsonio
from chatgate.contract.jsonio import Json
from chatgate.scenario.case import Wire
from chatgate.scenario.frames import update_in
from chatgate.scenario.live import envelope
from chatgate.suite.chat import SCOPE, Chat, project, stream_of, takes
from chatgate.suite.judge import Judge, decides
from chatgate.suite.truth import judge_blocks
from chatgate.targets.target import Target

MARKER = "state-of-the-host"
SIDE_UPDATES: list[Json] = [
    {
        "sessionUpdate": "available_commands_update",
        "availableCommands": [{"name": MARKER, "description": ""}],
    },
    {"sessionUpdate": "current_mode_update", "currentModeId": MARKER},
]


@decides("SEM-SIDE-CHANNEL")
@pytest.mark.parametrize("wire", ["daemon", "acp"])
@pytest.mark.parametrize("stamped", [True, False], ids=["stamped", "unstamped"])
def test_side_channel_in_mid_text(judge: Judge, target: Target, wire: Wire, stamped: bool) -> None:
    takes(judge, target, wire)
    stream = stream_of(
        wire, {"prompt": "Hi", "steps": [{"say": ["one ", "text"]}], "end": "open"}, stamped=stamped
    )
    *before, last = (update_in(message) or {} for message in stream.messages)
    messages = [*before, *SIDE_UPDATES, last]
    if wire == "daemon":
        events: list[tuple[str, Json]] = [("session_update", {"update": update}) for update in messages]
        events.insert(-1, ("followup_suggestion", {"suggestion": MARKER, "promptId": "prompt-0001"}))
        messages = [envelope(number, *event) for number, event in enumerate(events, 1)]
    model = project(target, stream, messages)
    judge_blocks(judge, stream, model["blocks"], only="SEM-SIDE-CHANNEL")
    judge.that("SEM-SIDE-CHANNEL", MARKER not in str(model["blocks"]), "a block holds state of the host")


@decides("SEM-NO-CONTEXT")
@pytest.mark.parametrize("wire", ["daemon", "acp"])
def test_context_stays_out_of_blocks(judge: Judge, target: Target, wire: Wire) -> None:
    takes(judge, target, wire)
    steps = [{"think": "Hm"}, {"tool": "read_file", "permission": "approved"}, {"say": "Done"}]
    stream = stream_of(wire, {"prompt": "Hi", "steps": steps})
    chat = Chat(target, stream)
    chat.deliver(stream.messages)
    for block in chat.view()["blocks"]:
        # An id may spell out its scope.
        rest = {name: value for name, value in block.items() if name not in ("id", "parentBlockId")}
        leaks = SCOPE.encode() in jsonio.dumps(rest) or rest.keys() & {
            "scopeKey",
            "generation",
            "schemaVersion",
        }
        judge.that(
            "SEM-NO-CONTEXT", not leaks, f"a {block['kind']} block holds its scope, generation or a version"
        )
