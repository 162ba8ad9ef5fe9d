from tests.support.game import brief, refused


def test_a_timer_counts_only_the_bearers_turns_that_start_after_it(game):
    game.turn("ana")
    game.inflict("stunned", 2)
    assert game.can("ana") == []
    moves = [brief(game.turn(token)) for token in ("orc", "ana", "orc", "ana", "orc")]
    assert moves == [[], [], ["ana stunned(1)"], [], ["ana -stunned"]]
    assert game.can("ana") == ["move", "attack", "act"]


def test_a_group_and_back_to_back_turns_count_alike(game):
    game.inflict("prone", 1)
    game.inflict("stunned", 2, "orc")
    game.turn("ana", "orc")
    assert brief(game.turn("orc")) == ["ana -prone", "orc stunned(1)"]
    assert brief(game.turn()) == ["orc -stunned"]


def test_two_instances_run_side_by_side(game):
    game.inflict("stunned", 1)
    game.inflict("stunned", 3)
    game.turn("ana")
    game.turn()
    assert game.borne("ana") == [("stunned", 2)]


def test_busy_counts_the_turn_in_progress_only_if_it_is_the_bearers(game):
    game.turn("ana")
    game.act("use_belt_item")
    game.act("search_backpack", "orc")
    assert brief(game.turn("orc")) == ["ana -busy"]
    assert game.borne("orc") == [("busy", 3)]


def test_a_cramp_ends_with_the_turn_that_rolls_four_and_one_roll_serves_all(game):
    game.inflict("cramp")
    game.inflict("cramp")
    assert [(roll.name, roll.total) for roll in game.turn("ana", recovery=3).rolls] == [("recovery", 3)]
    assert brief(game.turn("ana", recovery=4)) == []
    assert game.can("ana") == ["move", "act"]
    game.inflict("cramp")
    assert brief(game.turn("orc")) == ["ana -cramp", "ana -cramp"]
    assert game.borne("ana") == [("cramp", None)]


def test_an_impossible_recovery_is_refused_only_when_it_is_used(game):
    game.turn("ana", recovery=7)
    game.inflict("cramp")
    with refused(-32602, "rolls.recovery"):
        game.turn("ana", recovery=7)


def test_a_turn_opens_with_a_reminder(game):
    game.roll("melee-fumble", 11)
    game.roll("ranged-fumble", 4)
    assert game.turn("ana").text == (
        "It is the turn of Ana.\n"
        "Ana: Disarmed; Pinned. Can't move. Can attack and act. "
        "They need that weapon back, or another. It lasts until the arrow is pulled out."
    )


def test_the_end_of_a_scene_keeps_only_lasting_conditions(game):
    for condition, turns in (("stunned", 5), ("cramp", None), ("pinned", None), ("maimed", None)):
        game.inflict(condition, turns)
    game.turn("ana", recovery=1)
    assert brief(game.send("end_scene")) == ["ana -stunned", "ana -cramp"]
    game.act("use_belt_item")
    assert brief(game.turn("orc")) == []


def test_a_token_is_active_once(game):
    with refused(-32602, "active.2"):
        game.turn("ana", "orc", "ana")


def test_a_turn_is_quiet_unless_a_timer_runs_or_it_reminds_of_a_condition(game):
    assert not game.inflict("prone", 1).quiet
    turns = [game.turn(*active) for active in (["orc"], ["ana"], ["orc"], ["ana"], [])]
    assert [turn.quiet for turn in turns] == [True, False, False, True, True]
    assert not game.undo(turns[-1]).quiet
