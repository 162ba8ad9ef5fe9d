"""Choosing a table, and tables that lead to tables."""

from types import SimpleNamespace
from typing import get_args

import pytest

from pifia.app.exporting import download
from pifia.app.methods.queries import record
from pifia.rules.odds import exact_odds
from pifia_schemas.console import ExportKind, OddsQuery
from pifia_schemas.protocol import RecordQuery
from tests.support.game import ANA, ORC, asked, brief, do

LUCKY = [ANA | {"attributes": {"luck": 2, "skill": 50}}, ORC]


def table(*steps, on=("melee-critical",), roll="1d1", **keys):
    rows = {"1": {"text": "One.", "steps": list(steps)}}
    keys = {key.rstrip("_"): value for key, value in keys.items()}
    return {"name": "T", "roll": roll, "who": "target", "on": list(on), "rows": rows, **keys}


def attack(game, tokens=(ANA, ORC), **params):
    way = {} if "attack_roll" in params else {"outcome": "critical"}
    return game.send(
        "roll", attacker="ana", target="orc", tokens=list(tokens), attack="melee", **way, **params
    )


def d100(natural):
    return {"formula": "1d100", "natural": natural}


@pytest.mark.parametrize(
    ("weapon", "chosen"),
    [
        ({"type": "Fire", "tags": ["spell"]}, "burns"),
        ({"type": "cold", "tags": ["Spell"]}, "spells"),
        ({"type": "cold"}, "rest"),
    ],
)
def test_guarded_tables_are_tried_in_order_and_then_the_one_without(game, weapon, chosen):
    tables = {
        "rest": table(),
        "burns": table(if_=["weapon.type.fire"]),
        "spells": table(if_=["weapon.tag.spell"]),
    }
    game.use_rows(tables=tables)
    assert attack(game, weapon=weapon).table == chosen


def test_a_table_whose_guard_cannot_be_worked_out_gives_way(game):
    game.use_rows(tables={"odd": table(if_=["1 / (@self.hp - 40) > 0"]), "rest": table()})
    hit = attack(game)
    assert (hit.table, len(hit.warnings)) == ("rest", 1)


@pytest.mark.parametrize(("natural", "chosen"), [(44, "hits"), (55, "slips"), (45, None), (100, None)])
def test_a_guard_says_what_is_a_critical_and_asks_only_when_it_must(game, natural, chosen):
    doubles = "@natural % 11 == 0"
    settings = {
        "critical": {"all": [doubles, "@natural <= @attacker.skill"]},
        "fumble": {"all": [doubles, "@natural > @attacker.skill"]},
    }
    game.use_rows(settings=settings, tables={"hits": table(), "slips": table(on=["melee-fumble"])})
    assert attack(game, LUCKY, attack_roll=d100(natural)).table == chosen
    unsure = attack(game, attack_roll=d100(natural))
    assert (unsure.table, asked(unsure)) == (None, [("skill", "ana")] if chosen else [])
    assert not chosen or game.answer(unsure, 50).table == chosen


def test_an_answer_that_leads_to_no_table_closes_its_question(game):
    game.use_rows(settings={"critical": {"all": ["@natural <= @attacker.skill"]}})
    answer = game.answer(attack(game, attack_roll=d100(5)), 50)
    assert (answer.table, answer.text, game.world.store.questions()) == (
        None,
        "No table applies to this.",
        [],
    )


def test_a_guards_dice_keep_their_names_while_the_choice_waits(game):
    game.use_rows(tables={"sure": table(if_=["1d20 + @attacker.luck > 15", "1d2 > 1"])})
    hit = attack(game, rolls={"guard": 20, "guard_2": 1})
    assert game.answer(hit, 2).table == "sure"


def test_the_record_of_a_deferred_choice_plays_it_again(game):
    burns = table(
        do("damage", times=2, plus="1d100", if_=["1d4 > 0"]),
        if_=["weapon.type.fire"],
        unless=["1d20 + 4 < 0"],
    )
    game.use_rows(tables={"burns": burns})
    hit = attack(game, weapon={"damage": "1d100"})
    answer = game.answer(hit, "fire")
    kept = record(SimpleNamespace(world=game.world), RecordQuery(resolution=hit.id))
    game.load_dice()
    again = game.send("roll", tokens=[ANA, ORC], **kept.model_dump(exclude_none=True))
    assert (again.table, brief(again)) == ("burns", brief(answer))


@pytest.mark.parametrize(("clamp", "effects"), [(True, ["orc takes 3: 40>37"]), (False, [])])
def test_the_row_is_the_roll_and_what_is_added(game, clamp, effects):
    game.use_rows(tables={"t": table(do("damage", amount="@total"), add="@attacker.luck", clamp=clamp)})
    hit = game.roll("t", 1, LUCKY)
    assert (hit.row, hit.rolls[0].total, brief(hit)) == (3, 1, effects)


def test_a_table_waits_for_a_step_that_changes_what_it_adds(game):
    other = table(do("damage", amount="@total"), add="@attacker.luck", clamp=True)
    change = do("attribute", who="attacker", name="luck", add=5, if_=["weapon.magical"])
    game.use_rows([change, do("table", name="other")], tables={"other": other})
    assert brief(game.answer(game.roll("t", 1, LUCKY), True)) == ["ana luck +5", "orc takes 8: 40>32"]


def test_another_table_is_rolled_on_the_steps_subject(game):
    game.use_rows(
        [do("table", name="other", who="attacker")], tables={"other": table(do("damage", amount=1))}
    )
    assert brief(game.roll("t", 1)) == ["ana takes 1: 30>29"]


@pytest.mark.parametrize(("target", "fallen"), [("orc", "orc"), (None, "ana")])
def test_down_is_rolled_for_whoever_fell(game, target, fallen):
    game.use_rows(tables={"wounds": table(do("damage", amount=1), on=["down"])})
    fall = game.send("roll", trigger="down", attacker="ana", target=target, tokens=[ANA, ORC])
    assert (fall.table, fall.effects[0].token) == ("wounds", fallen)


@pytest.mark.parametrize(("times", "tables"), [(1, 20), (2, 200)])
def test_a_table_that_always_rolls_itself_stops_with_a_warning(game, times, tables):
    game.use_rows([do("damage", amount=1), *[do("table", name="t")] * times])
    hit = game.roll("t", 1)
    assert (hit.effects[0].amount, len(hit.rolls), len(hit.warnings)) == (tables, tables, times)


def test_conditions_that_set_each_other_off_stop_with_a_warning(game):
    again = [do("condition", name="loop", until="save"), do("check", name="save", at_least=2)]
    game.use_rows(again, conditions={"loop": {"on_expire": again}})
    assert (len(game.roll("t", 1).warnings), game.borne("orc")) == (1, [])


def test_a_long_chain_of_redirects_is_rolled_exported_and_counted(game):
    rows = {str(n): {"text": "On.", "see": {"row": n + 1}} for n in range(1, 1100)}
    rows["1100"] = {"text": "Here.", "steps": [do("damage")]}
    game.use_rows(tables={"t": table(roll="1d1100", rows=rows)})
    hit = game.roll("t", 1)
    assert (hit.redirected_to, brief(game.answer(hit, 3))) == (1100, ["orc takes 3: 40>37"])
    for kind in get_args(ExportKind):
        assert download(kind, game.worlds.pack, "en")
    odds = exact_odds(game.worlds.pack, OddsQuery(table="t", damage="1d6", hp=9), "en")
    assert odds.damage.exact == "7/2"
