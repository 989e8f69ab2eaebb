"""Scenarios, the wires and ground truth that follow from them, and case folders."""
