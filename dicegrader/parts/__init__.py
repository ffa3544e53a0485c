"""The kinds of thing that a lab gives points for. `part.py` has what each must do. Internal."""
