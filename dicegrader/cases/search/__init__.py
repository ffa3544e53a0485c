"""Finding inputs by what they make the reference do: the branches that they reach, and the mistakes that they catch."""
