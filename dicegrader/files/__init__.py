"""Reading and replacing files. Internal."""
