"""CSV as people save it, and finding a student by id or name. Internal."""
