"""Reads a table of offers. `read` puts the steps together."""
