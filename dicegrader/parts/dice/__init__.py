"""The dice lab: its text, its cases, and reading and judging what a program printed. Internal."""
