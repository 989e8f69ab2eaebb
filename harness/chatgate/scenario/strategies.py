"""Hypothesis strategies for scenarios. Their text is awkward on purpose."""

from itertools import pairwise

from hypothesis import strategies as st
from msgspec.structs import replace

from chatgate.contract.jsonio import Json, mend
from chatgate.scenario.model import Ending, Scenario, Step, Turn

PIXEL = "iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAAAAAA6fptVAAAACklEQVR4nGNgAAAAAgABSK+kcQAAAABJRU5ErkJggg=="
HUGE = "0123456789" * 10_000
_TASK = {"subagent_type": "explorer", "prompt": "Look around"}
# Too large for a case, and too rare among drawn scenarios to leave to the seed.
LONG_TEXTS = Scenario(
    turns=[
        Turn(
            [HUGE, "!"],
            steps=[
                Step(think=["a", HUGE]),
                Step(say=[HUGE, HUGE]),
                Step(tool="read_file", result=HUGE),
                Step(tool="task", args=_TASK, steps=[Step(say=[HUGE, "!"])], result="Done"),
            ],
        )
    ]
)

_WORDS = st.sampled_from(
    [
        "a",
        "ab",
        "Hello",
        " ",
        " lead",
        "trail ",
        "\n",
        "one\r\ntwo\n\n",
        "\t",
        "你好，世界",
        "🙂",
        "e\u0301",
        "\u2028",
        "0",
        "`*_",
    ]
)


@st.composite
def _chunks(draw: st.DrawFn) -> list[str]:
    chunks = [draw(_WORDS)]
    shapes = ["word", "equal", "empty", "start again", "split emoji"] * 5 + ["huge"]
    for shape in draw(st.lists(st.sampled_from(shapes), max_size=3)):
        if shape == "word":
            chunks.append(draw(_WORDS))
        elif shape == "empty":
            chunks.insert(draw(st.integers(0, len(chunks))), "")
        elif shape == "equal":
            chunks.append(chunks[-1])
        elif shape == "start again":
            chunks.append(mend("".join(chunks)[:20]) + "!")
        else:
            chunks += [HUGE] if shape == "huge" else ["\ud83d", "\ude00"]
    return chunks


_TOOLS: list[tuple[str, Json, Json]] = [
    ("read_file", {"file_path": "notes.txt"}, {"kind": "file_read", "path": "notes.txt"}),
    ("run_shell_command", {"command": "make test"}, {"kind": "command", "command": "make test"}),
    ("write_file", {"file_path": "a.py", "content": "x = 1\n"}, {"kind": "file_diff", "newText": "x = 1\n"}),
    ("grep_search", {"pattern": "TODO"}, {"kind": "search", "query": "TODO"}),
]
_ANSWERS = [None, None, None, "approved", "rejected", "cancelled", "expired", "resolved"]
_USAGE = [
    None,
    None,
    {"inputTokens": 12, "outputTokens": 3},
    {"inputTokens": 0, "outputTokens": 7, "cachedTokens": 5},
]

_SAY = st.builds(Step, say=_chunks())
_THINK = st.builds(Step, think=_chunks())
_OUTPUT = st.lists(
    st.builds(lambda stream, text: {stream: text}, st.sampled_from(["stdout", "stderr"]), _WORDS),
    min_size=1,
    max_size=3,
)


@st.composite
def _call(draw: st.DrawFn, depth: int) -> Step:
    if depth and draw(st.integers(0, 2)) == 2:
        steps = draw(st.lists(_SAY | _THINK | _call(depth - 1), min_size=1, max_size=2))
        return Step(tool="task", args=_TASK, steps=steps, result="Done")
    tool, args, preview = draw(st.sampled_from(_TOOLS))
    status = draw(st.sampled_from(["completed", "completed", "failed", "cancelled", "pending"]))
    result = (
        draw(st.sampled_from([None, "ok", "line one\nline two\n"]))
        if status in ("completed", "failed")
        else None
    )
    permission = draw(st.sampled_from(_ANSWERS))
    return replace(
        Step(tool=tool, args=args, preview=preview), status=status, result=result, permission=permission
    )


@st.composite
def _plan(draw: st.DrawFn) -> Step:
    states = draw(st.lists(st.sampled_from(["pending", "in_progress", "completed"]), min_size=1, max_size=3))
    entries: list[Json] = [
        {"id": f"t{number}", "content": f"Step {number}", "status": state}
        for number, state in enumerate(states)
    ]
    for earlier, entry in pairwise(entries):
        entry |= {"priority": "high", "blockedBy": [earlier["id"]]}
    return Step(plan=entries, revision=draw(st.sampled_from([None, 2])))


_RARE = st.one_of(
    _plan(),
    st.builds(Step, shell=_OUTPUT),
    st.builds(Step, user_shell=st.just("git status"), output=_OUTPUT, exit_code=st.sampled_from([0, 3])),
    st.builds(Step, notice=st.sampled_from(["model_switched", "connection_error"])),
    st.builds(
        Step,
        tool=st.just("task"),
        args=st.just(_TASK),
        status=st.just("background"),
        steps=st.lists(_call(0), max_size=1),
    ),
)
_STEPS = [
    st.builds(Step, say=_chunks(), usage=st.sampled_from(_USAGE)),
    _THINK,
    _call(2),
    _SAY,
    st.builds(Step, parallel=st.lists(_call(1), min_size=2, max_size=3)),
    _RARE,
    _RARE,
]
_STEP = st.sampled_from(range(len(_STEPS))).flatmap(_STEPS.__getitem__)
_ENDINGS: list[Ending] = ["complete", "complete", "cancelled", "error"]


@st.composite
def scenarios(draw: st.DrawFn) -> Scenario:
    images = st.sampled_from([[], [], [], [{"mimeType": "image/png", "data": PIXEL}]])
    steps = st.lists(_STEP, max_size=4)
    turn = st.builds(Turn, prompt=_chunks(), images=images, steps=steps, end=st.sampled_from(_ENDINGS))
    turns = draw(st.lists(turn, min_size=1, max_size=3))
    if draw(st.booleans()):
        turns[-1].end = "open"
    if draw(st.integers(0, 3)) == 3:
        _reuse_one_call_id(turns)
    if draw(st.booleans()):
        _finish_background_calls(turns)
    return Scenario(turns=turns)


def _reuse_one_call_id(turns: list[Turn]) -> None:
    for number, turn in enumerate(turns):
        turn.steps.append(Step(tool="read_file", id="call_0", result=f"Result {number}"))


def _finish_background_calls(turns: list[Turn]) -> None:
    running = [step for turn in turns for step in turn.steps if step.status == "background"]
    for number, step in enumerate(running):
        step.id = f"job-{number}"
        turns[-1].steps.append(Step(finish=step.id, result="Finished late"))
