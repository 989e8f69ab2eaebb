"""The hosts gate: scope, generation, actions, the feature flag and packaging."""
