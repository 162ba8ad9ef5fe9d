"""A title takes the weapon buttons only when it is plain, and Pifia says so when it isn't."""

import pytest

from pifia.importing import import_tables

FUMBLES = ["melee-fumble", "ranged-fumble"]
CRITICALS = ["melee-critical", "ranged-critical"]


def uses(*titles):
    """Each table's triggers and subject, and the notices. `A > B` is the title B under the heading A."""
    headings = ["# " + title.replace(" > ", "\n## ") for title in titles]
    text = "".join(f"{each}\n|d4|Effect|\n|-|-|\n|1-4|Trip|\n" for each in headings)
    notices = []
    tables = import_tables([("t.md", text.encode())], notices).tables.values()
    return [(t.get("on", []), t.get("who")) for t in tables], [notice.say("en") for notice in notices]


@pytest.mark.parametrize(
    ("title", "on"),
    [
        *((title, FUMBLES) for title in ("Fumbles", "Tabla de pifias", "Critical miss chart (5e)", "Nat 1")),
        *((title, CRITICALS) for title in ("Critical hits", "Golpes críticos", "💥 Crit table (natural 20)")),
        ("Pifias a distancia", ["ranged-fumble"]),
        ("MeleeFumbles", ["melee-fumble"]),
        ("Melee mishaps", ["melee-fumble"]),
        ("Fumbles > Melee", ["melee-fumble"]),
        ("Ranged attacks > Criticals", ["ranged-critical"]),
        ("Críticos > Tabla", CRITICALS),
    ],
)
def test_a_plain_title_binds(title, on):
    assert uses(title)[0] == [(on, "target" if on[0].endswith("critical") else "attacker")]


@pytest.mark.parametrize(
    "title",
    [
        *("Spell fumbles", "Ranged spell fumbles", "Failed lockpicking", "Cooking fumbles", "Mishaps"),
        *("Pifias de magia", "Fallos al escalar", "Pifias sociales", "Magic > Fumbles", "Fumbles > Spells"),
        *("Criticals and fumbles", "Critical hits and misses"),
    ],
)
def test_a_doubtful_title_binds_nothing_and_says_so(title):
    found, notices = uses(title)
    assert found == [([], None)]
    assert notices[-1].startswith(f"No attack will roll “{title.rpartition(' > ')[2]}” yet.")


@pytest.mark.parametrize("title", ["Critter encounters", "Escritos antiguos", "Mountain ranges", "Fallout"])
def test_a_word_within_another_means_nothing(title):
    assert uses(title) == ([([], None)], [])


@pytest.mark.parametrize("title", ["Fire criticals", "Heridas críticas", "Spell crits", "Criticals > Head"])
def test_an_unbound_critical_still_acts_on_the_target(title):
    assert uses(title)[0] == [([], "target")]


def test_a_narrower_table_does_not_compete_with_the_plain_one():
    assert uses("Fumbles", "Spell fumbles")[0] == [(FUMBLES, "attacker"), ([], None)]


def test_tables_that_compete_are_named_with_what_to_do():
    found, (notice,) = uses("Melee criticals 1", "Melee criticals 2")
    assert found == [([], "target")] * 2
    assert notice.startswith("Melee critical: “Melee criticals 1”, “Melee criticals 2” all claim it")
    assert "under Tables in the console" in notice
