"""The reference transcript: one reducer behind three thin sources."""

from chatgate.reference.transcript.projection import model_of, stable_ids
from chatgate.reference.transcript.whole import new_feed, project

__all__ = ["model_of", "new_feed", "project", "stable_ids"]
