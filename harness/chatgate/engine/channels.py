"""From a target's name or command to a channel."""

import shlex

from chatgate.contract.authored import did_you_mean
from chatgate.contract.errors import InputError
from chatgate.engine.settings import SUBJECTS, Settings
from chatgate.targets import qwen_sdk
from chatgate.targets.process import ProcessChannel
from chatgate.targets.target import Channel


def open_channel(settings: Settings) -> Channel:
    if len(settings.as_arguments("", SUBJECTS)) > 1:
        raise InputError("give only one of a target, an adapter and an agent")
    if settings.adapter is not None:
        return ProcessChannel(_words(settings.adapter, "adapter"), settings.timeout)
    if settings.agent is not None:
        from chatgate.targets.agent import AgentChannel

        return AgentChannel(_words(settings.agent, "agent"), settings.timeout)
    name, _, version = settings.target.partition("@")
    if name == "qwen-code":
        from chatgate.targets.qwen_code.channel import QwenCodeChannel

        return QwenCodeChannel(version, settings.timeout)
    if name == "qwen-sdk":
        return ProcessChannel(qwen_sdk.adapter_command(version), settings.timeout)
    if settings.target == "reference":
        from chatgate.targets.reference import ReferenceChannel

        return ReferenceChannel()
    if name.startswith("fault:"):
        return _broken(name.removeprefix("fault:"))
    raise InputError(
        f"there is no target {settings.target!r}",
        hint=did_you_mean(name, ["reference", "qwen-code", "qwen-sdk"]),
    )


def _words(command: str, whose: str) -> list[str]:
    try:
        return shlex.split(command)
    except ValueError as error:
        raise InputError(f"cannot split the {whose}'s command into words: {error}") from error


def _broken(name: str) -> Channel:
    from chatgate.faults.catalogue import faults
    from chatgate.faults.fields import field_fault

    if mechanical := field_fault(name):
        return mechanical.channel()
    if name not in faults():
        raise InputError(f"there is no fault {name!r}", hint="`chatgate faults --list` names them")
    return faults()[name].channel()
