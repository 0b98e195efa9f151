"""Optimal play. `plain.py` states the recurrence, and the rest works it out faster."""
