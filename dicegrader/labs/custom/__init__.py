"""An instructor's own console lab, judged against what a reference solution prints. Internal."""
