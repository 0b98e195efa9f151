"""Users' functions: what is known about one, and how to call it for a whole batch of games.

A function means what it returns when it is called once for each game, in order, with plain floats.
Any faster way is taken only for a function that is *known* to be safe for it:

- `survey.py` checks every instruction and every object that it reaches against `known.py`.
- `copies.py` rebuilds it with a private copy of those objects, so that no real one is touched.
- `vectorised.py` calls that copy with the vectors of `vector.py` in place of floats.
"""
