"""What each LMS calls its files, and what it takes back. Internal."""
