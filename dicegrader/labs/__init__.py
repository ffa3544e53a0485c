"""What is right: each lab's cases, criteria and judging, as pure functions. Internal."""
