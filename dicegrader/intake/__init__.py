"""From a folder, zip or LMS download to submissions. Internal."""

from dicegrader.intake.classroom import Classroom, is_whole_download, open_class
from dicegrader.intake.submission import read_submission

__all__ = ["Classroom", "is_whole_download", "open_class", "read_submission"]
