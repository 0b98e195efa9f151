import functools

import pytest

import ddlab
from tests.support.screens import Screen


@pytest.fixture
def show():
    """Shows a game, or the start screen, or with `using=ddlab.lab` the lab."""
    boards = []

    def make(*arguments, using=ddlab.play, **options):
        boards.append(using(*arguments, **options))
        return Screen(boards[-1])

    yield make
    for board in boards:
        board.close()


@pytest.fixture
def lab(show):
    return functools.partial(show, using=ddlab.lab)
