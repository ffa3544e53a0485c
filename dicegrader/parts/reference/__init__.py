"""Runs that are compared with those of a reference solution."""
