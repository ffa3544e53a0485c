"""An instructor's own lab, judged against a reference solution. Internal."""
