"""From a folder, zip or LMS download to submissions. Internal."""

from dicegrader.intake.classroom import Classroom, open_class
from dicegrader.intake.submission import read_submission

__all__ = ["Classroom", "open_class", "read_submission"]
