import pytest

from pifia.api import Game
from tests.editing.editor import Editor


@pytest.fixture
def editor(tmp_path):
    with Game(data=tmp_path / "data") as game:
        yield Editor(game, tmp_path / "data")
