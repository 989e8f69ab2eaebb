"""A conformance harness for AI chat products."""

__version__ = "0.1.0"
