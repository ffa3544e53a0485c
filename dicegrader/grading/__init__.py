"""A lab as a list of parts, and one submission as their sum. Internal."""
