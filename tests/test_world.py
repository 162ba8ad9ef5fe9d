from collections import Counter
from contextlib import closing

import pytest

from pifia.store import Journal
from pifia.store.rows import timestamp
from pifia.world import Worlds, dice
from pifia_schemas.errors import ConflictError
from pifia_schemas.events import RollEvent, TurnEvent
from pifia_schemas.pack import load_pack
from pifia_schemas.tokens import Token


def test_an_event_that_is_played_again_gets_its_first_result_and_throws_no_dice():
    thrown = []
    fumble = RollEvent(event_id="e", attacker="ana", tokens=[Token(id="ana")], table="melee-fumble")
    with closing(Journal.in_memory()) as journal:
        world = Worlds(journal, load_pack(), lambda sides: thrown.append(sides) or 4)["w"]
        first = world.play(None, fumble, "en")
        assert world.play(None, fumble, "es") == first.model_copy(update={"replayed": True})
        with pytest.raises(ConflictError):
            world.play(None, TurnEvent(event_id="e", active=["ana"]), "en")
        assert (thrown, world.store.last_seq()) == ([6, 6], 1)


def test_unseeded_dice_show_every_face_about_as_often():
    die = dice()
    faces = Counter(die(6) for _ in range(6000))
    assert sorted(faces) == [1, 2, 3, 4, 5, 6]
    assert all(750 < count < 1250 for count in faces.values())  # Over eight standard deviations.


@pytest.mark.parametrize(
    ("seconds", "at"),
    [
        (1.001, "1970-01-01T00:00:01.001Z"),
        (1_700_000_000, "2023-11-14T22:13:20.000Z"),
        (1_700_000_059.9996, "2023-11-14T22:14:19.999Z"),
    ],
)
def test_the_time_of_an_event_is_cut_to_the_millisecond(seconds, at):
    assert timestamp(seconds) == at
