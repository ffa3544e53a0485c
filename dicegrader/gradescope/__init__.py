"""The Gradescope autograder: the zip that we build, and what runs from it. Internal."""
