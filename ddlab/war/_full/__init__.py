"""Full War: the game and its simulation."""
