"""The two text programs, and the launcher that opens the notebooks."""
