"""Targets whose ids move, or only look stable."""

from chatgate.faults.catalogue import BrokenChannel, fault
from chatgate.reference.transcript import host, projection


@fault("ID-PREPEND")
def ordinal_ids(broken: BrokenChannel) -> None:
    broken.replace(host, "stable_ids", lambda scope_key: projection.ordinal_ids)
