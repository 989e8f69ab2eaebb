"""Hosts that let something late through, or that fall back only in part."""

from typing import Any

from chatgate.contract.jsonio import Json
from chatgate.faults.catalogue import BrokenChannel, fault
from chatgate.reference.transcript.host import Host, Scope


def _trusts_any_generation(broken: BrokenChannel, method: str, when: Any = lambda *rest: True) -> None:
    def call(original: Any, host: Host, scope_key: str, generation: int, *rest: Any) -> Any:
        scope = host.active(scope_key)
        return original(host, scope_key, scope.generation if scope and when(*rest) else generation, *rest)

    broken.wrap(Host, method, call)


@fault("HOST-LATE-EVENT")
def late_page_of_history_is_applied(broken: BrokenChannel) -> None:
    _trusts_any_generation(broken, "deliver", lambda messages, arrival, epoch: arrival == "prepend")


@fault("HOST-LATE-EVENT")
def late_permission_is_applied(broken: BrokenChannel) -> None:
    _trusts_any_generation(broken, "deliver", lambda messages, *rest: "permission_request" in str(messages))


@fault("HOST-LATE-EVENT")
def late_event_lands_in_the_current_scope(broken: BrokenChannel) -> None:
    broken.wrap(Host, "deliver", lambda deliver, host, scope_key, *rest: deliver(host, host.current, *rest))


@fault("HOST-LATE-ACTION")
def late_open_file_is_carried_out(broken: BrokenChannel) -> None:
    _trusts_any_generation(broken, "act", lambda target: target.startswith("open-file"))


@fault("HOST-LATE-RESULT")
def result_checked_by_scope_alone(broken: BrokenChannel) -> None:
    _trusts_any_generation(broken, "settle")


@fault("HOST-LATE-BIND")
def newer_generation_is_taken_on_trust(broken: BrokenChannel) -> None:
    def admitted(host: Host, scope_key: str, generation: int) -> Scope | None:
        scope = host.active(scope_key)
        return scope if scope and generation >= scope.generation else None

    broken.replace(Host, "admitted", admitted)


@fault("HOST-SWITCH")
def scopes_share_one_reducer(broken: BrokenChannel) -> None:
    def bind(original: Any, host: Host, scope_key: str, *rest: Any) -> Any:
        accepted = original(host, scope_key, *rest)
        host.scopes[scope_key].feed = next(iter(host.scopes.values())).feed
        return accepted

    broken.wrap(Host, "bind", bind)


@fault("HOST-FAIL-CLOSED")
def draining_scope_stays_active(broken: BrokenChannel) -> None:
    broken.before("bind", lambda params: params["state"] == "draining" and params.update(state="active"))


@fault("HOST-FAIL-CLOSED")
def unknown_scope_shows_the_primary(broken: BrokenChannel) -> None:
    def view(original: Any, host: Host, scope_key: str, **options: Any) -> Any:
        return original(host, scope_key if scope_key in host.scopes else host.current, **options)

    broken.wrap(Host, "view", view)


@fault("HOST-FLAG-OFF")
def actions_outlive_the_flag(broken: BrokenChannel) -> None:
    def act(original: Any, host: Host, *asked: Any) -> Any:
        flag, host.shared_timeline = host.shared_timeline, True
        effect = original(host, *asked)
        host.shared_timeline = flag
        return effect

    broken.wrap(Host, "act", act)


@fault("HOST-LEGACY-PARITY")
def legacy_timeline_lacks_thoughts(broken: BrokenChannel) -> None:
    def drop(params: Json, reply: Json) -> None:
        reply["blocks"] = [
            one for one in reply["blocks"] if (reply["timeline"], one["kind"]) != ("legacy", "thought")
        ]

    broken.after("view", drop)


@fault("HOST-FLAG-KEEPS-DATA")
def turning_the_flag_on_starts_afresh(broken: BrokenChannel) -> None:
    handler = broken.handlers["bind"]
    context: Json = {}
    broken.before(
        "deliver", lambda params: context.update(scopeKey=params["scopeKey"], generation=params["generation"])
    )
    states = ("removed", "active")
    broken.before(
        "flag", lambda params: params["enabled"] and [handler(context | {"state": state}) for state in states]
    )
