"""One game, move by move, and its record."""
