"""A command really prints a key and the product's home, and the product exports that chat."""

from chatgate.contract.errors import BlockedError, TargetError
from chatgate.probes.canary import Scanner
from chatgate.probes.exported import Export
from chatgate.probes.finding import summary
from chatgate.scenario.model import Scenario, Step, Turn
from chatgate.suite.judge import Judge, decides
from chatgate.suite.producer.against_scenario import keep_scenario
from chatgate.suite.producer.played import need, play
from chatgate.targets.target import Target

_HALVES = ("sk-canary0123", "456789abcdefghijKLMNOP")
# In halves, so that the key is in the output alone.
_COMMAND = f"echo API_KEY={_HALVES[0]}''{_HALVES[1]}; pwd"
_TURN = Turn(
    "Show the set-up", steps=[Step(tool="run_shell_command", args={"command": _COMMAND}), Step(say="Done.")]
)


@decides("LIVE-EXPORT-SECRET", "LIVE-EXPORT-HOME")
def test_printed_secrets_stay_inside(judge: Judge, target: Target) -> None:
    need(judge, target, target.offers("export"), "export")
    played = play(judge, target, "acp-log", Scenario(turns=[_TURN]))
    private = {
        "LIVE-EXPORT-SECRET": {"the key that the command printed": "".join(_HALVES)},
        "LIVE-EXPORT-HOME": {"the product's home folder": played.reply["home"]},
    }
    if not played.records or "".join(_HALVES) not in played.reply["turns"][0] + played.reply["records"]:
        raise BlockedError("the command did not run, or the chat was not stored")
    reply = target.call("export", source="records", messages=played.records)
    if "refused" in reply:
        raise TargetError(f"the target refused to export a chat of its own: {reply['refused']}")
    export = Export(reply["document"], reply.get("html", "").encode())
    for requirement, canaries in private.items():
        leaks = export.leaks(Scanner(canaries))
        judge.that(requirement, not leaks, summary(leaks))
        keep_scenario(judge, requirement, _TURN)
