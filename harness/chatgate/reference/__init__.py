"""The reference implementations. Checks judge them like any other target."""
