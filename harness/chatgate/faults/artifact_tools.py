"""Declaring faults of the artifact service, which must be installed in its own process."""

from collections.abc import Callable
from typing import Any

from chatgate.faults.catalogue import BrokenChannel, fault
from chatgate.reference.artifacts import pages

Original = Callable[..., Any]
Installer = Callable[[], None]


def in_service(breaks: str) -> Callable[[Installer], Installer]:
    """The service's process imports the function by name, and calls it at its start."""

    def declare(install: Installer) -> Installer:
        def sabotage(broken: BrokenChannel) -> None:
            broken.artifacts.preparations.append(f"{install.__module__}:{install.__name__}")

        sabotage.__name__ = install.__name__
        fault(breaks)(sabotage)
        return install

    return declare


def wrap(owner: object, name: str, wrapper: Original) -> None:
    original = getattr(owner, name)
    setattr(owner, name, lambda *args, **kwargs: wrapper(original, *args, **kwargs))


def around(breaks: str, owner: object, name: str) -> Callable[[Original], Installer]:
    """The function is called in place of `owner.name`, with the original before its arguments."""

    def declare(wrapper: Original) -> Installer:
        def install() -> None:
            wrap(owner, name, wrapper)

        install.__module__, install.__name__ = wrapper.__module__, wrapper.__name__
        return in_service(breaks)(install)

    return declare


def edit_page(asset: str, old: str, new: str) -> None:
    if old not in pages.read_asset(asset):
        raise LookupError(f"{asset} no longer holds {old!r}")
    wrap(
        pages, "read_asset", lambda read, name: read(name).replace(old, new) if name == asset else read(name)
    )
