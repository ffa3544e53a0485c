"""Proposing a lab file from a reference solution, by trying inputs on it. Internal."""
