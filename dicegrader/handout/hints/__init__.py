"""The dice lab's table of seeds by kind of hand: computing, writing, reading and checking it. Internal."""
