"""The Yahtzee lab, after TopCoder's problem YahtzeeBestScore: its rules, an exact solver and its cases. Internal."""
