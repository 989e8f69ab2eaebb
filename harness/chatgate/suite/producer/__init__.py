"""Checks of a running product. They decide requirements of several gates."""
