"""Full War. `plain.py` says what it is, and the tests hold the rest to that.

`state.py` plays it move by move, `compiled.py` plays it fast, and the optional `side_by_side.py`
plays the default rules faster still.
"""
