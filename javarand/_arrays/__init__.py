"""Many draws at once, with NumPy. Internal."""
