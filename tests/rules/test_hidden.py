import pytest


@pytest.mark.parametrize("visibility", ["gm", "blind", "self"])
def test_answers_and_the_undo_inherit_the_rolls_visibility(game, visibility):
    first = game.roll("melee-critical", 3, rolls={"damage": 1}, visibility=visibility)
    assert {first.visibility, game.answer(first, True).visibility, game.undo(first).visibility} == {
        visibility
    }


def test_only_the_turns_that_show_a_hidden_condition_are_hidden(game):
    game.roll("melee-critical", 5, rolls={"damage": 1, "turns": 1}, visibility="blind")
    turns = [game.turn(token) for token in ("ana", "orc", "ana", "orc")]
    assert [turn.visibility for turn in turns] == ["public", "gm", "gm", "public"]
    assert [game.undo(turn).visibility for turn in turns[:0:-1]] == ["public", "gm", "gm"]
    assert game.send("end_scene").visibility == "gm"


def test_an_action_on_a_hidden_condition_is_hidden_with_its_answers(game):
    game.roll("ranged-critical", 4, rolls={"damage": 1}, visibility="self")
    pulled = game.act("pull_arrow", "orc")
    assert (pulled.visibility, game.answer(pulled, False).visibility) == ("gm", "gm")


def test_a_warning_does_not_name_a_hidden_condition(game):
    game.roll("melee-fumble", 9, visibility="gm")
    attack = game.roll("melee-fumble", 12)
    assert (attack.visibility, attack.warnings) == ("public", ["Ana should not be able to attack."])


def test_a_private_action_does_not_show_a_blind_rolls_condition(game):
    game.roll("melee-fumble", 9, visibility="blind")
    assert game.act("clear", condition="cramp", visibility="self").visibility == "gm"
