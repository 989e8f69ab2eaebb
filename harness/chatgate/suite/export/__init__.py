"""The export gate."""
