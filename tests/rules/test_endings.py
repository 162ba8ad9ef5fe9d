"""How conditions end, what they do meanwhile, and undoing any of it."""

from itertools import permutations

import pytest

from tests.support.game import ORC, asked, brief, do

BURST = [do("damage", amount=5)]


def happen(game, what):
    """A turn of that token, a roll of that name by the orc, or that many seconds."""
    if isinstance(what, int):
        return game.send("pass_time", seconds=what)
    return game.turn(what) if what in ("ana", "orc") else game.send("rolled", token="orc", name=what)


ALL_THREE = {"turns": 1, "until": "attack", "time": "1 hours"}


@pytest.mark.parametrize(
    ("ending", "events"),
    [
        ({"turns": 1}, ["ana", "orc", "ana"]),
        ({"turns": 2, "ends": "turn_start"}, ["orc", "ana", "orc"]),
        ({"turns": 1, "counted_by": "attacker"}, ["orc", "ana", "orc"]),
        ({"turns": 2, "counted_by": "attacker", "ends": "turn_start"}, ["orc", "ana", "orc", "ana"]),
        ({"turns": 1, "counted_by": "target"}, ["orc", "ana"]),
        ({"until": "attack"}, ["orc", "ana", 10**9, "save", "attack"]),
        ({"time": "2 minutes"}, ["orc", "ana", "attack", 0, 119, 1]),
        ({"time": "1 days"}, [86_399, 5]),
        ({"time": "1 weeks"}, [604_799, 1]),
        (ALL_THREE, [3599, "orc", "ana"]),
        (ALL_THREE, [3599, "orc", "attack"]),
        (ALL_THREE, ["orc", 3600]),
    ],
)
def test_a_condition_runs_out_at_the_first_of_its_endings(game, ending, events):
    doom = {"modifiers": {"ac": -2}, "on_expire": BURST}
    game.use_rows([do("condition", name="doom", **ending)], conditions={"doom": doom})
    game.turn("ana")  # The turn in progress never counts.
    game.roll("t", 1)
    for what in events[:-1]:
        happen(game, what)
    before = game.state("orc")
    assert before.modifiers == {"ac": -2}
    last = happen(game, events[-1])
    assert (brief(last), game.state("orc").modifiers) == (["orc -doom", "orc takes 5"], {})
    assert (brief(game.undo(last))[0], game.state("orc")) == ("orc takes -5", before)


def test_a_check_is_swayed_by_what_it_uses_up(game):
    check = do("check", name="save", roll="1d20", at_least=10, failed=[do("damage", amount=1)])
    shaken = do("condition", name="shaky", until="save")
    game.use_rows([shaken, check, check], conditions={"shaky": {"disadvantage": ["save"]}})
    game.load_dice(15, 4, 15)
    assert brief(game.roll("t", 1)) == ["orc +shaky", "orc -shaky", "orc takes 1: 40>39"]


def test_nothing_expires_when_it_is_cleared_removed_replaced_or_undone(game):
    game.use_rows([do("remove", name="doom")], conditions={"doom": {"on_expire": BURST, "stacks": False}})
    for end in (
        lambda _: game.act("clear", "orc", condition="doom"),
        lambda _: game.roll("t", 1),
        game.undo,
        lambda _: game.inflict("doom", 2, "orc"),
    ):
        assert [e.kind for e in end(game.inflict("doom", 1, "orc")).effects if e.kind != "condition"] == []
    assert game.borne("orc") == [("doom", 2)]


def test_the_end_of_a_scene_ends_only_what_turns_would_and_sets_nothing_off(game):
    game.use_rows(conditions={"doom": {"on_expire": BURST}, "a": {}, "b": {}, "c": {}, "d": {}})
    game.inflict("doom", 2)
    for name, terms in {
        "a": {"turns": 1},
        "b": {"seconds": 1},
        "c": {"until": "attack"},
        "d": {"turns": 9, "seconds": 9},
    }.items():
        game.act("inflict", condition=name, **terms)
    ended = game.send("end_scene")
    assert (brief(ended), len(ended.warnings)) == (["ana -a", "ana -d"], 1)
    assert game.borne("ana") == [("doom", 2), ("b", None), ("c", None)]


def test_a_conditions_steps_know_who_caused_it_and_the_hit(game):
    drain = [do("damage", amount="@damage / 2 + @attacker.level"), do("heal", who="attacker", amount=1)]
    game.use_rows([do("condition", name="leech")], conditions={"leech": {"on_turn_start": drain}})
    game.roll("t", 1, rolls={"damage": 9})
    turn = game.send("turn", active=["orc"], tokens=[ORC, {"id": "ana", "hp": 1, "max_hp": 9}])
    assert (asked(turn), brief(turn)) == ([("level", "ana")], ["ana takes -1: 1>2"])
    assert brief(game.answer(turn, 3)) == ["orc takes 7: 40>33"]


def test_a_condition_that_expires_at_once_waits_for_the_hit_that_it_remembers(game):
    steps = [do("condition", name="echo", until="save"), do("check", name="save", at_least=2)]
    game.use_rows(steps, conditions={"echo": {"on_expire": [do("damage", amount="@damage")]}})
    hit = game.roll("t", 1)
    assert asked(hit) == [("damage", "ana")]
    assert brief(game.answer(hit, 6)) == ["orc -echo", "orc takes 6: 40>34"]


def test_a_timer_waits_for_a_dose_that_the_same_turn_counts(game):
    more = do("condition", name="hot", turns=3, ends="turn_start", if_=["target.hands_full"])
    game.use_rows(
        [do("condition", name="hot", turns=2, ends="turn_start"), do("condition", name="oven")],
        conditions={"hot": {"stacks": "add"}, "oven": {"on_turn_end": [more]}},
    )
    game.turn("orc")
    game.roll("t", 1)
    game.answer(game.turn("orc"), True)
    assert game.borne("orc") == [("hot", 2), ("oven", None)]


# One instance, put on several times


def bleed(game, value, **terms):
    return game.act("inflict", condition="bleed", value=value, **terms)


@pytest.mark.parametrize("order", list(permutations(range(3))))
@pytest.mark.parametrize(("stacks", "together"), [("add", sum), ("highest", max)])
def test_a_merge_is_undone_in_any_order(game, stacks, together, order):
    game.use_rows(conditions={"bleed": {"stacks": stacks, "modifiers": {"ac": "-@value"}}})
    doses = {0: (2, 5), 1: (4, 1), 2: (1, 3)}
    events = [bleed(game, value, turns=turns) for value, turns in doses.values()]
    for index in order:
        values, turns = zip(*doses.values(), strict=True)
        assert game.borne("ana") == [("bleed", max(turns))]
        assert game.state("ana").modifiers == {"ac": -together(values)}
        game.undo(events[index])
        del doses[index]
    assert (game.borne("ana"), game.state("ana").modifiers) == ([], {})


def test_undoing_a_dose_leaves_what_was_lowered_since(game):
    game.use_rows(conditions={"bleed": {"stacks": "add"}})
    first, _ = bleed(game, 3), bleed(game, 2)
    lowered = game.act("clear", condition="bleed", value=2)
    assert brief(game.undo(first)) == ["ana -bleed"]
    game.undo(lowered)
    assert game.values("ana") == [("bleed", 2)]


@pytest.mark.parametrize(("undone", "left"), [(0, 4), (1, 1)])
def test_what_an_undo_brings_back_merges_with_a_newer_one(game, undone, left):
    game.use_rows(conditions={"bleed": {"stacks": "add"}})
    older = bleed(game, 1)
    cleared = game.act("clear", condition="bleed")
    events = [older, bleed(game, 4)]
    assert (brief(game.undo(cleared)), game.values("ana")) == (["ana bleed"], [("bleed", 5)])
    game.undo(events[undone])
    assert game.values("ana") == [("bleed", left)]
    assert brief(game.undo(events[1 - undone])) == ["ana -bleed"]


def test_time_that_passed_while_a_dose_was_off_is_not_given_back_to_it(game):
    game.use_rows(conditions={"bleed": {"stacks": "add"}})
    bleed(game, 1, seconds=100)
    cleared = game.act("clear", condition="bleed")
    bleed(game, 1, seconds=60)
    passed = game.send("pass_time", seconds=50)
    game.undo(cleared)
    assert game.undo(passed).effects[0].seconds == 100


def test_what_an_undo_brings_back_gives_way_to_a_newer_one_that_replaces_it(game):
    game.use_rows(conditions={"prone": {"stacks": False, "modifiers": {"attack": -2}}})
    game.inflict("prone", 5)
    cleared = game.act("clear", condition="prone")
    newer = game.inflict("prone", 2)
    assert (brief(game.undo(cleared)), game.state("ana").modifiers) == ([], {"attack": -2})
    assert brief(game.undo(newer)) == ["ana -prone", "ana +prone(5)"]


# The pack changes meanwhile


def test_a_condition_keeps_its_rule_when_it_is_added_to_under_another(game):
    game.use_rows(
        conditions={"bleed": {"stacks": "add", "modifiers": {"ac": "-@value"}, "on_turn_start": BURST}}
    )
    bleed(game, 1)
    game.use_rows(conditions={"bleed": {"stacks": "add", "modifiers": {"luck": -9}}})
    bleed(game, 2)
    assert (game.state("ana").modifiers, brief(game.turn("ana"))) == ({"ac": -3}, ["ana takes 5"])


def test_a_conditions_steps_pass_over_what_the_pack_has_lost(game):
    steps = [do("table", name="t"), do("condition", name="other"), *BURST]
    game.use_rows([], conditions={"doom": {"on_expire": steps}, "other": {}})
    game.act("inflict", condition="doom", seconds=1)
    game.use_rows()
    passed = game.send("pass_time", seconds=1)
    assert (brief(passed), len(passed.warnings)) == (["ana -doom", "ana takes 5"], 2)


def test_an_open_question_keeps_the_tables_that_it_began_with(game):
    doom = {"on_turn_start": [do("table", name="t", if_=["target.hands_full"])]}
    game.use_rows(BURST, conditions={"doom": doom})
    game.inflict("doom")
    game.use_rows([do("damage", amount=7)])
    turn = game.turn("ana")
    game.use_rows()
    assert brief(game.answer(turn, True)) == ["ana takes 7"]


# Hidden stays hidden


def test_what_a_hidden_condition_puts_on_is_hidden_and_its_neighbours_is_not(game):
    game.use_rows(
        conditions={name: {"on_expire": [do("condition", name=f"{name}_scar")]} for name in ("a", "b")}
        | {"a_scar": {}, "b_scar": {}}
    )
    game.act("inflict", condition="a", seconds=1, visibility="gm")
    game.act("inflict", condition="b", seconds=1)
    assert game.send("pass_time", seconds=1).visibility == "gm"
    assert [(c.condition, c.hidden) for c in game.state("ana").conditions] == [
        ("a_scar", True),
        ("b_scar", False),
    ]


def test_what_a_hidden_roll_sets_off_is_hidden(game):
    conditions = {"ward": {"on_expire": [do("condition", name="scar")]}, "scar": {}}
    game.use_rows([do("check", name="save", at_least=2)], conditions=conditions)
    game.act("inflict", "orc", condition="ward", until="save")
    game.roll("t", 1, visibility="blind")
    assert game.turn("orc").visibility == "gm"


def test_an_undo_is_hidden_if_any_answer_was(game):
    steps = [do("damage", amount="@self.might", if_=["weapon.magical"])]
    game.use_rows(steps, conditions={"weak": {"modifiers": {"might": -1}}})
    hit = game.roll("t", 1, [{"id": "ana"}, ORC | {"attributes": {"might": 5}}])
    game.act("inflict", "orc", condition="weak", visibility="gm")
    assert [r.visibility for r in (hit, game.answer(hit, True), game.undo(hit))] == ["public", "gm", "gm"]
