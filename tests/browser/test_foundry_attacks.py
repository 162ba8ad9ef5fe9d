"""Attacks in dnd5e, pf2e and Midi-QOL: each sets its table off once, and its damage lands once.

The fake's `rolling` and `midi` post messages as the real ones do. Row 7 deals double damage, which is 12
with the sword in dnd5e.
"""

import pytest
from playwright.sync_api import expect

from tests.browser.chromium import eventually, press

on_v13 = pytest.mark.parametrize("foundry", [13], indirect=True, ids=["v13"])
on_v14 = pytest.mark.parametrize("foundry", [14], indirect=True, ids=["v14"])


def roll(seat, kind, **details):
    return seat.run(f"return rolling.{kind}(it)", details)


def message(seat, message_id):
    return seat.page.locator(f'[data-message-id="{message_id}"]')


def change_setting(gm, name, value):
    assert gm.read(f"game.settings.settings.get('pifia.{name}').config")
    gm.run(f"await game.settings.set('pifia', '{name}', it)", value)


def naturals_sent(gm):
    """What the bridge was told of the attack's die, for each table that it rolled."""
    return gm.run(
        """const { link } = await import("/modules/pifia/foundry/module/host.mjs");
        const { resolutions } = await link.call("history", {});
        const rolls = resolutions.filter(({ method, table }) => method === "roll" && table);
        const records = await Promise.all(rolls.map(({ id }) => link.call("record", { resolution: id })));
        return records.map(({ natural }) => natural);"""
    )


def hp_after_all_that_was_sent(gm, token):
    """A refused click changes nothing to wait for, so this waits for a later change to come back."""
    gm.run("await game.user.setFlag('core', 'seen', true)")
    return gm.hp(token)


def is_refused(gm, act, token="gob1"):
    before = (gm.hp(token), len(gm.notices("warn")))
    act()
    eventually(lambda: len(gm.notices("warn")), before[1] + 1)
    assert "has already been dealt" in gm.notices("warn")[-1]
    assert hp_after_all_that_was_sent(gm, token) == before[0]


def remember_damage(gm, formula):
    sword = "game.actors.get('heroine').items.get('sword')"
    gm.run(f"await {sword}.setFlag('pifia', 'weapon', {{ damage: it }})", formula)


@on_v14
def test_pf2e_goes_by_the_natural_die_unless_the_gm_picks_degrees(foundry):
    gm = foundry.start(row=7, system="pf2e", preview=True)

    def previews(title, **strike):
        roll(gm, "strike", **strike)
        expect(gm.dialog).to_contain_text(title)
        press(gm.dialog, "Decline")
        gm.settles(cards=0)

    remember_damage(gm, "3")
    miss_by_ten, hit_by_ten = {"shown": [4], "at": "gob1"}, {"shown": [-1, 17], "at": "gob1", "bonus": 9}
    roll(gm, "strike", **miss_by_ten)
    roll(gm, "strike", **hit_by_ten)
    previews("critical", shown=[-3, 20], at="gob1", ac=25)
    roll(gm, "strike", shown=[20])
    gm.dialog.get_by_label("Whom did Ana hit?").select_option(label="Other goblin")
    press(gm.dialog, "OK")
    expect(gm.dialog).to_contain_text("Other goblin takes")
    press(gm.dialog, "Decline")
    gm.settles(cards=0)
    assert naturals_sent(gm) == [20, 20]

    change_setting(gm, "degrees", True)
    roll(gm, "strike", shown=[20], at="gob1", ac=25)
    previews("critical", **hit_by_ten)
    previews("fumble", **miss_by_ten)
    previews("fumble", shown=[1])
    assert naturals_sent(gm) == [20, 20, 17, 4, 1]


@on_v14
def test_a_hero_point_takes_the_first_result_back_however_far_it_got(foundry):
    gm = foundry.start(row=7, system="pf2e", preview=True)
    remember_damage(gm, "3")

    def reroll(message_id, face):
        return gm.run("return rolling.reroll(...it)", [message_id, face])

    first = roll(gm, "strike", shown=[20], at="gob1")
    expect(gm.dialog).to_contain_text("critical")
    reroll(first, 9)
    expect(gm.dialog).to_have_count(0)
    gm.settles(cards=0)

    change_setting(gm, "preview", False)
    first = roll(gm, "strike", shown=[20], at="gob1")
    gm.settles(cards=1)
    roll(gm, "strike", shown=[9], at="gob2")
    reroll(first, 20)
    expect(gm.dialog).to_contain_text("Ana has rolled again")
    press(gm.dialog, "Undo")
    gm.settles(cards=3)
    assert gm.hp("gob1") == 14

    foundry.process.kill()
    expect(gm.light).not_to_have_class("pifia-light online")
    reroll(roll(gm, "strike", shown=[1], at="gob2"), 20)
    foundry.start_bridge()
    gm.has("gob2", hp=14)
    gm.settles(cards=4)
    assert naturals_sent(gm) == [20, 20, 20, 20]


def test_pf2e_refuses_only_the_damage_that_was_dealt(foundry):
    gm = foundry.start(row=7, system="pf2e")
    remember_damage(gm, "3")
    roll(gm, "strike", shown=[20], at="gob1")
    roll(gm, "strike", shown=[15], at="gob1")
    gm.settles(cards=1)
    critical = roll(gm, "damage", total=5, outcome="criticalSuccess")
    ordinary = roll(gm, "damage", total=2)
    gm.run("fake.select('gob1')")
    is_refused(gm, lambda: press(message(gm, critical), "Damage"))
    is_refused(gm, lambda: gm.menu(critical, "FullContext"))

    press(message(gm, critical), "Block")
    expect(message(gm, critical).locator(".shield-activated")).to_have_count(1)
    press(message(gm, critical), "Heal")
    gm.has("gob1", hp=19)
    press(message(gm, ordinary), "Damage")
    gm.has("gob1", hp=17)
    gm.run("fake.select('gob1', 'gob2')")
    is_refused(gm, lambda: press(message(gm, critical), "Damage"))
    assert gm.hp("gob2") == 15


@on_v13
@pytest.mark.parametrize("release", ["5.0", "5.3"])
def test_dnd5e_refuses_only_the_damage_that_was_dealt(foundry, release):
    gm = foundry.start(row=7, system="dnd5e")
    gm.run("rolling.release = it; fake.select('gob1')", release)
    gm.target("gob1", "gob2")
    roll(gm, "attack", shown=[20], card="card")
    gm.dialog.get_by_label("Whom did Ana hit?").select_option(label="Goblin")
    press(gm.dialog, "OK")
    gm.settles(cards=1)
    gm.target("gob2", "gob1")
    from_a_link = roll(gm, "damage", total=1, item=None)
    long_after = roll(gm, "damage", total=1, timestamp=gm.read("Date.now()") + 3_600_000, card="card")
    gm.menu(long_after, "Apply Damage")
    gm.has("gob1", hp=7)
    gm.run("await game.messages.get(it).delete()", long_after)

    own = roll(gm, "damage", total=3, card="card")
    is_refused(gm, lambda: press(message(gm, own), "Apply"))
    assert gm.hp("gob2") == 17
    is_refused(gm, lambda: gm.menu(own, "Apply Damage"))
    gm.menu(own, "Apply Healing")
    gm.has("gob1", hp=10)

    gm.menu(from_a_link, "Apply Damage")
    gm.has("gob1", hp=9)
    press(message(gm, roll(gm, "damage", total=2)), "Apply")
    gm.has("gob1", hp=7)
    gm.run("await fake.token('gob1').actor.applyDamage(1, {})")
    assert gm.hp("gob1") == 6


@on_v13
def test_a_roll_edited_in_place_counts_once_for_each_new_die(foundry):
    gm = foundry.start(row=7, system="dnd5e")
    gm.target("gob1")
    attack = roll(gm, "attack", shown=[7])

    def edit(face, bonus=0):
        script = """const roll = rolling.d20Roll([it.face]);
            roll.total += it.bonus;
            await game.messages.get(it.attack).update({ rolls: [roll] })"""
        gm.run(script, {"attack": attack, "face": face, "bonus": bonus})

    edit(20)
    gm.settles(cards=1)
    gm.reload()
    gm.wait_for_link()
    edit(20, bonus=4)
    edit(5)
    press(gm.dialog, "Undo")
    gm.settles(cards=2)
    assert (gm.hp("gob1"), gm.dialog.count()) == (20, 0)

    edit(20)
    gm.settles(cards=3)
    edit(6)
    press(gm.dialog, "Keep it")
    gm.settles(cards=3)
    assert (gm.hp("gob1"), naturals_sent(gm)) == (8, [20, 20])


@on_v13
def test_midi_attacks_fire_once_and_their_damage_waits_for_the_gm(foundry):
    gm, player = foundry.start(row=7, system="dnd5e", preview=True), foundry.join("player")
    for seat in (gm, player):
        seat.run("await import('/foundry/dnd5e/midi.mjs')")

    def attack(seat, target, *faces, whisper=(), bonus=0):
        """Attacks with each face in turn, and rolls 9 damage, which Midi is left waiting to apply."""
        seat.target(target)
        card = seat.run("return midi.use(it)", list(whisper))
        for face in faces:
            seat.run("await midi.rollAttack(...it)", [card, [face]])
        seat.run("globalThis.damage = midi.rollDamage(...it)", [card, 9, bonus])
        return card

    def midi_applies(seat):
        gm.run("await midi.applyDamage(it)", seat.run("return damage"))

    card = attack(player, "gob1", 20, bonus=2)
    press(gm.dialog, "Apply")
    midi_applies(player)
    assert gm.hp("gob1") == 20 - 12 - 2
    weapon_tray, bonus_tray = message(gm, card).locator("damage-application").all()
    is_refused(gm, lambda: press(weapon_tray, "Apply"))
    press(bonus_tray, "Apply")
    gm.has("gob1", hp=4)

    attack(gm, "gob2", 20, whisper=["gm"])
    press(gm.dialog, "Decline")
    midi_applies(gm)
    assert gm.hp("gob2") == 11

    attack(player, "gob2", 20, 12)
    midi_applies(player)
    gm.settles(cards=1)
    assert (gm.hp("gob2"), gm.dialog.count()) == (2, 0)

    foundry.process.kill()
    attack(player, "gob1", 20)
    midi_applies(player)
    assert gm.hp("gob1") == 0
