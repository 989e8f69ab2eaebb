"""The catalogue of broken targets: each is the reference with one part wrapped or replaced."""
