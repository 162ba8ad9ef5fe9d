"""Checks, advantage and modifiers."""

import pytest

from tests.support.game import ANA, ORC, asked, brief, do

CONDITIONS = {
    "sure": {"advantage": ["save"]},
    "shaky": {"disadvantage": ["save"]},
    "weak": {"modifiers": {"might": "-@value"}, "stacks": "add"},
}
# The damage is 100 and the margin, so it tells what was kept.
TELL = [do("damage", amount="100 + @margin")]


def margin(game, goal, borne, rolls=None):
    game.use_rows(
        [do("check", name="save", roll="1d20", passed=TELL, failed=TELL, **goal)], conditions=CONDITIONS
    )
    for condition in borne:
        game.inflict(condition, token="orc")
    return game.roll("t", 1, rolls=rolls).effects[0].amount - 100


@pytest.mark.parametrize(
    ("goal", "borne", "expected"),
    [
        ({"at_least": 10}, [], -6),
        ({"at_least": 10}, ["sure"], 5),
        ({"at_least": 10}, ["shaky"], -6),
        ({"at_most": 10}, [], 6),
        ({"at_most": 10}, ["sure"], 6),
        ({"at_most": 10}, ["shaky"], -5),
        ({"at_most": 10}, ["shaky", "sure"], 6),
        ({"at_least": 10}, ["sure", "sure", "shaky"], -6),
    ],
)
def test_advantage_keeps_the_better_throw_whichever_way_is_better(game, goal, borne, expected):
    game.load_dice(4, 15)
    assert margin(game, goal, borne) == expected


@pytest.mark.parametrize(("rolls", "expected"), [({"check": 4}, -6), ({"check": 4, "check_again": 12}, 2)])
def test_real_dice_give_the_throw_that_was_kept_or_both(game, rolls, expected):
    game.load_dice()
    assert margin(game, {"at_least": 10}, ["sure"], rolls) == expected


@pytest.mark.parametrize("goal", ["at_least", "at_most"])
def test_meeting_the_number_passes(game, goal):
    game.use_rows([do("check", add=2, passed=[do("halve")], failed=[do("kill")], **{goal: 9})])
    assert brief(game.roll("t", 1, rolls={"check": 7})) == ["orc takes 20: 40>20"]


def test_a_branch_has_its_checks_subject_and_the_nearest_margin(game):
    inner = do("check", at_least=12, failed=[do("damage", amount="-@margin")])
    outer = do(
        "check", who="attacker", at_least=2, passed=[inner, do("damage", who="target", amount="@margin")]
    )
    game.use_rows([outer])
    hit = game.roll("t", 1, rolls={"check": 5, "check_2": 4})
    assert brief(hit) == ["ana takes 8: 30>22", "orc takes 3: 40>37"]


@pytest.mark.parametrize(
    "sheet",
    [
        {"attributes": {"might": 10}},
        {"attributes": {"might": 7}, "modifiers": {"might": -3}},
        {"attributes": {"might": 9}, "modifiers": {"might": -1}},
    ],
)
def test_a_modifier_counts_once_whoever_applies_it(game, sheet):
    weaken = do("condition", name="weak", value=2)
    game.use_rows([weaken, do("damage", amount="@self.might")], conditions=CONDITIONS)
    game.act("inflict", "orc", condition="weak", value=3)
    assert brief(game.roll("t", 1, [ANA, ORC | sheet]))[-1] == "orc takes 5: 40>35"


def test_a_check_waits_for_the_condition_that_would_sway_it(game):
    check = do("check", name="save", roll="1d20", at_least=10, failed=[do("kill")])
    game.use_rows([do("condition", name="sure", if_=["weapon.magical"]), check], conditions=CONDITIONS)
    game.load_dice(4, 15)
    hit = game.roll("t", 1)
    assert (brief(hit), brief(game.answer(hit, True))) == ([], ["orc +sure"])


def test_a_contest_with_no_tokens_asks_for_both_sides(game):
    game.use_rows(actions={"shove": {"name": "Shove", "kind": "contest", "attribute": "might"}})
    shove = game.act("shove", target="orc", rolls={"check": 7, "opposed": 7})
    assert asked(shove) == [("might", "ana"), ("might", "orc")]
    assert (game.answer(shove, 3).outcome, game.answer(shove, 2, index=1).outcome.blocked) == (None, True)


def test_removal_hurts_reads_the_value_of_what_is_removed(game):
    game.use_rows(
        [do("condition", name="barbed", value=3)],
        conditions={"barbed": {"removal_hurts": {"if": ["@value >= 3"]}}},
        actions={"pull": {"name": "Pull", "kind": "remove", "one_of": ["barbed"]}},
    )
    game.roll("t", 1, rolls={"damage": 6})
    assert brief(game.act("pull", "orc")) == ["orc -barbed", "orc takes 6"]
