"""The requirement registry, read from the capability matrix."""

from dataclasses import dataclass
from functools import cache
from typing import Literal

from chatgate.contract.authored import fault_at, load_authored
from chatgate.contract.data import CAPABILITY_MATRIX

Gate = Literal["semantics", "identity", "export", "hosts", "artifacts"]
Contract = Literal["transcript", "artifacts"]
Profile = Literal["contract", "release"]

GATES: tuple[Gate, ...] = ("semantics", "identity", "export", "hosts", "artifacts")


@dataclass(frozen=True)
class Capability:
    name: str
    source: str
    mapping: str
    consumers: tuple[str, ...]
    owner: str


@dataclass(frozen=True)
class Requirement:
    id: str
    rule: str
    section: str
    gate: Gate
    profile: Profile
    fix: str
    capability: Capability
    needs_producer: bool = False

    @property
    def contract(self) -> Contract:
        return "artifacts" if self.gate == "artifacts" else "transcript"


@cache
def requirements() -> dict[str, Requirement]:
    """Every requirement by id, in the order of the gates."""
    found: dict[str, Requirement] = {}
    for path in sorted(CAPABILITY_MATRIX.glob("*.yaml")):
        for row, entry in enumerate(load_authored(path, "capability-matrix")["capabilities"]):
            capability = Capability(
                entry["name"], entry["source"], entry["mapping"], tuple(entry["consumers"]), entry["owner"]
            )
            for place, fields in enumerate(entry["requirements"]):
                if fields["id"] in found:
                    keys: list[str | int] = ["capabilities", row, "requirements", place]
                    raise fault_at(path, keys, f"the id {fields['id']} is taken")
                needs_producer = fields.pop("appliesTo", None) == "producer"
                found[fields["id"]] = Requirement(
                    **fields, capability=capability, needs_producer=needs_producer
                )
    return dict(sorted(found.items(), key=lambda item: GATES.index(item[1].gate)))
