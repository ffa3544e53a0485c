"""From a reference alone to a lab's blocks: a search with every input left open, and what it found written down."""
