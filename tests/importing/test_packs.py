"""What an imported table is rolled for, whom it acts on, and what it takes from its twin."""

from pathlib import Path

import pytest

from pifia.importing import import_tables, unused_id
from pifia.store.pack_writing import to_toml
from pifia_schemas.pack.loading import Layers

CLASSIC = Layers(Path("base.toml")).load('format = 1\nname = "base"\nextends = "classic"\n')
EVERY_TOTAL = [str(total) for total in range(2, 13)]


def table(title, ranges=EVERY_TOTAL, dice="2d6"):
    return f"# {title}\n|{dice}|Effect|\n|-|-|\n" + "".join(f"|{each}|Trip|\n" for each in ranges)


def loaded(*tables, like=None):
    """The pack that the import writes, as it loads."""
    result = import_tables([("t.md", "\n".join(tables).encode())], [], like=like)
    return Layers(Path("mine.toml")).load(to_toml(result.pack("mine")))


def imported(*tables, like=None):
    return loaded(*tables, like=like).tables


@pytest.mark.parametrize(
    ("title", "triggers", "who"),
    [
        ("Melee criticals", ["melee-critical"], "target"),
        ("Críticos a distancia", ["ranged-critical"], "target"),
        ("Critical hits", ["melee-critical", "ranged-critical"], "target"),
        ("Pifias cuerpo a cuerpo", ["melee-fumble"], "attacker"),
        ("Critical failures with bows", ["ranged-fumble"], "attacker"),
        ("Melee weather", [], "attacker"),
    ],
)
def test_a_critical_acts_on_the_target_and_a_fumble_on_the_attacker(title, triggers, who):
    (found,) = imported(table(title)).values()
    assert (list(found.on), found.who) == (triggers, who)


def test_an_attack_that_two_titles_claim_goes_to_neither():
    tables = imported(table("Criticals"), table("Melee criticals"), table("Melee fumbles"))
    assert [list(each.on) for each in tables.values()] == [[], [], ["melee-fumble"]]


@pytest.mark.parametrize(
    ("title", "twin", "who"),
    [("Melee criticals", "melee-critical", "target"), ("Ranged fumbles", "ranged-fumble", "attacker")],
)
def test_a_paired_table_acts_as_its_twin_does(title, twin, who):
    pack = loaded(table(title), like=CLASSIC)
    assert (pack.triggers, pack.tables[twin].who) == ({twin: twin}, who)


def test_a_table_with_other_dice_is_not_paired():
    pack = loaded(table("Melee criticals", dice="d12"), like=CLASSIC)
    (found,) = pack.tables.values()
    assert pack.triggers == {}
    assert not any(row.steps for row in found.rows.values())


def test_tables_whose_titles_say_nothing_are_paired_in_order():
    names = [f"Table {letter}" for letter in "ABCDEFGH"[: len(CLASSIC.tables)]]
    tables = imported(*map(table, names), like=CLASSIC)
    assert list(tables) == list(CLASSIC.tables)
    assert [each.name.say("en") for each in tables.values()] == names


def test_order_pairs_no_table_against_its_title():
    tables = imported(*[table("Fumbles")] * len(CLASSIC.tables), like=CLASSIC)
    assert tables.keys() & CLASSIC.tables.keys() == {"melee-fumble", "ranged-fumble"}


@pytest.mark.parametrize(("ranges", "refers"), [(["4", "7"], True), (["4", "8"], False)])
def test_a_paired_row_refers_to_another_only_if_the_table_has_it(ranges, refers):
    rows = imported(table("Melee fumbles", ranges), like=CLASSIC)["melee-fumble"].rows
    assert bool(rows["4"].see) == refers


def test_a_row_takes_steps_once_and_only_if_its_twins_agree():
    rows = imported(table("Melee criticals", ["2-10", "11", "11", "12"]), like=CLASSIC)["melee-critical"].rows
    assert {key: bool(row.steps) for key, row in rows.items()} == {
        "2-10": False,
        "11": True,
        "11_2": False,
        "12": True,
    }


@pytest.mark.parametrize(
    ("name", "table_id"),
    [("¡Caída rápida!", "caida-rapida"), ("Mud", "mud-2"), ("Con", "con-2"), ("🎲", "table")],
)
def test_an_id_is_free_and_can_be_a_file_name(name, table_id):
    assert unused_id(name, {"mud"}) == table_id
