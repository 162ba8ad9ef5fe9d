from contextlib import closing

import pytest

from tests.support.game import ANA, BEA, ORC, Game, asked, brief, refused, without


def test_what_is_certain_comes_at_once_and_the_rest_with_the_answers(game):
    first = game.roll("melee-critical", 10, rolls={"turns": 3, "check": 2, "part": 1})
    assert brief(first) == ["orc +stunned(3)"]
    assert asked(first) == [("damage", "ana"), ("constitution", "orc")]

    face = game.answer(first, 7, index=1)
    assert brief(face) == ["orc +maimed eye", "orc observation -3", "orc appearance -3"]
    assert (face.parent, face.table, face.row, face.questions) == (first.id, "melee-critical", 10, [])
    assert brief(game.answer(first, 6)) == ["orc takes 12: 40>28"]


def test_one_true_fact_settles_an_or(game):
    assert asked(game.roll("ranged-fumble", 5, weapon={"magical": True})) == []
    first = game.roll("ranged-fumble", 5)
    assert asked(first) == [("weapon.thrown", "ana"), ("weapon.magical", "ana")]
    assert game.answer(first, True, index=1).withdrawn == [first.questions[0].id]
    with refused(409):
        game.answer(first, False)


def test_a_step_that_is_ruled_out_asks_nothing(game):
    first = game.roll("ranged-fumble", 10, [ANA, ORC, BEA])
    assert asked(first) == [("hit", "bea")]
    assert asked(game.answer(first, False)) == []


def test_a_redirect_waits_for_its_fact_even_with_no_target(game):
    first = game.roll("melee-fumble", 4, target=None)
    assert (asked(first), first.effects, first.redirected_to) == ([("hands_full", None)], [], None)
    assert brief(game.answer(first, False)) == ["ana weapon taken", "ana +disarmed"]
    assert game.answer(game.roll("melee-fumble", 4), True).redirected_to == 7


def test_the_fall_waits_to_know_whether_the_fumbler_lives(game):
    first = game.roll("melee-fumble", 2, [without(ANA, "hp", "max_hp"), ORC])
    assert (asked(first), first.effects) == ([("hp", "ana"), ("max_hp", "ana")], [])
    assert brief(game.answer(first, 2), game.answer(first, 20, index=1)) == ["ana takes 2: 2>0", "ana death"]


def test_skip_drops_what_waits_and_withdraws_what_only_that_needed(game):
    first = game.roll("melee-fumble", 2, [without(ANA, "hp", "max_hp"), ORC])
    skipped = game.skip(first)
    assert (skipped.effects, skipped.withdrawn) == ([], [first.questions[1].id])
    assert game.world.store.questions() == []


def test_a_skipped_step_stays_dropped_when_a_snapshot_brings_its_fact(game):
    first = game.roll("ranged-critical", 9, rolls={"check": 2})
    game.skip(first, index=1)
    frail = ORC | {"attributes": {"constitution": 0}}
    assert brief(game.answer(first, 5, tokens=[frail])) == ["orc takes 10: 40>30"]


def test_a_newer_snapshot_supplies_hp_but_keeps_the_victim(game):
    first = game.roll("ranged-fumble", 10, [ANA, ORC, BEA], {"damage": 6})
    nearer = {**BEA, "id": "cid", "y": 1.5}
    assert brief(game.answer(first, True, tokens=[ANA, BEA | {"hp": 4}, nearer])) == ["bea takes 6: 4>0"]


def test_a_rolled_total_holds_for_the_answers(game):
    first = game.roll(
        "ranged-critical", 5, [ANA, ORC, ORC | {"id": "imp", "x": 3}], weapon={"damage": "3d10"}
    )
    later = game.answer(first, True, rolls={"damage": 1000})
    assert later.effects[0].amount == first.rolls[1].total
    assert later.rolls == []


def test_an_answer_can_bring_the_dice_for_what_it_sets_off(game):
    first = game.roll("melee-critical", 3, rolls={"damage": 0})
    with refused(-32602, "rolls.limb"):
        game.answer(first, True, rolls={"limb": 5})
    assert brief(game.answer(first, True, rolls={"limb": 2})) == ["orc +limb_severed left_arm"]


def test_the_gm_names_the_victim_when_the_board_cannot(game):
    tokens = [ANA, ORC, BEA, without(BEA, "x", "y") | {"id": "cid", "name": "Cid"}]
    first = game.roll("ranged-fumble", 10, tokens, {"damage": 2})
    question = first.questions[0]
    assert (question.fact, question.token, question.type) == ("victim", "ana", "token")
    assert (question.options, question.labels) == (["bea", "cid"], ["Bea", "Cid"])
    for wrong in ("orc", True, 0):
        with refused(-32602, "value"):
            game.answer(first, wrong)
    second = game.answer(first, "cid")
    third = game.answer(second, True)
    assert (asked(second), brief(third), third.parent) == ([("hit", "cid")], ["cid takes 2: 20>18"], first.id)
    assert asked(game.answer(game.roll("ranged-fumble", 10, tokens), False)) == []


@pytest.mark.parametrize(
    ("row", "value"), [(3, 1), (3, "yes"), (7, True), (7, "4"), (7, 1.5), (7, 10**6 + 1)]
)
def test_an_answer_of_the_wrong_type_leaves_the_question_open(game, row, value):
    first = game.roll("melee-critical", row, rolls={"damage": 1} if row == 3 else {})
    with refused(-32602, "value"):
        game.answer(first, value)
    assert game.world.store.questions() == first.questions


def test_an_unknown_question_is_not_found(game):
    with refused(404):
        game.send("answer", question="nope", value=True)


def test_an_open_question_and_a_condition_outlive_an_edit_of_the_pack(game):
    first = game.roll("melee-critical", 5, rolls={"turns": 2})
    game.use("tables.melee-critical = false\nconditions.stunned.blocks = []")
    assert brief(game.answer(first, 4)) == ["orc takes 4: 40>36"]
    assert game.can("orc") == []


def test_skipping_the_damage_withdraws_the_search_for_a_second_victim(game):
    first = game.roll("ranged-critical", 5, [ANA, ORC, without(BEA, "x")])
    assert game.skip(first).withdrawn == [first.questions[1].id]


def test_a_fresh_journal_does_not_reuse_a_question_id_that_a_tabletop_may_hold_a_receipt_for(game):
    with closing(Game()) as fresh:
        old, new = (each.roll("melee-fumble", 5, event_id=name) for each, name in ((game, "a"), (fresh, "b")))
    assert (old.seq, new.seq, old.questions[0].id == new.questions[0].id) == (1, 1, False)


def test_a_turns_question_can_be_answered_after_its_condition_has_lost_its_cause(game):
    game.use("""
[conditions.hexed]
name = "Hexed"
stacks = "add"
on_turn_start = [
  { do = "check", who = "attacker", roll = "1d1", at_least = 1, passed = [{ do = "note", text = "Holds." }] },
  { do = "damage", amount = "@self.luck" },
]
[tables.t]
name = "T"
who = "target"
roll = "1d2"
rows.1-2 = { text = "Hex.", steps = [{ do = "condition", name = "hexed" }] }
""")
    game.roll("t", 1)
    turn = game.send("turn", active=["orc"], tokens=[ANA, ORC])
    game.send("act", action="inflict", token="orc", condition="hexed", tokens=[ANA, ORC])
    assert game.answer(turn, 3).effects[0].amount == 3
