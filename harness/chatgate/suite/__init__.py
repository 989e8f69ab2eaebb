"""The checks: pytest tests, one folder for each gate."""
