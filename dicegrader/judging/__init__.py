"""From what programs printed to points, for any lab. Pure functions. Internal."""
