import pytest
from playwright.sync_api import expect

from tests.browser.chromium import press

ITEM = {"uuid": "Actor.heroine.Item.sword"}
TOKEN = "Scene.cave.Token.gob1"
ACTOR = f"{TOKEN}.Actor.goblin"
HP = "fake.token('gob1').actor.system.attributes.hp"


def dnd5e(line, kind, mode="oneHanded", card=None, **result):
    rolls = [{"total": 9, "dice": [], "isCritical": False, "isFumble": False} | result]
    if line == 6:
        system = {"mode": mode, "origin": card, "item": ITEM, "targets": [{"actor": ACTOR, "token": TOKEN}]}
        return {"type": kind, "system": system, "rolls": rolls, "content": kind}
    flags = {"roll": {"type": kind, "attackMode": mode}, "item": ITEM, "targets": [{"uuid": ACTOR}]}
    flags["originatingMessage"] = card
    return {"flags": {"dnd5e": flags}, "rolls": rolls, "content": kind}


def apply_system_damage(seat, message):
    seat.run(
        "await fake.token('gob1').actor.applyDamage(3, { originatingMessage: game.messages.get(it) })",
        message,
    )


@pytest.mark.parametrize("line", [5, 6])
def test_dnd5e_damage_is_dealt_once_and_temporary_hp_come_back_as_such(foundry, line):
    gm = foundry.start(row=7, system="dnd5e")
    gm.run("await fake.token('gob1').actor.update({ 'system.attributes.hp.temp': 5 })")
    gm.post(**dnd5e(line, "save", isCritical=True))
    gm.post(**dnd5e(line, "attack", isCritical=True))
    gm.settles(cards=1)
    apply_system_damage(gm, gm.post(**dnd5e(line, "damage")))
    gm.is_told("has already been dealt")
    assert gm.read(HP) == {"value": 13, "max": 20, "temp": 0}

    press(gm.cards, "Undo")
    gm.settles(cards=2)
    assert gm.read(HP) == {"value": 20, "max": 20, "temp": 5}
    gm.post(**dnd5e(line, "attack", "thrown", isFumble=True))
    expect(gm.cards.last).to_contain_text("Ranged fumble")
    gm.post(**dnd5e(line, "attack"))
    apply_system_damage(gm, gm.post(**dnd5e(line, "damage")))
    assert gm.read(HP)["temp"] == 2


@pytest.mark.parametrize("line", [5, 6])
def test_dnd5e_tells_a_bow_from_a_greatsword_although_both_are_two_handed(foundry, line):
    gm = foundry.start(row=7, system="dnd5e")
    for count, (weapon, title) in enumerate([("martialR", "Ranged fumble"), ("martialM", "Melee fumble")], 1):
        gm.run(
            "await game.actors.get('heroine').items.get('sword').update({ 'system.type.value': it })", weapon
        )
        gm.post(**dnd5e(line, "attack", "twoHanded", isFumble=True))
        gm.settles(cards=count)
        expect(gm.cards.last).to_contain_text(title)


def test_when_the_systems_damage_lands_first_the_gm_is_asked(foundry):
    gm = foundry.start(row=7, system="dnd5e")
    foundry.process.kill()
    gm.post(**dnd5e(5, "attack", isCritical=True))
    apply_system_damage(gm, gm.post(**dnd5e(5, "damage")))
    foundry.start_bridge()
    expect(gm.dialog).to_contain_text("Was its damage already dealt?")
    assert gm.hp("gob1") == 17


def test_a_formula_that_the_bridge_cannot_roll_becomes_a_question(foundry):
    gm = foundry.start(row=7, system="dnd5e")
    gm.run("await game.actors.get('heroine').items.get('sword').update({ 'system.formula': '2d6r<3' })")
    gm.post(**dnd5e(5, "attack", isCritical=True))
    gm.answer(damage=4)
    gm.has("gob1", hp=12)


@pytest.mark.parametrize("place", ["flags", "system"])
def test_pf2e_gets_its_icons_as_items_and_its_damage_once(foundry, place):
    def message(kind, outcome, **more):
        context = {"context": {"type": kind, "outcome": outcome, "target": {"actor": ACTOR, "token": TOKEN}}}
        flags = {"pf2e": {"origin": ITEM, **(context if place == "flags" else {})}}
        return {
            "flags": flags,
            "system": context if place == "system" else {},
            "rolls": [{"total": 3, "dice": []}],
            **more,
        }

    gm = foundry.start(row=3, system="pf2e")
    gm.post(**message("skill-check", "criticalSuccess"))
    gm.post(**message("attack-roll", "criticalSuccess"))
    gm.answer(damage=6)
    gm.settles(cards=2)
    assert (gm.hp("gob1"), gm.icons("gob1")) == (14, ["Prone, 1 turn"])

    button = '<button data-action="applyDamage" data-multiplier="1">Damage</button>'
    gm.post(**message("damage-roll", None, content=f'<p class="damage-application">{button}</p>'))
    for token in ("gob1", "gob2"):
        gm.run("fake.select(it)", token)
        press(gm.page.locator("#chat"), "Damage")
    gm.has("gob2", hp=17)
    assert gm.hp("gob1") == 14


@pytest.mark.parametrize("line", [5, 6])
def test_a_damage_roll_goes_with_its_own_attack_not_the_latest(foundry, line):
    gm = foundry.start(row=7, system="dnd5e")
    gm.post(**dnd5e(line, "attack", card="first", isCritical=True))
    gm.post(**dnd5e(line, "attack", card="second"))
    gm.settles(cards=1)
    for card, hp in (("first", 8), ("second", 5)):
        apply_system_damage(gm, gm.post(**dnd5e(line, "damage", card=card)))
        assert gm.hp("gob1") == hp
