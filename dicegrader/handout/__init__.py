"""What goes into a handout: sample runs and hint tables. Internal."""
