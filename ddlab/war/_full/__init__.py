"""Full War. `plain.py` says what it is, `state.py` plays it move by move, and `fast` in bulk."""
