"""The whole pack language in the console: shown rightly, played, and never lost by a form."""

import pytest
from playwright.sync_api import expect

from pifia_schemas.pack import load_pack
from tests.browser.chromium import press
from tests.browser.console import Console
from tests.browser.sentences import Sentences

HOUSE = """extends = "d20"
settings.critical = { all = ["@natural % 11 == 0"] }

[conditions.gushing]
name = "Gushing"
stacks = "add"
on_turn_start = [{ do = "damage", amount = "@value + @self.frailty" }]

[tables.cuts]
name = "Cuts"
on = ["melee-critical", "down"]
if = ["weapon.type.slashing"]
who = "target"
roll = "1d12"
add = "@attacker.luck"
clamp = true
rows.1-9.text = "A long line."
rows.1-9.steps = [
  { do = "condition", name = "gushing", value = 2 },
  { do = "heal", who = "attacker", amount = "3" },
  { do = "note", text = { es = "Empuja a {token}.", en = "Shove {token}." } },
]

[tables.cuts.rows.10-14]
name = "Two\\nlines"
text = "It reaches the bone."
check = { attribute = "grit", at_least = "8 + @attacker.level" }
see = { row = 1, all = ["check_failed", "@target.hp > 2"] }

[[tables.cuts.rows.10-14.steps]]
do = "check"
at_least = "10 + @attacker.level"
all = ["@target.hp > 0", "weapon.magical"]
passed = [{ do = "damage", times = "1d2", ordinary = false }, { do = "item", name = "hat", change = "taken" }]
failed = [
  { do = "check", at_most = 0, failed = [{ do = "note", text = { es = "Uno\\ndos", en = "One\\ntwo" } }] },
  { do = "condition", name = "prone", attributes = { luck = "-1d4", grit = 0 } },
]

[tables.own_die]
name = "Own die"
roll = "1d(@attacker.crit_die)"
rows.1-8.text = "Ouch."
"""


@pytest.fixture
def own(process):
    file = process.data / "packs" / "classic.toml"
    file.parent.mkdir(parents=True)
    file.write_text(HOUSE, "utf-8")
    return file


@pytest.fixture
def console(pages, process, own):
    return Console(pages, process.start())


def open_cuts(console):
    console.go("Tables").field("Table").select_option("cuts")
    console.shows("A long line.")


def test_an_edit_deep_in_a_row_changes_that_alone(console, own):
    open_cuts(console)
    console.press("Edit: 10–14")
    Sentences(console.page).fill("Text", "Three").save()
    assert own.read_text("utf-8") == HOUSE.replace('"One\\ntwo"', '"Three"')


def test_a_new_check_gets_a_branch_and_a_typed_guard(console, own):
    console.go("Tables").field("Table").select_option("own_die")
    console.shows("no fixed chances")
    console.press("Edit: 1–8")
    form = Sentences(console.page)
    check = form.add_step("Makes some other roll").fill("Number needed", "10 + @self.luck")
    check.add_clause("unless …", "something typed as in a pack's file")
    console.page.keyboard.type("@self.hp <= 0")
    check.add_step("Heals", "Add a step for a failure").fill("Amount", "2")
    form.save()
    assert load_pack(own).tables["own_die"].rows["1-8"].model_dump(exclude_defaults=True)["steps"] == [
        {
            "do": "check",
            "unless": ["@self.hp <= 0"],
            "at_least": "10+@self.luck",
            "failed": [{"do": "heal", "amount": "2"}],
        }
    ]


def test_a_form_left_open_does_not_overwrite_a_later_edit(console, own):
    open_cuts(console)
    console.press("Edit: 1–9")
    console.page.get_by_label("What is read out").first.fill("Mine")
    theirs = HOUSE.replace("value = 2", "value = 12")
    own.write_text(theirs, "utf-8")
    console.press("Save")
    console.shows("changed elsewhere")
    expect(console.page.get_by_label("What is read out").first).to_have_value("Mine")
    assert own.read_text("utf-8") == theirs


def test_set_up_and_the_triggers_keep_the_packs_guards(console, own):
    console.go("Set-up").shows("its own rule for what is a critical")
    console.field("Fumbles on").select_option(label="1–2 on a d20")
    console.shows("Saved, and already in play.")
    open_cuts(console)
    console.page.get_by_text("What this table is rolled for").click()
    console.field("Ranged critical").check()
    console.field("Table").select_option("fumble")
    expect(console.field("Ranged critical")).not_to_be_checked()
    console.field("Melee critical").check()
    expect(console.go("Play").page.get_by_role("button", name="Melee critical")).to_be_visible()
    open_cuts(console)
    pack = load_pack(own)
    assert (pack.settings.critical.all_of, pack.settings.fumble.width) == (["@natural % 11 == 0"], 2)
    assert pack.tables["cuts"].on == ["melee-critical", "ranged-critical", "down"]
    assert pack.candidates("ranged-critical") == ["cuts", "critical"]


def test_a_table_shows_its_rules_and_its_odds_read_both_tokens(console):
    open_cuts(console)
    expect(console.page.locator(".rules")).to_contain_text("nearest row")
    expect(console.field("Type of damage")).to_have_value("")
    console.field("luck (Attacker)").fill("-20")
    expect(console.page.locator(".odds tr", has_text="Gushing")).to_contain_text("100.0%")
    expect(console.page.locator(".left-out")).to_contain_text("whatever Gushing may do later on")
    console.go("GM screen").shows("nearest row")


def test_a_guarded_table_is_played_with_its_note_its_healing_and_its_turns(console):
    def answer(number):
        console.page.locator(".question input").fill(str(number))
        console.event("Answer")

    console.go("Play").hp("Ana", "10")
    console.roll("Melee critical", table=3)
    console.event("slashing")
    answer(0)
    expect(console.cards.first.locator(".note")).to_have_text("For the GM: Shove Orc.")
    console.has("Ana", 13)
    console.event("Next turn")
    console.event("Next turn")
    answer(1)
    expect(console.field("HP: Orc")).to_have_value("27")
    press(console.cards.first, "Undo")
    expect(console.field("HP: Orc")).to_have_value("30")
    console.press("Lower by one: Gushing 2")
    console.has("Orc", 30, ["Gushing 1"])
    console.press("Rest and time")
    console.event("Let it pass")
    console.has("Ana", 24)
