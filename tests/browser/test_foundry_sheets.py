"""Damage, conditions and numbers on the game systems' own sheets."""

import pytest
from playwright.sync_api import expect

from tests.browser.chromium import eventually, press
from tests.browser.sheets import (
    ANA,
    GOBLIN,
    add_item,
    attack,
    call,
    change,
    inflict,
    newest_only,
    roll_table,
    start,
    undo,
)

PACK = """
extends = "d20"
[conditions.rattled]
name = "Rattled"
modifiers = { con_save = -2, ac = -1, attack = -1, luck = -3 }
disadvantage = ["con_save"]
advantage = ["attacks_against"]
[conditions.drained]
name = "Drained"
modifiers = { max_hp = -5 }
[conditions.cowed]
name = "Cowed"
stacks = "add"
status = "frightened"
modifiers = { con_save = "-@value" }

[tables.critical]
roll = "1d1+30"
[tables.critical.rows.31-55]
steps = [{ do = "damage" }]
[tables.fumble]
roll = "1d1+60"

[tables.tricks]
name = "Tricks"
who = "target"
roll = "1d6"
rows.1 = { text = "Fire.", steps = [{ do = "damage", amount = 8, type = "fire" }] }
rows.2 = { text = "Mended.", steps = [{ do = "heal", amount = 4 }] }
rows.3 = { text = "Scarred.", steps = [{ do = "attribute", name = "face", add = -1 }] }
rows.4.text = "Read."
rows.4.steps = [
  { do = "damage", amount = "@self.con_save + @self.ac + @self.level", if = ["tag.humanoid"] },
]
rows.5 = { text = "Burnt up.", steps = [{ do = "damage", amount = 8, type = "fire" }, { do = "kill" }] }
rows.6.text = "Storm."
rows.6.steps = [
  { do = "damage", amount = 4, type = "lightning" },
  { do = "damage", amount = 2, type = "bleed" },
]
"""
HP = f"(({{ value, temp }}) => [value, temp])({GOBLIN}.system.attributes.hp)"


def dnd5e_item(kind, parts, **system):
    activity = {"type": "attack", "damage": {"parts": parts}}
    return {"type": kind, "name": kind, "system": {"activities": {"dnd5eactivity000": activity}, **system}}


def pf2e_sword(**damage):
    system = {
        "damage": {"dice": 1, "die": "d1", "damageType": "slashing", **damage},
        "runes": {"potency": 1, "striking": 0, "property": ["flaming"]},
        "traits": {"value": ["magical", "versatile-p"]},
        "equipped": {"carryType": "held", "handsHeld": 2},
        "group": "sword",
    }
    return {"type": "weapon", "name": "Longsword", "system": system}


@newest_only
def test_dnd5e_resists_and_the_preview_the_card_and_undo_all_know(foundry):
    gm = start(foundry, PACK, "dnd5e", preview=True)
    change(gm, {"attributes.hp.temp": 3})
    cards = 0
    for trait, taken, left in (("di", 0, [20, 3]), ("dr", 4, [19, 0]), ("dv", 16, [7, 0])):
        change(gm, {f"traits.{name}.value": ["fire"] if name == trait else [] for name in ("di", "dr", "dv")})
        roll_table(gm, "tricks", 1)
        expect(gm.dialog).to_contain_text(f"After resistances and weaknesses: {taken}.")
        press(gm.dialog, "Apply")
        gm.settles(cards=cards + 1)
        expect(gm.cards.last).to_contain_text(f"After resistances and weaknesses: {taken}.")
        assert gm.read(HP) == left
        cards = undo(gm)
        assert gm.read(HP) == [20, 3]

    # Healing stops at the maximum, and undoing it leaves the temporary HP alone.
    change(gm, {"attributes.hp.value": 18, "traits.di.value": ["fire"]})
    roll_table(gm, "tricks", 2)
    press(gm.dialog, "Edit")
    expect(gm.dialog.get_by_role("spinbutton")).to_have_value("2")
    gm.dialog.get_by_role("spinbutton").fill("9")
    press(gm.dialog, "Apply")
    gm.settles(cards=cards + 1)
    assert gm.read(HP) == [20, 3]
    cards = undo(gm)
    assert gm.read(HP) == [18, 3]

    roll_table(gm, "tricks", 5)
    press(gm.dialog, "Apply")
    gm.settles(cards=cards + 1)
    assert gm.read(HP) == [0, 0], "no immunity saves whoever the table kills"


@newest_only
def test_dnd5e_weapons_have_types_and_spells_are_upcast(foundry):
    gm = start(foundry, PACK, "dnd5e")
    change(gm, {"traits.dr": {"value": ["slashing", "fire"], "bypasses": ["mgc"]}})
    parts = [
        {"number": 7, "denomination": 1, "types": ["slashing"]},
        {"number": 4, "denomination": 1, "types": ["fire"]},
    ]
    for count, (properties, left) in enumerate([([], 15), (["mgc"], 7)], 1):
        sword = dnd5e_item("weapon", parts, properties=properties, type={"value": "martialM"})
        attack(gm, add_item(gm, sword))
        gm.settles(cards=count)
        assert gm.hp("gob1") == left

    bolt = [{"number": 2, "denomination": 1, "types": ["radiant"], "scaling": {"mode": "whole", "number": 1}}]
    spell = add_item(gm, dnd5e_item("spell", bolt, level=1))
    change(gm, {"attributes.hp.value": 20})
    # Up to 5.2 the usage card keeps the scaling in its flags.
    usages = [({"flags": {"dnd5e": {"scaling": 1}}}, 17), ({"type": "usage", "system": {"scaling": 3}}, 12)]
    for count, (usage, left) in enumerate(usages, 3):
        message = attack(gm, spell, card=gm.post(**usage))
        gm.settles(cards=count)
        assert gm.hp("gob1") == left
    weapon = call(gm, "record", resolution=f"msg-{message}")["weapon"]
    assert (weapon["damage"], "spell" in weapon["tags"]) == ("5d1[radiant]", True)


def test_dnd5e_conditions_are_its_own_and_modifiers_count_once(foundry):
    gm = start(foundry, PACK, "dnd5e")
    statuses = f"[...{GOBLIN}.statuses].filter((status) => !status.startsWith('pifia'))"
    change(gm, {"traits.ci.value": ["poisoned"], "abilities.con.value": 16, "details.cr": 2})
    change(gm, {"attributes.exhaustion": 1})
    gm.run(f"await {GOBLIN}.toggleStatusEffect('prone', {{ active: true }})")
    for condition in ("prone", "stunned", "poisoned", "rattled"):
        inflict(gm, condition)
    inflict(gm, "exhaustion", value=2)
    gm.settles(cards=5)
    expect(gm.cards.nth(2)).to_contain_text("Goblin is immune: Poisoned.")
    assert gm.read(statuses) == ["prone", "stunned", "incapacitated"]
    assert gm.icons("gob1") == ["prone", "Prone", "Stunned", "Rattled (luck -3)", "Exhaustion 2"]
    sheet = gm.read(f"{GOBLIN}.system")
    assert (sheet["abilities"]["con"]["save"]["value"], sheet["attributes"]["ac"]["value"]) == (1, 9)
    assert (sheet["bonuses"]["rsak"]["attack"].strip(), sheet["attributes"]["exhaustion"]) == ("-1", 3)
    saves = f"['con', 'wis'].map((ability) => {GOBLIN}._advantageMode('SavingThrow', {{ ability }}))"
    gm.target("gob1")
    assert (gm.read(saves), gm.read(f"{ANA}._advantageMode('attack')")) == ([-1, 0], 1)

    roll_table(gm, "tricks", 4)
    gm.settles(cards=6)
    assert gm.hp("gob1") == 20 - (1 + 9 + 2)

    gm.run(f"for (const icon of {GOBLIN}.effects.filter((e) => e.flags.pifia)) await icon.delete()")
    gm.settles(cards=10)
    assert (gm.read(statuses), gm.read(f"{GOBLIN}.system.attributes.exhaustion")) == (["prone"], 1)


@newest_only
def test_pf2e_deals_typed_damage_without_a_card_of_its_own(foundry):
    gm = start(foundry, PACK, "pf2e", lang="es", preview=True)
    resistances = [
        {"type": "physical", "value": 3, "exceptions": ["magical"]},
        {"type": "electricity", "value": 3},
    ]
    change(gm, {"attributes.resistances": resistances, "attributes.immunities": [{"type": "fire"}]})
    # More than the rune's 1d6 of fire, so that what is taken never equals what was rolled.
    change(gm, {"attributes.weaknesses": [{"type": "slashing", "value": 7}]})
    change(gm, {"attributes.hp": {"temp": 2, "sp": {"value": 3, "max": 3}}})
    gm.run("game.pf2e.settings.variants.stamina = true")
    whole = f"{GOBLIN}.system.attributes.hp"
    before = gm.read(whole)
    sword = add_item(gm, pf2e_sword(persistent={"number": 1, "faces": 4, "type": "acid"}))
    attack(gm, sword)
    expect(gm.dialog).to_contain_text("Tras resistencias y debilidades: 12.")
    press(gm.dialog, "Aplicar")
    gm.settles(cards=1)
    assert gm.read(whole) == {"value": 13, "max": 20, "temp": 0, "sp": {"value": 0, "max": 3}}
    assert gm.read("game.messages.contents.length") == 2
    undo(gm, "Deshacer")
    assert gm.read(whole) == before

    # Its lightning is called electricity, and its bleed must hurt at once.
    gm.run("await game.settings.set('pifia', 'preview', false)")
    change(gm, {"attributes.resistances": resistances[1:], "attributes.hp": {"temp": 0, "sp.value": 0}})
    roll_table(gm, "tricks", 6)
    gm.has("gob1", hp=17)
    spell = {"type": "spell", "name": "Ray", "system": {"damage": {"0": {"formula": "4d1", "type": "acid"}}}}
    attack(gm, add_item(gm, spell))
    gm.has("gob1", hp=13)


@newest_only
def test_pf2e_conditions_have_values_and_a_weapon_falls(foundry):
    gm = start(foundry, PACK, "pf2e")
    saves = {"fortitude": {"value": 7}, "reflex": {"value": 7}, "will": {"value": 3}}
    change(gm, {"saves": saves, "traits.value": ["goblin", "humanoid"], "details.level.value": -1})
    change(gm, {"attributes.immunities": [{"type": "stunned"}]})
    theirs = {
        "type": "condition",
        "name": "Frightened",
        "system": {"slug": "frightened", "value": {"value": 1}},
    }
    gm.run(f"await {GOBLIN}.createEmbeddedDocuments('Item', [it])", theirs)
    for condition in ("grappled", "stunned", "rattled", "cowed", "cowed"):
        inflict(gm, condition)
    gm.settles(cards=5)
    assert gm.read(f"{GOBLIN}._conditions()") == {"grabbed": None, "frightened": 2}
    assert gm.read(f"{GOBLIN}._rollsTwice()") == ["fortitude lower"]
    assert gm.icons("gob1") == ["Grappled", "Rattled (luck -3; advantage: attacks against them)", "Cowed 2"]
    roll_table(gm, "tricks", 4)
    gm.settles(cards=6)
    assert gm.hp("gob1") == 20 - ((7 - 2 - 2) + (10 - 1 - 2) - 1)
    gm.run(f"for (const icon of {GOBLIN}.items.filter((e) => e.flags.pifia)) await icon.delete()")
    gm.settles(cards=9)
    assert gm.read(f"{GOBLIN}._conditions()") == {"frightened": 1}

    sword = add_item(gm, pf2e_sword())
    grip = f"foundry.utils.fromUuidSync('{sword}').system.equipped"
    attack(gm, sword, natural=1)
    gm.settles(cards=10)
    assert gm.read(grip) == {"carryType": "dropped", "handsHeld": 0}
    undo(gm)
    assert gm.read(grip) == {"carryType": "held", "handsHeld": 2}

    inflict(gm, "drained", until="dex_save")
    gm.has("gob1", icons=["Drained, until their next Dexterity save roll"])
    assert gm.read(f"{GOBLIN}.system.attributes.hp.max") == 15
    context = {"type": "saving-throw", "domains": ["reflex", "dex-based", "saving-throw", "all"]}
    gm.post("gob1", flags={"pf2e": {"context": context}}, rolls=[{"total": 9, "dice": []}])
    gm.has("gob1", icons=[])


@newest_only
def test_a_number_that_the_sheet_works_out_is_never_written(foundry):
    gm = start(foundry, PACK, "pf2e", fields={"face": "abilities.cha.mod"})
    change(gm, {"build.attributes.boosts": {"1": ["str", "dex", "con", "cha"]}})
    stored = f"{GOBLIN}.toObject().system"
    before = gm.read(stored)
    roll_table(gm, "tricks", 3)
    gm.settles(cards=1)
    gm.is_told("Goblin's sheet works face out for itself")
    assert (gm.read(stored), gm.read(f"{GOBLIN}.system.abilities.str.mod")) == (before, 1)
    assert gm.read(f"{GOBLIN}.flags.pifia.changes") == {"face": -1}
    undo(gm)
    assert (gm.read(stored), gm.read(f"{GOBLIN}.flags.pifia.changes")) == (before, {"face": 0})

    gm.run(
        "await game.settings.set('pifia', 'fields', { hp: 'saves.will.value', face: 'attributes.hp.max' })"
    )
    roll_table(gm, "tricks", 1)
    gm.is_told("Goblin's sheet works saves.will.value out for itself")
    assert gm.read(stored) == before
    roll_table(gm, "tricks", 3)
    eventually(lambda: gm.read(stored)["attributes"]["hp"]["max"], 19)


@newest_only
@pytest.mark.parametrize(
    ("system", "choice", "pack"), [("dnd5e", "Use d20", "d20"), ("pf2e", "Keep mine", "classic")]
)
def test_the_wizard_proposes_the_d20_pack(foundry, system, choice, pack):
    foundry.start_bridge = foundry.process.start
    gm = foundry.start(system=system)
    gm.run("void game.modules.get('pifia').api.setUp()")
    press(gm.dialog, "Next")
    press(gm.dialog, choice)
    expect(gm.dialog).to_contain_text("step 2")
    assert call(gm, "configure")["pack"] == pack
    if pack == "d20":
        expect(gm.dialog.get_by_label("Dexterity save").locator(":checked")).to_have_text("From the sheet")
        expect(gm.dialog).to_contain_text("abilities.dex.mod (0, read only)")
