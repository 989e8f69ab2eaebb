"""The semantics gate: a target shows what was said."""
