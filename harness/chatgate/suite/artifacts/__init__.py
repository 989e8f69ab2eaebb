"""The checks of the artifact snapshot contract."""
