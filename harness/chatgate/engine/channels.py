"""From a target's name or command to a channel."""

import shlex

from chatgate.contract.authored import did_you_mean
from chatgate.contract.errors import InputError
from chatgate.engine.settings import Settings
from chatgate.targets import qwen_sdk
from chatgate.targets.process import ProcessChannel
from chatgate.targets.target import Channel


def open_channel(settings: Settings) -> Channel:
    if settings.adapter is not None:
        if settings.target != "reference":
            raise InputError("give either a target or an adapter, not both")
        try:
            return ProcessChannel(shlex.split(settings.adapter), settings.timeout)
        except ValueError as error:
            raise InputError(f"cannot split the adapter's command into words: {error}") from error
    name, _, version = settings.target.partition("@")
    if name == "qwen-sdk":
        return ProcessChannel(qwen_sdk.adapter_command(version), settings.timeout)
    if settings.target == "reference":
        from chatgate.targets.reference import ReferenceChannel

        return ReferenceChannel()
    if name.startswith("fault:"):
        return _broken(name.removeprefix("fault:"))
    raise InputError(
        f"there is no target {settings.target!r}", hint=did_you_mean(name, ["reference", "qwen-sdk"])
    )


def _broken(name: str) -> Channel:
    from chatgate.faults.catalogue import faults

    if name not in faults():
        raise InputError(f"there is no fault {name!r}", hint="`chatgate faults --list` names them")
    return faults()[name].channel()
