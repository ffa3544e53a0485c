"""What the instructor has decided. Internal."""
