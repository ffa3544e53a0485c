"""Inputs for an own lab: their templates, and choosing or proposing them by running the reference. Internal."""
