"""The reference transcript: one reducer behind three thin sources."""

from chatgate.reference.transcript.whole import project

__all__ = ["project"]
