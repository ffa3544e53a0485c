"""Mending a program that does not compile, or that the lab cannot start."""
