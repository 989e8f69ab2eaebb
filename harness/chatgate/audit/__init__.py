"""Judging files that some product wrote, with no adapter."""
