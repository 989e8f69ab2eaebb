"""Runs the suite under pytest and turns its results into a report."""
