"""The Banker's Wager: its wheels, its challenges and their quiz."""
