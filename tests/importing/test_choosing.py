"""Which of a document's numbered things are tables, and what they are called."""

import pytest

from pifia.importing import import_tables
from tests.importing.reading import read, refusal

LIST = "1. Sore wrist.\n2. Numb thumb.\n3. Torn sleeve.\n4. Bent finger.\n"
GRID = "| | |\n|-|-|\n|1|Sore wrist.|\n|2|Numb thumb.|\n|3|Torn sleeve.|\n|4|Bent finger.|\n"
ROLLED = "|d4|Effect|\n|-|-|\n|1-4|Trip|\n"
NOT_TABLES = [
    "## How wounds work\n1. Damage piles up.\n2. Armour helps.\n3. Scars stay.\n4. Rest mends.\n",
    "## Críticos\n1. Tira 1d6.\n2. Suma tu nivel.\n3. Aplica el resultado.\n4. Anota la herida.\n",
    "## Guide\n1. Combat ..... 3\n2. Magic ..... 9\n3. Travel ..... 14\n4. Gear ..... 20\n",
    "## Wolf\nLife 5, bite (1d4)\n- Howls.\n- Circles.\n- Waits.\n- Flees.\n",
    "## Ogre\nClub (1d4)\n- Big.\n- Slow.\n- Dim.\n- Loud.\n",
    "## Phases\nEach side rolls a d4 to go first.\n1. Spells.\n2. Arrows.\n3. Moves.\n4. Blows.\n",
    "## Arms\n|Weapon|Damage|\n|-|-|\n|Sling|d4|\n|Bow|d6|\n|Fist|1|\n",
    "## Nerve\n|Troops|Roll to flee|\n|-|-|\n|Green|6+|\n|Old|8+|\n",
    "## Rats (2d6)\n- Swarm.\n- Squeak.\n",
]


def names(text):
    return [name for name, *_ in read("t.md", text).tables]


@pytest.mark.parametrize("table", [LIST, GRID])
@pytest.mark.parametrize("other", NOT_TABLES)
def test_the_table_is_kept_and_the_other_list_is_not(table, other):
    assert names(f"## Hand\n{table}\n{other}") == names(f"{other}\n## Hand\n{table}") == ["Hand"]


@pytest.mark.parametrize("text", NOT_TABLES)
def test_such_a_list_alone_is_refused(text):
    assert "has no table to roll on" in refusal("t.md", text)


def test_a_list_of_the_headings_is_the_contents():
    parts = ["Hand", "Foot", "Head", "Back"]
    contents = "# Wounds\n" + "".join(f"{n}. [{part}](#{n})\n" for n, part in enumerate(parts, 1))
    assert names(contents + "".join(f"## {part}\n{LIST}" for part in parts)) == parts


def test_a_short_list_that_leads_to_its_table_is_steps():
    steps = "1. The attack hits.\n2. Damage doubles.\n3. Armour is ignored.\n4. The foe suffers.\n"
    assert names(f"# Critical hits\n{steps}\n## Effects\n{ROLLED}") == ["Effects"]


@pytest.mark.parametrize(
    ("first", "second"),
    [
        (LIST, LIST),
        (ROLLED, GRID),
        (f"{LIST}5. Stiff arm.\n6. Lost nail.\n", LIST),
        ("- Ow.\n- Ouch.\n- Argh.\n- Oof.\n",) * 2,
    ],
)
def test_a_sibling_need_not_name_its_dice(first, second):
    dice = "d6" if "6." in first else "d4"
    assert names(f"## Cold ({dice})\n{first}\n## Heat\n{second}") == ["Cold", "Heat"]


def test_a_list_that_is_kept_for_want_of_better_is_pointed_out():
    assert "Nothing says that “Hand” is rolled on" in read("t.md", f"# Hand\n{LIST}").notices[0]


def test_dice_that_are_only_mentioned_must_fit():
    assert read("t.md", f"# Hand\nWhen you roll a 1 on the d20, look here.\n{LIST}").dice == "1d4"


@pytest.mark.parametrize(
    ("front", "name"),
    [
        ("---\ntitle: 'Mud'\ntags:\n  - rules\n---", "Mud"),
        ('+++\ntitle = "Mud"\n+++', "Mud"),
        ("---\nlayout: post\nweight: 3\n---", "t"),
        ("---\ntitle: Rules\n---\n## Mud", "Mud"),
    ],
)
def test_front_matter_gives_only_its_title(front, name):
    assert names(f"{front}\n\n{ROLLED}") == [name]


def test_tables_under_one_heading_go_by_their_labels_or_their_columns():
    assert names(f"# Rules\n**Mud**\n\n{ROLLED}\nIce:\n\n{ROLLED}") == ["Mud", "Ice"]
    assert names("\n".join(ROLLED.replace("Effect", name) for name in ("Mud", "Ice"))) == ["Mud", "Ice"]


@pytest.mark.parametrize("row", ["{}: {}\n", "|Roll|Effect|\n|-|-|\n|{}|{}|\n"])
def test_a_table_goes_on_under_another_heading(row):
    rows = {"1-10": "Graze", "11-19": "Cut", "20": "Maim"}
    text = "# Blows\n" + "".join(f"## Part {text}\n{row.format(key, text)}" for key, text in rows.items())
    assert read("t.md", text).tables == [("Blows", "1d20", rows)]


def test_numbered_chapters_are_not_rows():
    assert names(f"# Tables (d2)\n## 1. Mud\n{ROLLED}\n## 2. Ice\n{ROLLED}") == ["1. Mud", "2. Ice"]


@pytest.mark.parametrize("mark", ["-", "1."])
def test_an_unnumbered_item_may_take_several_lines(mark):
    rows = read("t.md", f"# Mud (d3)\n{mark} Trip\n   and fall.\n\n{mark} Slip.\n{mark} Drop.\n").rows
    assert rows == {"1": "Trip and fall.", "2": "Slip.", "3": "Drop."}


def test_a_list_that_may_be_no_table_takes_no_attack():
    notices = []
    text = b"# Fumbles\n1. They are rare.\n2. They are funny.\n"
    (table,) = import_tables([("t.md", text)], notices).tables.values()
    assert "on" not in table
    assert "No attack will roll it until you say so" in notices[0].say("en")


def test_a_short_list_over_its_sections_tables_is_steps_though_none_names_dice():
    steps = "1. They fall.\n2. A place is hit.\n3. It is a wound.\n4. Friends may help.\n"
    rows = "| Wound | Effect |\n|-|-|\n| 1 | Ringing ears |\n| 2 | Split lip |\n| 3 | Out cold |\n"
    assert [name for name, _, _ in read("t.md", f"# Wounds\n{steps}\n## Head\n{rows}").tables] == ["Head"]
