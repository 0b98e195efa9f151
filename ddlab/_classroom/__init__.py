"""A class's work: what was handed in, whose it is, and its games, tournaments and marks."""
