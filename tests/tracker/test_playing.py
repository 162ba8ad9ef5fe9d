import random

import pytest

from pifia.api import Game, PifiaError
from tests.support.tracker import GOBLIN, Table


def test_a_critical_reads_and_changes_the_trackers_tokens(table):
    hit = table.roll("melee-critical", "Ana", "Goblin 2", table=7, damage=4)
    assert (hit.apply, hit.effects[0].before, table["Goblin 2"].hp) == (False, 22, 14)
    table.undo(hit)
    assert table["Goblin 2"].hp == 22


def test_the_feed_marks_only_a_critical_that_leaves_the_hit_to_the_gm(tmp_path):
    pack = tmp_path / "mine.toml"
    pack.write_text('extends = "classic"\ntables.melee-critical.rows.4.steps = []\n')
    with Game(pack, seed=1) as game:
        table = Table(game).seated()
        for trigger, row in (("melee-critical", 4), ("melee-critical", 7), ("melee-fumble", 11)):
            table.roll(trigger, "Ana", "Goblin 1", table=row, damage=4)
        assert [entry.lacks_hit for entry in game.call("feed").entries] == [True, False, False]


@pytest.mark.parametrize(
    ("change", "left"),
    [
        ({"damage": "7"}, 5),
        ({"damage": "70"}, 0),
        ({"damage": "0"}, 12),
        ({"damage": "3d1+1[fire]+2"}, 6),
        ({"healing": "5"}, 17),
        ({"healing": "50"}, 22),
        ({"to": 3}, 3),
        ({"to": 30}, 30),
        ({"dead": True}, 0),
    ],
)
def test_an_ordinary_change_is_one_event_that_can_be_undone(table, change, left):
    table.hp("Goblin 1", damage="10")
    event = table.hp("Goblin 1", event_id="once", **change)
    assert table.hp("Goblin 1", event_id="once", **change).replayed
    assert (table["Goblin 1"].hp, table["Goblin 1"].dead) == (left, "dead" in change)
    table.undo(event)
    assert (table["Goblin 1"].hp, table["Goblin 1"].dead) == (12, False)


@pytest.mark.parametrize("change", [{"damage": "3.5"}, {"damage": "1d8+"}, {}, {"damage": "1", "to": 1}])
def test_a_change_that_makes_no_sense_is_refused_at_its_field(table, change):
    with pytest.raises(PifiaError) as refusal:
        table.hp("Ana", **change)
    assert (refusal.value.field, table["Ana"].hp) == ("damage", 20)


def test_a_fireball_is_thrown_once(table):
    blast = table.send("hp", targets=["goblin", "goblin-3"], damage="3d6", type="fire")
    (roll,) = blast.rolls
    assert [fighter.hp for fighter in table.view.fighters] == [20, 20, 22 - roll.total, 22, 22 - roll.total]
    assert blast.effects[0].parts[0].type == "fire"


def test_the_dead_do_nothing_until_they_are_brought_back(table):
    table.hp("Bruno", dead=True)
    for refused in (
        lambda: table.roll("melee-critical", "Bruno", "Goblin 1"),
        lambda: table.send("act", action="run", token=table["Bruno"].id),
        lambda: table.hp("Bruno", healing="5"),
    ):
        with pytest.raises(PifiaError, match="Bruno is dead"):
            refused()
    assert table.roll("ranged-fumble", "Ana", "Goblin 1", table=10, damage=3).questions == []
    back = table.hp("Bruno", dead=False)
    assert (table["Bruno"].hp, table["Bruno"].dead) == (1, False)
    table.undo(back)
    assert (table["Bruno"].hp, table["Bruno"].dead) == (0, True)


def test_turns_follow_initiative_skip_the_fallen_and_can_go_back(table):
    for name, initiative in {"Bruno": 18, "Goblin 1": 12, "Goblin 2": 12.5, "Ana": 3}.items():
        table.edit(name, initiative=initiative)
    assert table.names == ["Bruno", "Goblin 2", "Goblin 1", "Ana", "Goblin 3"]
    table.hp("Goblin 2", damage="99")
    table.hp("Goblin 3", dead=True)
    assert [table.next_turn() for _ in range(4)] == [(1, "Bruno"), (1, "Goblin 1"), (1, "Ana"), (2, "Bruno")]
    table.send("undo", resolution=table.view.turn)
    assert table.now == (1, "Ana")
    table.call("remove_fighters", ids=[table["Ana"].id])
    assert table.next_turn() == (2, "Bruno")
    end = table.send("end_scene")
    assert (table.now, table["Bruno"].initiative) == ((0,), None)
    table.undo(end)
    assert (table.now, table["Bruno"].initiative) == ((2, "Bruno"), 18)


def test_with_nobody_standing_there_is_no_next_turn(table):
    table.send("hp", targets=[fighter.id for fighter in table.view.fighters], damage="99")
    with pytest.raises(PifiaError, match="Nobody is left standing"):
        table.next_turn()


def test_initiative_is_rolled_with_each_ones_bonus(table):
    table.call("edit_tracker", initiative_dice="3d1")
    table.edit("Goblin 3", initiative_bonus=2)
    table.call("roll_initiative", ids=["goblin-3", "goblin"])
    assert [(f.name, f.initiative) for f in table.view.fighters[:3]] == [
        ("Goblin 3", 5),
        ("Goblin 1", 3),
        ("Ana", None),
    ]


def test_a_rest_heals_the_living_and_passes_time(table):
    table.send("hp", targets=["hero", "goblin"], damage="15")
    table.hp("Bruno", dead=True)
    table.send("act", action="inflict", token="hero", condition="stunned", seconds=3600)
    table.send("pass_time", seconds=60, rest={"resting": ["hero"], "healing": "2d1"})
    night = table.send("pass_time", seconds=8 * 3600, rest={"resting": ["hero", "hero-2"]})
    assert ([f.hp for f in table.view.fighters[:3]], table["Ana"].state.conditions) == ([20, 0, 7], [])
    table.undo(night)
    assert (table["Ana"].hp, len(table["Ana"].state.conditions)) == (7, 1)


def test_undoing_a_healing_leaves_the_later_ones_their_whole_amounts(table):
    table.hp("Ana", damage="15")
    first, second = table.hp("Ana", healing="10"), table.hp("Ana", healing="8")
    table.undo(first)
    assert table["Ana"].hp == 13
    table.send("pass_time", seconds=8 * 3600, rest={"resting": ["hero"]})
    table.undo(second)
    assert table["Ana"].hp == 20


def test_only_places_that_somebody_set_on_a_board_in_use_count(table):
    def asked():
        fumble = table.roll("ranged-fumble", "Goblin 1", "Ana", table=10, damage=3)
        return [question.fact for question in fumble.questions]

    assert asked() == ["victim"]
    for column, name in enumerate(table.names):
        table.edit(name, cell={"column": column, "row": 0})
    assert "victim" not in asked()
    table.call("edit_tracker", board_on=False)
    assert asked() == ["victim"]
    table.call("edit_tracker", board_on=True, columns=4)
    assert (asked(), table["Goblin 3"].cell) == (["victim"], None)


def test_an_edit_changes_only_what_it_names(table):
    table.hp("Goblin 1", damage="5")
    table.edit("Goblin 1", name=" Snik ", attributes={"aim": 4}, forget=["attributes.constitution"])
    assert (table["Snik"].hp, table["Snik"].attributes) == (17, {"agility": 11, "aim": 4})
    for field, wrong in {"name": " ", "weapons": [{"damage": "1d8+"}]}.items():
        with pytest.raises(PifiaError) as refusal:
            table.edit("Snik", **{field: wrong})
        assert refusal.value.field.startswith(field)


def test_foes_are_numbered_on_and_the_removed_come_back_whole(table):
    for _ in range(2):
        table.call("add_fighters", id="more", members=[GOBLIN], count=2)
    assert table.names[2:] == [f"Goblin {n}" for n in range(1, 6)]
    table.hp("Goblin 1", damage="5")
    table.call("remove_fighters", ids=[f.id for f in table.view.fighters if f.side == "foes"])
    table.call("add_fighters", id="again", members=[GOBLIN], count=2)
    table.call("return_fighters", ids=["goblin"])
    assert {f.name: f.hp for f in table.view.fighters[2:]} == {"Goblin 3": 17, "Goblin 1": 22, "Goblin 2": 22}


def test_campaigns_share_only_the_library_and_a_backup_holds_it_all(tmp_path):
    with Game(data=tmp_path, world="one") as game:
        table = Table(game).seated()
        table.call("save_to_library", name="Goblin", members=[GOBLIN])
        table.hp("Ana", damage="7")
        backup = game.call("backup").name
        table.hp("Ana", damage="7")
        table.call("drop_from_library", name="GOBLIN")
        assert table.view.library == []
        game.call("restore", name=backup)
        assert table["Ana"].hp == 13
    with Game(data=tmp_path, world="two") as game:
        game.call("open_tracker", name="Friday")
        view = game.call("tracker")
    assert (view.fighters, [entry.name for entry in view.library]) == ([], ["Goblin"])
    assert [campaign.name for campaign in view.campaigns] == ["Friday", "Tuesday"]


def test_a_tabletops_world_has_no_next_turn():
    with Game() as game, pytest.raises(PifiaError, match="no tracker"):
        game.call("turn", event_id="t", active=[], next=True)


def test_a_revival_is_undone_only_while_it_is_the_last_word(table):
    table.hp("Ana", damage="8")
    death = table.hp("Ana", dead=True)
    revival = table.hp("Ana", dead=False)
    table.undo(death)
    with pytest.raises(PifiaError, match="More has happened to Ana"):
        table.undo(revival)
    assert (table["Ana"].hp, table["Ana"].dead) == (12, False)


@pytest.mark.parametrize("seed", range(10))
def test_hits_and_deaths_undone_in_any_order_leave_what_the_others_did(table, seed):
    chance, standing = random.Random(seed), []
    for _ in range(25):
        if standing and chance.random() < 0.4:
            table.undo(standing.pop(chance.randrange(len(standing)))[0])
        elif chance.random() < 0.2 and not table["Ana"].dead:
            standing.append((table.hp("Ana", dead=True), None))
        else:
            amount = chance.randint(1, 12)
            standing.append((table.hp("Ana", damage=str(amount)), amount))
        dead = any(amount is None for _, amount in standing)
        hp = 0 if dead else max(0, 20 - sum(amount for _, amount in standing))
        assert (table["Ana"].hp, table["Ana"].dead) == (hp, dead)


def test_the_fallen_keep_their_turn_while_a_countdown_runs(tmp_path):
    (tmp_path / "dying.toml").write_text(
        'extends = "classic"\nconditions.dying = { name = "Dying", on_expire = [{ do = "kill" }] }'
    )
    with Game(tmp_path / "dying.toml") as game:
        table = Table(game).seated()
        table.send("hp", targets=["hero", "goblin", "goblin-2", "goblin-3"], damage="99")
        table.send("act", action="inflict", token="hero", condition="dying", turns=1)
        assert [table.next_turn() for _ in range(3)] == [(1, "Ana"), (1, "Bruno"), (2, "Bruno")]
        assert table["Ana"].dead


async def test_every_watching_tab_hears_of_an_edit_and_nobody_is_offered_anything(wire):
    tab, applier = await wire.client(watch=True), await wire.client(applies=True)
    await tab.call("open_tracker", name="Tuesday")
    await tab.call("add_fighters", id="goblin", members=[GOBLIN])
    await tab.call("hp", event_id="hit", targets=["goblin"], damage="7")
    view = await applier.call("tracker")
    assert (view["fighters"][0]["hp"], [heard["apply"] for heard in await applier.heard()]) == (15, [False])
    assert [message["method"] for message in tab.notifications] == ["tracker", "tracker"]
    assert (await wire.client(applies=True)).welcome["unapplied"] == []


def test_a_timer_that_runs_out_on_a_removed_token_stops_at_0_hp(tmp_path):
    (tmp_path / "venom.toml").write_text(
        'extends = "classic"\n[conditions.venom]\nname = "Venom"\n'
        'on_expire = [{ do = "damage", amount = 99 }]'
    )
    with Game(tmp_path / "venom.toml") as game:
        table = Table(game).seated()
        table.send("act", action="inflict", token="goblin", condition="venom", seconds=60)
        table.call("remove_fighters", ids=["goblin"])
        table.send("pass_time", seconds=60)
        assert [fighter.hp for fighter in table.view.removed] == [0]
