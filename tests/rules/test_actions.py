import pytest

from tests.support.game import ANA, ORC, asked, brief, refused, without

NIMBLE = [ANA | {"attributes": {"agility": 8}}, ORC | {"attributes": {"agility": 5}}]


def test_a_run_is_half_a_check_and_a_runner_may_run_on_but_do_nothing_else(game):
    game.turn("ana")
    run = game.act("run", tokens=NIMBLE, rolls={"check": 7})
    assert (run.outcome.cells, brief(run)) == (7, ["ana +braking(1)"])
    game.turn("ana")
    with refused(409):
        game.act("use_belt_item")
    assert brief(game.act("run", tokens=NIMBLE)) == ["ana -braking", "ana +braking(1)"]
    assert [brief(game.turn("ana")) for _ in range(2)] == [[], ["ana -braking"]]


def test_a_run_asks_for_agility(game):
    run = game.act("run", rolls={"check": 4})
    assert (asked(run), run.outcome, brief(run)) == ([("agility", "ana")], None, ["ana +braking(1)"])
    answer = game.answer(run, 6)
    assert (answer.outcome.cells, answer.effects) == (5, [])


@pytest.mark.parametrize(("opposed", "blocked"), [(9, True), (10, False), (11, False)])
def test_a_square_is_held_only_by_the_higher_check(game, opposed, blocked):
    held = game.act("control_square", target="orc", tokens=NIMBLE, rolls={"check": 7, "opposed": opposed})
    assert held.outcome.blocked is blocked


@pytest.mark.parametrize(("x", "to"), [(2.5, None), (1.5, {"x": 2.5, "y": 0.5})])
def test_force_never_waives_adjacency(game, x, to):
    with refused(409):
        game.act("control_square", target="orc", tokens=[ANA, ORC | {"x": x}], to=to, force=True)


def test_adjacency_is_checked_only_where_positions_are_known(game):
    held = game.act("control_square", target="orc", tokens=[ANA, without(ORC, "x")], to={"x": 1.5, "y": 1.5})
    assert asked(held) == [("agility", "ana"), ("agility", "orc")]


def test_an_action_needs_its_ability_unless_forced(game):
    game.inflict("pinned")
    with refused(409):
        game.act("run")
    assert brief(game.act("search_backpack")) == ["ana +busy(3)"]
    with refused(409):
        game.act("use_belt_item")
    assert brief(game.act("use_belt_item", force=True)) == ["ana +busy(1)"]


@pytest.mark.parametrize(("first_aid", "damage"), [(True, []), (False, ["orc takes 7: 33>26"])])
def test_an_arrow_hurts_again_without_first_aid(game, first_aid, damage):
    game.roll("ranged-critical", 4, rolls={"damage": 7, "limb": 1})
    pulled = game.act("pull_arrow", "orc", first_aid=first_aid, tokens=[ORC | {"hp": 33}])
    assert brief(pulled) == ["orc -arrow_lodged right_arm", *damage, "orc +busy(1)"]


def test_an_arrow_remembers_damage_that_came_as_an_answer(game):
    game.answer(game.roll("ranged-critical", 4), 6)
    pulled = game.act("pull_arrow", "orc")
    assert asked(pulled) == [("first_aid", "orc")]
    assert brief(game.answer(pulled, False)) == ["orc takes 6"]


def test_an_arrow_of_unknown_damage_asks(game):
    game.inflict("arrow_lodged")
    assert asked(game.act("pull_arrow", first_aid=False)) == [("damage", "ana")]


def test_the_oldest_arrow_comes_out_unless_one_is_named(game):
    for condition in ("pinned", "arrow_lodged", "pinned"):
        game.inflict(condition)
    pulled = game.act("pull_arrow")
    assert (brief(pulled)[0], pulled.questions) == ("ana -pinned", [])
    assert brief(game.act("pull_arrow", condition="pinned", force=True))[0] == "ana -pinned"
    with refused(409):
        game.act("pull_arrow", condition="pinned", force=True)


def test_clear_ends_every_instance_or_the_one_named(game):
    first, *_ = [game.inflict("stunned", turns) for turns in (1, 2, 3)]
    game.act("clear", condition="stunned", instance=first.effects[0].instance)
    assert game.borne("ana") == [("stunned", 2), ("stunned", 3)]
    assert brief(game.act("clear", condition="stunned")) == ["ana -stunned", "ana -stunned"]


@pytest.mark.parametrize(
    ("heal", "points"), [(False, []), (True, ["orc observation +3", "orc appearance +3"])]
)
def test_healing_an_injury_can_give_its_points_back(game, heal, points):
    game.answer(game.roll("ranged-critical", 9, rolls={"damage": 0, "check": 2, "part": 3}), 0)
    assert brief(game.act("clear", "orc", condition="maimed", heal=heal)) == ["orc -maimed nose", *points]


@pytest.mark.parametrize(
    ("action", "params", "code", "field"),
    [
        ("dance", {}, 404, "action"),
        ("inflict", {"condition": "bored"}, 404, "condition"),
        ("clear", {"condition": "bored"}, 404, "condition"),
        ("inflict", {}, -32602, "condition"),
        ("inflict", {"condition": "prone", "turns": 0}, -32602, "turns"),
        ("control_square", {}, -32602, "target"),
        ("control_square", {"target": "ana"}, -32602, "target"),
        ("run", {"tokens": [ORC]}, -32602, "token"),
        ("pull_arrow", {}, 409, None),
        ("pull_arrow", {"condition": "prone"}, -32602, "condition"),
    ],
)
def test_a_bad_action_is_refused(game, action, params, code, field):
    with refused(code, field):
        game.act(action, **params)


def test_an_arrow_learns_its_damage_even_while_it_is_being_pulled(game):
    hit = game.roll("ranged-critical", 4)
    pulled = game.act("pull_arrow", "orc")
    game.answer(hit, 6)
    assert brief(game.answer(pulled, False)) == ["orc takes 6"]
