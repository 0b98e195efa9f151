"""A board: its amounts and schedule, their limits, and the file that holds them."""
