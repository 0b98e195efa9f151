"""Many games. `plain.py` says what a simulation is, and the rest does it faster."""
