"""What a program's source contains. Internal."""
