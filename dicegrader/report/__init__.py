"""Results as terminal text, JSON, CSV, HTML and Gradescope's file. Internal."""
