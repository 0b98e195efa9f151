"""Bankers, players and utilities: how they are called, for one game or for a batch."""
