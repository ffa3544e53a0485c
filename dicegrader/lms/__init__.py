"""What each LMS calls its files, and what it takes back. Internal."""

from dicegrader.lms import blackboard, brightspace, canvas, github, gradescope, moodle

# The least distinctive names come last.
DOWNLOAD_READERS = tuple(lms.read_download for lms in (gradescope, moodle, blackboard, brightspace, canvas, github))
