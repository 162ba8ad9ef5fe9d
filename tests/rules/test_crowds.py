"""An event that touches a crowd reads each thing once, and gives every token what it would get alone."""

from collections import Counter

import pytest

from pifia.store import Journal
from tests.support.game import ORC, brief

PACK = """
[conditions.burning]
name = "Burning"
on_turn_start = [{ do = "damage", amount = "1" }]

[conditions.dazed]
name = "Dazed"
recovery = { roll = "1d6", at_least = 7 }
"""
IDS = [f"goblin {number}" for number in range(40)]


def crowd(hp=10):
    return [ORC | {"id": token, "hp": hp} for token in IDS]


@pytest.fixture
def loads(game, monkeypatch):
    """How often each stored condition and Resolution has been read."""
    game.use(PACK)
    for token in IDS:
        game.inflict("burning", 3, token)
        game.inflict("disarmed", None, token)
    counts, load = Counter(), Journal.load

    def counting(journal, model, body):
        if model.__name__ in ("Instance", "Resolution"):
            counts[body] += 1
        return load(journal, model, body)

    monkeypatch.setattr(Journal, "load", counting)
    return counts


@pytest.mark.parametrize(
    ("method", "params"),
    [
        ("hp", {"targets": IDS, "damage": "3", "tokens": crowd()}),
        ("hp", {"targets": IDS, "dead": True, "tokens": crowd()}),
        ("turn", {"active": IDS, "tokens": crowd()}),
        ("end_scene", {}),
    ],
)
def test_an_event_and_its_undo_read_nothing_twice(game, loads, method, params):
    event = game.send(method, **params)
    assert max(loads.values(), default=1) == 1
    loads.clear()
    undo = game.undo(event)
    assert max(loads.values()) == 1
    assert {effect.token for effect in undo.effects} == set(IDS)


def test_ending_a_scene_reads_no_condition_that_turns_cannot_end(game, loads):
    game.inflict("dazed")
    ended = Counter(effect.condition for effect in game.send("end_scene").effects)
    assert ended == {"burning": len(IDS), "dazed": 1}
    assert not any("disarmed" in body for body in loads)


def test_an_undo_owes_each_of_a_crowd_what_its_own_history_says(game):
    fireball = game.send("hp", targets=IDS, damage="6", tokens=crowd(10))
    spared, finished, reprieved = IDS[0::3], IDS[1::3], IDS[2::3]
    game.send("hp", targets=finished, damage="9", tokens=crowd(4))
    game.undo(game.send("hp", targets=reprieved, damage="9", tokens=crowd(4)))
    owed = dict.fromkeys(spared + reprieved, 6) | dict.fromkeys(finished, 1)
    assert brief(game.undo(fireball)) == [f"{token} takes {-owed[token]}" for token in IDS]


@pytest.mark.parametrize("events_between", [0, 40, 300])
def test_undoing_a_kill_finds_the_blow_that_had_killed_already_however_long_ago(game, events_between):
    game.send("hp", targets=IDS, dead=True, tokens=crowd(10))
    for _ in range(events_between):
        game.turn("ana")
    again = game.send("hp", targets=IDS, dead=True, tokens=crowd(0))
    assert (len(again.effects), game.undo(again).effects) == (len(IDS), [])
