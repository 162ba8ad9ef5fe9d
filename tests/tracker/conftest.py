import pytest

from pifia.api import Game
from tests.support.tracker import Table


@pytest.fixture
def table():
    """Ana and Bruno, and three goblins of 22 HP."""
    with Game(seed=1) as game:
        yield Table(game).seated()
