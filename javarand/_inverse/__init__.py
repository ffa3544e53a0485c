"""From values back to seeds and states. Internal."""
