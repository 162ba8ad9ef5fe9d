from tests.support.game import ANA, BEA, ORC, brief, refused

FRAIL = ORC | {"hp": 12, "attributes": {"constitution": 0}}
FACE = {"damage": 25, "turns": 2, "check": 2, "part": 1}


def test_undo_gives_back_what_was_lost_and_not_what_was_dealt(game):
    hit = game.roll("melee-critical", 10, [ANA, FRAIL], FACE)
    undo = game.undo(hit)
    assert brief(undo) == [
        "orc takes -12",
        "orc appearance +3",
        "orc observation +3",
        "orc -maimed eye",
        "orc -stunned",
    ]
    assert (undo.undoes, game.borne("orc")) == (hit.id, [])
    assert [(ref.resolution, ref.index) for ref in undo.effects[1].reverses] == [(hit.id, 4)]


def test_undo_follows_the_ack(game):
    game.join()
    for real, back in (({"orc": -3}, ["orc takes -3"]), ({"orc": 0}, [])):
        hit = game.roll("melee-critical", 7, rolls={"damage": 5})
        game.ack(hit, **real)
        game.ack(hit, orc=-99)
        assert brief(game.undo(hit)) == back


def test_items_come_back_and_the_dead_rise(game):
    assert brief(game.undo(game.roll("melee-fumble", 11))) == ["ana -disarmed", "ana weapon restored"]
    assert brief(game.undo(game.roll("melee-critical", 12))) == ["orc takes -40", "orc revive"]


def test_undo_takes_the_answers_along_and_withdraws_the_open_questions(game):
    first = game.roll("melee-critical", 10, rolls={"turns": 1})
    answer = game.answer(first, 4)
    with refused(409):
        game.undo(answer)
    undo = game.undo(first)
    assert (brief(undo), undo.withdrawn) == (["orc takes -8", "orc -stunned"], [first.questions[1].id])
    for again in (lambda: game.answer(first, 1, index=1), lambda: game.undo(first), lambda: game.undo(undo)):
        with refused(409):
            again()
    with refused(404):
        game.send("undo", resolution="never")


def test_an_offer_must_be_acked_before_it_is_undone(game):
    game.join()
    first = game.roll("ranged-fumble", 10, [ANA, ORC, BEA], {"damage": 3})
    answer = game.answer(first, True)
    with refused(409):
        game.undo(first)
    game.ack(answer)
    undo = game.undo(first)
    assert (brief(undo), undo.apply) == (["bea takes -3"], True)


def test_what_was_never_offered_never_will_be_and_neither_is_its_reversal(game):
    game.undo(game.roll("melee-critical", 12))
    assert game.join() == []


def test_an_offered_reversal_leaves_out_the_parts_that_were_never_offered(game):
    game.join()
    first = game.roll("melee-critical", 5, rolls={"turns": 1})
    game.ack(first)
    game.world.leave(game.client)
    game.answer(first, 9)
    game.undo(first)
    assert [brief(offer) for offer in game.join()] == [["orc -stunned"]]


def catch_up(game):
    for offer in game.join():
        game.ack(offer)


def test_an_ending_that_cannot_be_taken_back_must_reach_the_tabletop_before_it_is_undone(game):
    run = {"action": "run", "token": "ana", "force": True, "tokens": [ANA]}
    game.join()
    game.ack(first := game.send("act", **run))
    game.world.leave(game.client)
    ending = game.send("act", action="clear", token="ana", condition=first.effects[0].condition)
    game.send("act", **run)
    with refused(409):
        game.undo(ending)
    catch_up(game)
    assert game.undo(ending).effects == []


def test_a_blow_that_an_undo_counted_on_must_reach_the_tabletop_before_it_is_undone(game):
    game.join()
    game.ack(first := game.roll("melee-critical", 12))
    game.world.leave(game.client)
    second = game.roll("melee-critical", 12, [ANA, ORC | {"hp": 0}])
    assert game.undo(first).effects == []
    with refused(409):
        game.undo(second)
    catch_up(game)
    undo = game.undo(second)
    assert (brief(undo), undo.apply) == (["orc takes -40", "orc revive"], True)


def test_with_no_tabletop_at_all_the_same_blows_can_be_undone_at_once(game):
    first, second = game.roll("melee-critical", 12), game.roll("melee-critical", 12, [ANA, ORC | {"hp": 0}])
    assert [brief(game.undo(blow)) for blow in (first, second)] == [[], ["orc takes -40", "orc revive"]]


def test_a_blow_that_never_reached_the_tabletop_is_not_given_back_with_a_later_one(game):
    first, second = game.roll("melee-critical", 12), game.roll("melee-critical", 12)
    game.undo(first)
    catch_up(game)
    undo = game.undo(second)
    assert brief(undo) == ["orc takes -40", "orc revive"]
    assert [ref.resolution for ref in undo.effects[1].reverses] == [second.id]


def test_of_two_kills_rolled_before_either_landed_the_last_undo_reverses_both(game):
    game.join()
    first, second = game.roll("melee-critical", 12), game.roll("melee-critical", 12)
    game.ack(first)
    game.ack(second, orc=0)
    assert brief(game.undo(first)) == ["orc takes -40"]
    undo = game.undo(second)
    assert brief(undo) == ["orc revive"]
    assert [ref.resolution for ref in undo.effects[0].reverses] == [first.id, second.id]


def test_turns_rewind_from_the_latest_and_restore_whose_turn_it_is(game):
    game.inflict("stunned", 2)
    first, second, third = (game.turn("ana") for _ in range(3))
    with refused(409):
        game.undo(second)
    assert [brief(game.undo(turn)) for turn in (third, second)] == [["ana +stunned(1)"], ["ana stunned(2)"]]
    assert brief(game.turn("orc")) == ["ana stunned(1)"]
    with refused(409):
        game.undo(first)


def test_a_rewound_turn_takes_its_recovery_with_it(game):
    game.inflict("cramp")
    game.undo(game.turn("ana", recovery=6))
    game.turn("ana", recovery=1)
    assert brief(game.turn("orc")) == []


def test_the_end_of_a_scene_rewinds(game):
    game.inflict("stunned", 3)
    game.turn("ana")
    assert brief(game.undo(game.send("end_scene"))) == ["ana +stunned(3)"]
    assert brief(game.turn()) == ["ana stunned(2)"]


def test_the_conditions_of_an_undone_event_never_come_back(game):
    fall = game.roll("melee-fumble", 7)
    game.turn("ana")
    ended = game.turn("orc")
    assert brief(game.undo(fall), game.undo(ended)) == []
    assert game.borne("ana") == []


def test_a_timer_is_exact_whichever_is_undone_first_of_a_turn_and_a_clear(game):
    game.inflict("stunned", 3)
    game.turn("ana")
    turn, clear = game.turn("orc"), game.act("clear", condition="stunned")
    assert brief(game.undo(turn), game.undo(clear)) == ["ana +stunned(3)"]


def test_an_arrow_goes_back_in_with_its_damage(game):
    game.roll("ranged-critical", 4, rolls={"damage": 7})
    game.undo(game.act("pull_arrow", "orc", first_aid=False))
    assert game.borne("orc") == [("arrow_lodged", None)]
    assert game.act("pull_arrow", "orc", first_aid=False).effects[1].amount == 7


def test_healed_points_never_come_back_twice(game):
    hit = game.roll("ranged-critical", 9, [ANA, FRAIL], FACE)
    healing = game.act("clear", "orc", condition="maimed", heal=True)
    with refused(409):
        game.undo(hit)
    assert brief(game.undo(healing)) == ["orc appearance -3", "orc observation -3", "orc +maimed eye"]
    assert "orc appearance +3" in brief(game.undo(hit))


def test_a_condition_whose_end_no_client_has_heard_of_is_still_taken_off(game):
    game.join()
    game.ack(fall := game.roll("melee-fumble", 7))
    game.turn("ana")
    game.world.leave(game.client)
    ended = game.turn("orc")
    game.undo(fall)
    game.undo(ended)
    assert [brief(offer) for offer in game.join()] == [["ana -off_balance"]]


def test_a_replaced_instance_comes_back_only_in_place_of_its_replacement(game):
    _, second, third = (game.act("run") for _ in range(3))
    assert brief(game.undo(third)) == ["ana -braking", "ana +braking(1)"]
    game.send("end_scene")
    assert (brief(game.undo(second)), game.borne("ana")) == ([], [])


def test_an_arrow_that_was_undone_cannot_hurt_on_its_way_out(game):
    hit = game.roll("ranged-critical", 4, rolls={"damage": 5})
    pulled = game.act("pull_arrow", "orc")
    game.undo(hit)
    assert brief(game.answer(pulled, False)) == []
