"""Runs the suite under pytest and turns its results into a report."""

from pathlib import Path

_HERE = Path(__file__).resolve().parent

SUITE = _HERE.parent / "suite"
OWN_PYTEST_INI = _HERE / "pytest.ini"
