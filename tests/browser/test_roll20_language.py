"""Character sheets, other Mods and the whole pack language, through the Roll20 Mod and extension."""

from contextlib import closing

import pytest
from playwright.sync_api import expect

from tests.browser.chromium import eventually
from tests.browser.roll20 import Roll20

PACK = """
format = 1
name = "Cuts"
settings = { check = "1d1", implied_damage = false, damage_types = ["slashing", "piercing", "fire"] }
labels.slashing = "cortante"

[conditions.bleeding]
name = "Bleeding"
marker = "half-heart"
stacks = "add"
on_turn_start = [{ do = "damage", amount = "@value", type = "bleed" }]

[conditions.rattled]
name = "Rattled"
marker = "screaming"
status = "frightened"
modifiers = { attack = -2 }
disadvantage = ["attack"]

[conditions.scarred]
name = "Scarred"
marker = "broken-skull"

[conditions.poisoned]
name = "Poisoned"
marker = "skull"
on_turn_end = [{ do = "damage", amount = "@self.dose" }]

[actions.bind]
name = "Bind"
steps = [{ do = "remove", name = "bleeding" }, { do = "heal", amount = 50 }]

[actions.drink]
name = "Drink"
steps = [{ do = "condition", name = "poisoned" }]

[tables.spell]
name = "Spell"
on = ["melee-critical", "ranged-critical"]
if = ["weapon.tag.spell"]
who = "target"
roll = "1d1"
rows.1 = { text = "It burns.", steps = [{ do = "damage", amount = 1 }] }

[tables.cut]
name = "Cut"
on = ["melee-critical"]
if = ["weapon.type.slashing"]
who = "target"
roll = "1d1"

[tables.cut.rows.1]
text = "A deep cut."
steps = [
  { do = "damage" },
  { do = "condition", name = "bleeding", value = 2, turns = 5 },
  { do = "note", text = "Push them back." },
]

[tables.blow]
name = "Blow"
on = ["melee-critical", "ranged-critical"]
who = "target"
roll = "1d1"

[tables.blow.rows.1]
text = "A heavy blow."
steps = [{ do = "damage", amount = "10 - @self.con_save" }]

[tables.slip]
name = "Slip"
on = ["melee-fumble"]
roll = "1d1"
rows.1 = { text = "Oops.", steps = [{ do = "condition", name = "rattled", until = "attack" }] }

[tables.jinx]
name = "Jinx"
on = ["ranged-fumble"]
roll = "1d1"
rows.1 = { text = "Bad luck.", steps = [{ do = "attribute", name = "luck", add = -1 }] }

[tables.fall]
name = "Fall"
on = ["down"]
who = "target"
roll = "1d1"
rows.1 = { text = "A scar.", steps = [{ do = "condition", name = "scarred", time = "2 days" }] }
"""


@pytest.fixture
def roll20(playwright, process, pifia, tmp_path):
    assert pifia("export", "roll20", "--out", tmp_path).status == 0
    with closing(Roll20(playwright, process, tmp_path)) as roll20:
        yield roll20


def test_a_sheets_criticals_and_fumbles_are_offered_to_the_gm_and_played_once(roll20):
    game = roll20.play(PACK, address="/editor")
    player = game.open("chat.html?user=player")
    game.gm.evaluate("fake.unarchivedId = '-the-same-for-all'")
    game.roll("save2014", 20)
    game.roll("fireball2014", 20)
    game.roll("attack2014", faces=[20, 9], mode="disadvantage")
    game.roll("attack2014", faces=[1, 20], mode="advantage", damage=4)
    game.shows("Ana rolled a natural 20 with Longsword.")
    expect(game.buttons("Melee critical")).to_have_count(1)
    game.has("orc", 40, "red")
    game.click("Melee critical", "orc")
    game.has("orc", 33, "red,half-heart@2")
    game.shows("{{To do=For the GM: Push them back.}}")
    game.click("Melee critical", "imp")
    game.shows("already been played")
    game.has("imp", 9, "")

    # A status takes the game's own marker, and its modifiers are recalled at the attack that ends it.
    markers = '[{"name": "Frightened", "tag": "Frightened::42"}]'
    game.sandbox.evaluate("(_token_markers) => fake.campaign.set({ _token_markers })", markers)
    game.roll("checkPf2", 1)
    game.click("Melee fumble")
    game.has("ana", 30, "Frightened::42")
    game.roll("attack2014", faces=[12])
    game.shows("Remember, for Ana: Rattled", player)
    game.shows("Modifiers: attack -2. Disadvantage: attack.", player)
    game.has("ana", 30, "")

    # A whispered roll by an NPC with no name: the GM picks it, and players read nothing of it.
    game.roll("npcAttack2014", faces=[1], whispered=True)
    game.shows("Someone rolled a natural 1 with Greataxe.")
    game.click("Melee fumble", "imp")
    game.shows("Imp: Rattled")
    game.has("imp", 9, "Frightened::42")
    game.use(game.macros()["Pifia-Conditions"], selected="imp")
    game.shows("Remember, for Imp: Rattled")
    game.say("all is said")
    game.shows("all is said", player)
    assert "Imp" not in player.inner_text("body")
    assert player.get_by_role("button", name="critical").count() == 0

    # Any other sheet is taught, and the pack judges its dice.
    game.say("!pifia set attack_roll default To hit")
    game.shows("attack_roll = default To hit")
    game.sandbox.evaluate("fake.roll('template', 'default', { 'To hit': fake.inline('2d6+1', 6, 6) })")
    game.shows("Ana rolled a natural 12.")
    game.click("Melee", "orc")
    game.click("cortante")
    game.click("Answer", "3")
    game.has("orc", 30, "red,half-heart@4")


def test_wounds_bleed_as_another_mod_moves_the_tracker_and_heal_and_scar(roll20):
    game = roll20.play(PACK)
    player = game.open("chat.html?user=player")
    game.change("imp", layer="gmlayer")
    game.turns("ana", "imp", "orc", by_mod=True)
    game.critical(damage="5 cortante")
    game.has("orc", 35, "red,half-heart@2")
    game.turns("orc", "ana", "imp", by_mod=True)  # Past the hidden imp, as `NextVisible` in TurnMarker1.js.
    game.has("orc", 33, "red,half-heart@2")
    game.turns("imp", "orc", "ana", by_mod=True)
    game.has("orc", 35, "red,half-heart@2")
    game.critical(damage="5[fire] spell")
    game.has("orc", 34, "red,half-heart@2")

    game.use(game.macros()["Pifia-Bind"], selected="orc")
    game.has("orc", 40, "red")
    game.click("Undo")
    game.has("orc", 34, "red,half-heart@2")

    # A turn asks a question, about a token whose turn is over and that only the GM can see.
    game.use(game.macros()["Pifia-Drink"], selected="imp")
    game.has("imp", 9, "skull")
    for order in ("orc ana imp", "ana imp orc", "imp orc ana"):
        game.turns(*order.split())
    game.has("orc", 32, "red,half-heart@2")
    game.change("orc", bar1_value=2)
    game.turns("orc", "ana", "imp")
    game.has("orc", 0, "red,half-heart@2")
    game.click("Answer", "4")
    game.has("imp", 5, "skull")

    # Falling is noticed whoever causes it: Pifia, the GM or another Mod.
    game.shows("Orc is down")
    game.click("Roll for it")
    game.has("orc", 0, "red,half-heart@2,broken-skull")
    game.sandbox.evaluate("fake.change('ana', 'bar1_value', '-3')")
    game.shows("Ana is down")
    game.change("imp", bar1_value=0)
    game.shows("Imp is down")
    expect(game.buttons("Roll for it")).to_have_count(3)

    game.say("!pifia time soon")
    game.shows("!pifia time 8 hours")
    game.say("!pifia time 47 hours")
    expect(game.cards().last).to_contain_text("23 hours")
    game.use(game.macros()["Pifia-Time-passes"], damage="60")
    game.has("orc", 0, "red,half-heart@2")
    game.click("Undo")
    game.has("orc", 0, "red,half-heart@2,broken-skull")
    assert "Imp" not in player.inner_text("body")


def test_a_2024_sheet_is_read_and_written_and_a_2014_npc_is_read(roll20):
    game = roll20.play(PACK)
    sheet = {"name": "Rhea", "controlledby": "player", "charactersheetname": "dnd2024byroll20"}
    game.create("character", _id="ranger", **sheet)
    game.create("graphic", _id="rhea", name="Rhea", represents="ranger", bar1_value=22, bar1_link="hp")
    game.create("character", _id="brute", name="Orc")
    for name, current in {"npc": "1", "npc_con_save": "", "constitution_mod": 3}.items():
        game.create("attribute", _characterid="brute", name=name, current=current)
    game.change("orc", represents="brute")
    game.say("!pifia set luck user.luck")

    def sheet_has(name, value):
        eventually(lambda: game.sandbox.evaluate("(name) => Number(fake.beacon[name])", name), value)

    game.roll("roll2024", faces=[4, 19], mode="Advantage", critical=True)
    game.click("Ranged critical", "orc")
    game.has("orc", 33, "red")

    game.roll("npcAttack2014", faces=[20], name="Orc")
    game.shows("Orc rolled")
    game.click("Ranged critical", "rhea")
    game.has("rhea", 16, "")
    sheet_has("hp", 16)
    game.click("Undo")
    sheet_has("hp", 22)

    game.roll("roll2024", faces=[1])
    game.click("Ranged fumble")
    sheet_has("user.luck", 2)
    game.click("Undo")
    sheet_has("user.luck", 3)

    # What the sheet refuses is left to the GM, and an undo doesn't give it back.
    game.sandbox.evaluate("fake.sheetIsLocked = true")
    game.say("!pifia roll ranged-fumble rhea")
    game.shows("The sheet did not take this")
    game.sandbox.evaluate("fake.sheetIsLocked = false")
    game.click("Undo")
    game.say("!pifia roll ranged-critical orc rhea")
    sheet_has("hp", 16)
    sheet_has("user.luck", 3)


def test_free_macros_read_any_bar_and_pass_time(roll20):
    game = roll20.play(PACK, mod=False, address="/editor")
    game.popup.get_by_text("Macros for a free account").click()
    game.popup.get_by_label("Bar that holds the HP").select_option("3")
    eventually(lambda: game.popup.evaluate("chrome.storage.local.get('bar')"), {"bar": 3})

    def use(name, **options):
        game.use(game.popup.get_by_label(name, exact=True).input_value(), **options)

    use("Critical", damage="7 cortante")
    game.shows("Push them back.")
    [critical] = game.history("roll20")
    assert (critical["effects"][0]["before"], critical["effects"][0]["after"]) == (4, 0)
    use("Fumble")
    use("It has attacked")
    use("It is down")
    use("Time passes", damage="2880")
    eventually(
        lambda: [(e["condition"], e["op"]) for each in game.history("roll20")[1:] for e in each["effects"]],
        [("rattled", "add"), ("rattled", "remove"), ("scarred", "add"), ("scarred", "remove")],
    )
