"""What each LMS calls its files, and what it takes back. Internal."""

from dicegrader.lms import blackboard, brightspace, canvas, github, gradescope, moodle
from dicegrader.model.downloads import FOLDERS, Layout

# The least distinctive names come last.
_VENDORS = (gradescope, moodle, blackboard, brightspace, canvas, github)
DOWNLOAD_READERS = tuple(vendor.read_download for vendor in _VENDORS)
LAYOUTS: dict[str, Layout] = {FOLDERS.name: FOLDERS} | {vendor.LAYOUT.name: vendor.LAYOUT for vendor in _VENDORS}
