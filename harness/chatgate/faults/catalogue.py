"""How a fault is declared, and the broken target that it makes."""

import pkgutil
from collections.abc import Callable
from contextlib import ExitStack
from dataclasses import dataclass
from functools import cache
from importlib import import_module
from typing import Any
from unittest.mock import patch

import chatgate.faults
from chatgate.contract import jsonio
from chatgate.contract.jsonio import Json
from chatgate.targets.reference import ReferenceChannel


class BrokenChannel(ReferenceChannel):
    """The reference, with the means to break it. Closing it undoes them."""

    def __init__(self) -> None:
        super().__init__()
        self._undo = ExitStack()

    def replace(self, owner: object, name: str, value: object) -> None:
        """Replace an attribute of a class, or of the module that uses it."""
        self._undo.enter_context(patch.object(owner, name, value))

    def wrap(self, owner: object, name: str, wrapper: Callable[..., Any]) -> None:
        """Call `wrapper(original, *args, **kwargs)` in place of a function or method."""
        original = getattr(owner, name)
        self.replace(owner, name, lambda *args, **kwargs: wrapper(original, *args, **kwargs))

    def before(self, operation: str, change: Callable[[Json], object]) -> None:
        """Let `change(params)` alter each request in place."""
        handler = self.handlers[operation]

        def changed(params: Json) -> Json:
            change(params)
            return handler(params)

        self.handlers[operation] = changed

    def after(self, operation: str, change: Callable[[Json, Json], object]) -> None:
        """Let `change(params, reply)` alter each reply in place."""
        handler = self.handlers[operation]

        def changed(params: Json) -> Json:
            reply: Json = jsonio.loads(jsonio.dumps(handler(params)))
            change(params, reply)
            return reply

        self.handlers[operation] = changed

    def on_close(self, release: Callable[[], object]) -> None:
        self._undo.callback(release)

    def close(self) -> None:
        super().close()
        self._undo.close()


Sabotage = Callable[[BrokenChannel], None]


@dataclass(frozen=True)
class Fault:
    name: str
    breaks: str
    sabotage: Sabotage

    def channel(self) -> BrokenChannel:
        channel = BrokenChannel()
        self.sabotage(channel)
        return channel


_FAULTS: dict[str, Fault] = {}


def fault(breaks: str) -> Callable[[Sabotage], Sabotage]:
    """Declare a fault, named after its function, and the requirement that must catch it."""

    def declare(sabotage: Sabotage) -> Sabotage:
        name = sabotage.__name__.replace("_", "-")
        if name in _FAULTS:
            raise ValueError(f"two faults are named {name}")
        _FAULTS[name] = Fault(name, breaks, sabotage)
        return sabotage

    return declare


@cache
def faults() -> dict[str, Fault]:
    for module in pkgutil.iter_modules(chatgate.faults.__path__):
        import_module(f"chatgate.faults.{module.name}")
    return dict(sorted(_FAULTS.items(), key=lambda item: (item[1].breaks, item[0])))
