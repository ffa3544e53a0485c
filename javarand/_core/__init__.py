"""The generator, one value at a time. Internal."""
