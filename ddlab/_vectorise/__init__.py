"""Users' functions: what is known about one, and how to call it for a whole batch of games.

A function means what it returns when it is called once for each game, in order, with plain floats.
Any faster way is taken only for a function that is *known* to be safe for it:

- A `Survey` checks every instruction and every object that it reaches against `known.py`.
- `detached` rebuilds it with a private copy of those objects, so that no real one is touched.
- `Vectorised` calls such a copy with a `Vector` in place of each float.

The rest of ddlab uses only the names below.
"""

from ddlab._vectorise.copies import detached
from ddlab._vectorise.generators import generator_states, undisturbed
from ddlab._vectorise.known import LIBRARY_FOLDERS
from ddlab._vectorise.paths import refuse
from ddlab._vectorise.survey import Survey
from ddlab._vectorise.trusted import Trusted, elementwise
from ddlab._vectorise.vector import Vector
from ddlab._vectorise.vectorised import Vectorised, as_answers, as_numbers

__all__ = [
    "LIBRARY_FOLDERS",
    "Survey",
    "Trusted",
    "Vector",
    "Vectorised",
    "as_answers",
    "as_numbers",
    "detached",
    "elementwise",
    "generator_states",
    "refuse",
    "undisturbed",
]
