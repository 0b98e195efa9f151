"""Runs students' code, each piece in a process of its own and against the clock."""
