"""Marking any program against a reference solution as a fair person would. docs/fairness.md gives the method."""
