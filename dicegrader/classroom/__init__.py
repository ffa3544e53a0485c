"""Grading a whole class into a results folder, and keeping its reports in step with the decisions. Internal."""
