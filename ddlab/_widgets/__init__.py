"""The boards and the lab."""
