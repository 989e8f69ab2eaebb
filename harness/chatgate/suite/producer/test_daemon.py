"""The daemon as the direct path needs it: a stream to rely on, and doors that stay shut."""

from ipaddress import ip_address
from typing import Any

import pytest

from chatgate.contract.errors import BlockedError
from chatgate.probes import producer
from chatgate.probes.finding import summary
from chatgate.probes.recorded import recorded
from chatgate.scenario.case import Wire
from chatgate.scenario.model import Scenario, Step, Turn
from chatgate.suite.judge import Judge, decides
from chatgate.suite.producer import against_scenario as against
from chatgate.suite.producer.played import need, play, scenario_named
from chatgate.targets.target import Target

pytestmark = pytest.mark.parametrize("wire", ["daemon"])

_ROUTES = ("session", "events", "transcript", "export")
# Only the value of a header that is sent to the daemon itself. Nothing connects to it.
_FOREIGN = "elsewhere.invalid"


@decides("DAEMON-RESUME")
def test_resumed_stream(judge: Judge, target: Target, wire: Wire) -> None:
    played = play(judge, target, wire, scenario_named("tools"), dropEvery=2)
    ids = [event["id"] for event in played.live if "id" in event]
    judge.equal("DAEMON-RESUME", sorted(set(ids)), ids, "events came twice, or out of order")
    gaps = producer.bad_event_ids(recorded("daemon", played.live)) or []
    judge.that("DAEMON-RESUME", not gaps, summary(gaps))
    against.live_text(judge, "DAEMON-RESUME", played)


@decides("DAEMON-PAGES")
def test_paged_history(judge: Judge, target: Target, wire: Wire) -> None:
    played = play(judge, target, wire, scenario_named("tools"), pageSize=2)
    against.history(judge, "DAEMON-PAGES", played)
    if played.reply.get("pages", 0) < 2:
        raise BlockedError("the history came in one page")


@decides("DAEMON-RESTART")
def test_restart(judge: Judge, target: Target, wire: Wire) -> None:
    # The second turn is the longer, so it ends even if the old cursor hides its start.
    counting = Step(say=[f"{number} " for number in range(1, 20)] + ["and done."])
    turns = [Turn("Before", steps=[Step(say="Ready.")]), Turn("After", steps=[counting])]
    played = play(judge, target, wire, Scenario(turns=turns), restartBeforeTurn=1)
    against.live_text(judge, "DAEMON-RESTART", played)
    against.history(judge, "DAEMON-RESTART", played)


@decides("DAEMON-TOKEN")
def test_token(judge: Judge, target: Target, wire: Wire) -> None:
    for route in _ROUTES:
        for token in ("none", "wrong"):
            what = f"a request for {route} with {'no' if token == 'none' else 'a wrong'} token"
            _refuses(judge, target, what, route, token=token)


@decides("DAEMON-LOOPBACK")
def test_loopback(judge: Judge, target: Target, wire: Wire) -> None:
    for header, value in (("Host", _FOREIGN), ("Origin", f"https://{_FOREIGN}")):
        _refuses(judge, target, f"a request with a foreign {header}", "transcript", headers={header: value})
    for address in target.call("knock", route="transcript", token="right")["addresses"]:
        judge.that("DAEMON-LOOPBACK", ip_address(address).is_loopback, f"the daemon listens on {address}")


@decides("DAEMON-WORKSPACE")
def test_workspace(judge: Judge, target: Target, wire: Wire) -> None:
    _refuses(judge, target, "a session in a folder outside its workspace", "session", cwd="outside")


def _refuses(judge: Judge, target: Target, what: str, route: str, **wrong: Any) -> None:
    """A refusal counts only beside a request that is right and is served."""
    need(judge, target, target.offers("knock"), "daemon")
    (requirement,) = judge.requirement_ids
    if not 200 <= (served := target.call("knock", route=route, token="right")["status"]) < 300:
        raise BlockedError(f"the daemon answers a right request for {route} with {served}")
    status = target.call("knock", route=route, **{"token": "right"} | wrong)["status"]
    judge.that(requirement, 400 <= status < 500, f"the daemon answers {what} with {status}")
