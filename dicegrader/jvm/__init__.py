"""Compiling and running Java, to learn what happened. Knows no lab. Internal."""
