"""A class's strategies, each played in a process of its own, and ranked."""
