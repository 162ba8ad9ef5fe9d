"""Odds for both tokens, rows tried on dummies, and what the GM's screen says of each table."""

import pytest

from pifia.api import Game
from pifia_schemas.pack import load_pack
from pifia_schemas.text.screen import gm_screen
from tests.support.game import brief, refused

PACK = """
extends = "classic"
questions.armoured = { text = "Is {token} in armour?", yes = "they are in armour" }
conditions.cursed = { name = "Cursed", on_expire = [{ do = "kill" }] }

[tables.mine]
name = "Mine"
roll = "1d4"
on = ["melee-critical"]
rows.1 = { text = "Twice.", steps = [{ do = "damage", times = 2, who = "target" }] }
rows.2 = { text = "Half.", steps = [{ do = "halve", who = "target" }] }
rows.3 = { text = "Dead.", steps = [{ do = "kill", who = "target", unless = ["tag.boss"] }] }
rows.4 = { text = "Ouch.", steps = [{ do = "damage", amount = 2 }] }

[tables.odd]
name = "Odd"
roll = "1d6"
who = "target"
rows.5-6 = { text = "More.", steps = [{ do = "table", name = "worse", who = "attacker" }] }
rows.1 = { text = "Armour.", steps = [{ do = "damage", amount = 5, unless = ["armoured"] }] }
rows.2 = { text = "Curse.", steps = [{ do = "condition", name = "cursed", time = "2 days" }] }
rows.3.text = "Wide."
rows.3.steps = [
  { do = "damage", amount = 1, who = "nearest_ally" },
  { do = "damage", amount = "@self.bulk", who = "behind_target" },
  { do = "item", name = "weapon", change = "dropped", who = "attacker", unless = ["attacker.hands_full"] },
]
rows.4 = { text = "Down.", steps = [{ do = "damage", amount = 7, if = ["condition.prone"] }] }

[tables.worse]
name = "Worse"
roll = "1d2"
rows.1-2 = { text = "Heal.", steps = [{ do = "heal", amount = "@self.grit" }] }
"""
DUMMY = {"hp": 20, "max_hp": 20, "hands_full": False}


@pytest.fixture
def file(tmp_path):
    (tmp_path / "mine.toml").write_text(PACK)
    return tmp_path / "mine.toml"


@pytest.fixture
def game(file):
    with Game(pack=file, lang="en") as game:
        yield game


def harm(odds):
    return {h.who: (h.damage.exact, h.death.exact, h.down and h.down.exact) for h in odds.harm}


def test_the_odds_count_steps_aimed_at_either_token(game):
    asked = {"table": "mine", "damage": "1d6", "hp": 2}
    odds = game.call("odds", **asked, other={"hp": 10})
    # (7 + 5 + 10) / 4 of damage. It falls to the kill, and to a doubled 5 or 6.
    assert harm(odds) == {"attacker": ("1/2", "0", "1/4"), "target": ("11/2", "1/4", "1/3")}
    assert (odds.damage.exact, odds.death.exact, odds.down.exact) == harm(odds)["attacker"]
    assert harm(game.call("odds", **asked, other={"hp": 10, "tags": ["boss"]}))["target"] == (
        "3",
        "0",
        "1/12",
    )

    unknown = game.call("odds", **asked)
    assert harm(unknown)["target"] == ("7/4", "1/4", None)
    assert "the target's HP" in unknown.left_out[0]


def test_the_command_names_whom_each_figure_is_for(pifia, file):
    printed = pifia("odds", "mine", "--pack", file, "--damage", "1d6", "--hp", 2, "--other-hp", 10).out
    assert "against 2 HP (Target: 10 HP)" in printed
    assert "Attacker: Expected damage: 1/2 (0.50)\nTarget: Expected damage: 11/2 (5.50)" in printed


def test_the_needs_follow_whoever_each_step_is_aimed_at(game):
    needs = game.call("needs", table="odd")
    assert needs.attacker.model_dump(exclude_defaults=True) == {
        "max_hp": True,
        "hands_full": True,
        "attributes": {"grit": "grit"},
    }
    assert (list(needs.target.attributes), list(needs.target.conditions)) == (["bulk"], ["prone"])
    assert needs.bystanders == ["nearest_ally", "behind_target"]


def try_out(game, **given):
    scene = {"attacker": DUMMY, "target": DUMMY, "weapon": {"damage": "1d8"}}
    return game.call("try_out", **scene | given)


def hit_points(trial):
    return [dummy.hp for dummy in trial.dummies]


def test_a_draft_row_bleeds_with_a_draft_condition_and_nothing_is_kept(game, file):
    bleeds = {"name": "Gushing", "on_turn_start": [{"do": "damage", "amount": 3}]}
    steps = [{"do": "condition", "name": "gushing", "turns": 2, "who": "target"}]
    draft = [
        {"path": ["tables", "mine", "rows", "5"], "value": {"text": "Cut.", "steps": steps}},
        {"path": ["conditions", "gushing"], "value": bleeds},
    ]
    after = [try_out(game, table="mine", key="5", draft=draft, moves=[{"do": "round"}] * n) for n in range(4)]
    assert [hit_points(trial) for trial in after] == [[20, 20], [20, 17], [20, 14], [20, 14]]
    borne = [[each.text for each in trial.dummies[1].state.conditions] for trial in after]
    assert borne == [["Gushing, 2 turns"], ["Gushing, 1 turn"], [], []]
    alone = try_out(game, condition="gushing", turns=1, draft=draft, moves=[{"do": "round"}] * 2)
    assert hit_points(alone) == [20, 17]
    assert (game.call("history").resolutions, file.read_text()) == ([], PACK)
    assert "gushing" not in game.call("pack").conditions


def test_a_seed_repeats_its_dice_and_others_roll_again(game):
    left = [hit_points(try_out(game, table="mine", key="1", seed=seed))[1] for seed in [*range(40), 0]]
    assert (left[0], set(left)) == (left[-1], set(range(4, 19, 2)))


def test_a_question_is_shown_and_its_answer_goes_on(game):
    (question,) = try_out(game, table="odd", key="1").questions
    assert question.text == "Is Target in armour?"
    for value, hp in ((False, 15), (True, 20), (None, 20)):
        trial = try_out(
            game, table="odd", key="1", moves=[{"do": "answer", "question": question.id, "value": value}]
        )
        assert (hit_points(trial)[1], trial.questions) == (hp, [])


def test_bystanders_items_conditions_and_time(game):
    wide = try_out(game, table="odd", key="3", target=DUMMY | {"attributes": {"bulk": 4}})
    assert (hit_points(wide), len(wide.dummies[0].lost), wide.questions) == ([20, 20, 19, 16], 1, [])
    assert not try_out(game, table="odd", key="3", attacker=DUMMY | {"hands_full": True}).dummies[0].lost
    prone = try_out(game, table="odd", key="4", target=DUMMY | {"conditions": ["prone"]})
    assert brief(prone.resolutions[-1]) == ["target takes 7: 20>13"]
    assert try_out(game, table="odd", key="2").can_wait
    later = try_out(game, table="odd", key="2", moves=[{"do": "wait"}, {"do": "round"}])
    assert (later.dummies[1].dead, later.can_wait) == (True, False)


@pytest.mark.parametrize("name", ["classic", "d20", "wounds", "percentile"])
def test_the_stated_values_leave_only_the_packs_own_questions(name):
    pack = load_pack(name)
    with Game(pack=name) as game:
        for table_id, table in pack.tables.items():
            needs = game.call("needs", table=table_id)
            scene = {
                role: DUMMY | {"attributes": dict.fromkeys(getattr(needs, role).attributes, 3)}
                for role in ("attacker", "target")
            }
            weapon = {"damage": "1d8[slashing]", "magical": False, "thrown": False}
            scene |= {"weapon": weapon, "natural": 20 if needs.natural else None, "moves": [{"do": "round"}]}
            for key in table.rows:
                asked = {
                    question.fact for question in try_out(game, table=table_id, key=key, **scene).questions
                }
                assert asked <= {*pack.questions, *pack.lists}, (table_id, key)


@pytest.mark.parametrize(
    ("code", "given"),
    [
        (404, {"table": "mine", "key": "9"}),
        (404, {"condition": "nothing"}),
        (-32602, {}),
        (-32602, {"table": "mine", "target": DUMMY | {"hp": -1}}),
        (-32602, {"table": "mine", "moves": [{"do": "answer"}]}),
    ],
)
def test_a_trial_of_nonsense_is_refused(game, code, given):
    with refused(code):
        try_out(game, **given)


def test_the_screen_says_when_each_table_is_used(game):
    tables = {table.id: table for table in game.call("screen").tables}
    assert {name: (table.standing, table.use) for name, table in tables.items() if "fumble" not in name} == {
        "melee-critical": ("replaced", "Not in use: replaced by Mine."),
        "ranged-critical": ("in_use", "Rolled for ranged criticals."),
        "mine": ("in_use", "Rolled for melee criticals."),
        "odd": ("by_name", "No attack rolls it: use it when you choose."),
        "worse": ("by_name", "Rolled from Odd (5–6)."),
    }
    assert (len(tables["ranged-critical"].stock), tables["mine"].stock) == (11, [])
    assert [row.range for row in tables["odd"].rows] == ["1", "2", "3", "4", "5–6"]


def test_the_tables_behind_a_replaced_one_go_with_it(file):
    own = 'name = "{}", roll = "1d2", who = "target", rows.1-2.text = "Ow."'
    file.write_text(
        f"""extends = "percentile"
        tables.location.on = []
        tables.mine = {{ {own.format("Mine")}, on = ["melee-critical", "ranged-critical"] }}
        tables.spells = {{ {own.format("Spells")}, on = ["ranged-critical"], if = ["weapon.tag.spell"] }}
        """
    )
    uses = {table.id: (table.standing, table.use) for table in gm_screen(load_pack(file), "en").tables}
    assert uses["location"] == ("replaced", "Not in use: replaced by Mine.")
    assert uses["head"] == ("replaced", "Not in use: nothing leads to it any more.")
    assert (
        uses["mine"][1] == "Rolled for melee criticals. Rolled for ranged criticals, unless Spells applies."
    )
