"""One-pass War: the game, its simulation and its exact distribution."""
