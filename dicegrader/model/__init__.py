"""The frozen records that pass from stage to stage, and the errors. Internal."""
