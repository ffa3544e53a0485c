"""Putting things into words for people. Internal."""
