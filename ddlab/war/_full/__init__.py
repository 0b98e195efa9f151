"""Full War, written three times. Tests hold each equal to the one before.

1. `game.py` plays one game plainly. With `rules.py`, it says what full War is.
2. `compiled.py` plays the same game fast, under any rules.
3. `side_by_side.py` is optional. It plays the default rules faster still.

`simulate.py` deals the games of a simulation, and `results.py` sums them up.
"""
