"""It behaves like a good module. None of this differs between v13 and v14, so one will do."""

import pytest
from playwright.sync_api import expect

from tests.browser.chromium import eventually, press

pytestmark = pytest.mark.parametrize("foundry", [14], ids=["v14"], indirect=True)

SWORD_EXAMPLE = [{"formula": "2d6", "label": "sword", "attack": "melee"}]


def test_cards_wait_for_the_dice_and_effects_do_not(foundry):
    always_nine = 'tables.melee-critical.roll = "1d6*0+9"'
    gm, player = foundry.start(rules=always_nine, examples=SWORD_EXAMPLE), foundry.join("player")
    gm.run("fake.holdDice()")
    # The time that a card waits at most must not run out by itself, however slow the machine is.
    gm.run("""const later = setTimeout;
        globalThis.overdue = [];
        globalThis.setTimeout = (task, ms) => (ms === 10000 ? overdue.push(task) : later(task, ms));""")
    player.target("gob1")
    attack = player.roll([6, 6], "Sword")
    gm.has("gob1", hp=10)
    gm.settles(cards=1)
    expect(player.cards).to_be_visible()
    assert (gm.cards.is_visible(), gm.read("fake.thrown.length")) == (False, 0)

    gm.run("fake.landDice(it)", attack)
    eventually(lambda: gm.read("fake.thrown.length"), 1)
    assert not gm.cards.is_visible()
    gm.run("fake.landDice()")
    expect(gm.cards).to_be_visible()

    # In a hidden tab the dice never land.
    gm.critical()
    gm.settles(cards=2)
    assert not gm.cards.last.is_visible()
    gm.run("overdue.forEach((task) => task())")
    expect(gm.cards.last).to_be_visible()


def test_a_card_keeps_the_names_that_pf2e_hides(foundry):
    gm, player = foundry.start(row=5, system="pf2e"), foundry.join("player")
    gm.run("await fake.token('ana').update({ name: 'Goblin Slayer' })")
    gm.critical()
    expect(player.cards).to_contain_text("Goblin takes")

    gm.run("game.pf2e.settings.tokens.nameVisibility = true")
    gm.run("await fake.token('gob2').update({ displayName: 50 })")
    gm.critical(attacker="gob1", target="ana")
    gm.critical(target="gob2")
    gm.critical()
    gm.start_combat()
    gm.go_to(1, 1)
    expect(gm.cards.last).to_contain_text("It is the turn of Goblin.")
    expect(player.cards.last).to_contain_text("It is the turn of Unknown creature.")
    later = " ".join(gm.read("game.messages.contents.slice(1).map((message) => message.content)"))
    assert ("Goblin Slayer takes" in later, "Other goblin takes" in later) == (True, True)
    assert "Goblin" not in later.replace("Goblin Slayer", "")


def test_set_up_is_in_the_settings_and_a_preview_leaves_the_keyboard_in_chat(foundry):
    gm = foundry.start(row=7, preview=True)
    gm.page.get_by_text("Configure Settings").click()
    press(gm.page.locator("#settings"), "Set up")
    expect(gm.dialog).to_contain_text("step 1 of 4")
    expect(gm.dialog.get_by_role("button", name="Next")).to_be_focused()
    press(gm.dialog, "Close")

    chat = gm.page.get_by_label("Chat")
    chat.fill("Watch")
    gm.critical()
    expect(gm.dialog).to_contain_text("Goblin takes 10 damage.")
    gm.page.keyboard.type(" out\n")
    assert (chat.input_value(), gm.dialog.count(), gm.hp("gob1")) == ("Watch out\n", 1, 20)


def test_other_modules_hear_of_each_effect_and_can_cancel_it(foundry):
    gm = foundry.start(row=5)
    gm.run("""globalThis.heard = [];
        const hp = (actor) => actor.system.health.value;
        Hooks.on('pifia.preApplyEffect', (effect, actor) => {
            heard.push(['before', effect.kind, hp(actor)]);
            return effect.kind !== globalThis.refused;
        });
        Hooks.on('pifia.applyEffect', (effect, actor, resolution, change) => {
            heard.push([resolution.method, effect.kind, hp(actor), change]);
        });""")
    gm.run("globalThis.refused = 'condition'")
    gm.critical()
    gm.settles(cards=2)
    assert (gm.hp("gob1"), gm.icons("gob1")) == (15, [])
    before = [["before", "hp", 20], ["before", "condition", 20]]
    assert gm.read("heard.splice(0).slice(0, 3)") == [*before, ["roll", "hp", 15, -5]]

    gm.run("globalThis.refused = 'hp'")
    gm.critical(target="gob2")
    gm.settles(cards=3)
    assert (gm.hp("gob2"), len(gm.icons("gob2"))) == (20, 1)
    assert gm.read("heard.splice(0)") == [*before, ["roll", "condition", 20, None]]

    # An undo can't be cancelled, and gives back only what was taken.
    press(gm.cards.first, "Undo")
    press(gm.cards.nth(2), "Undo")
    gm.settles(cards=5)
    assert (gm.hp("gob1"), gm.hp("gob2"), gm.icons("gob2")) == (20, 20, [])


def test_an_unsupported_system_and_a_lan_address_are_explained(foundry):
    gm = foundry.start(system="dnd5e")
    assert gm.notices("warn") == []
    hosts = [
        "192.168.1.4",
        "10.0.0.2",
        "sobremesa",
        "nas.local",
        "[fd00::2]",
        "localhost",
        "127.0.0.1",
        "[::1]",
    ]
    causes = gm.run(
        "return it.map((await import('/modules/pifia/foundry/module/host.mjs')).likelyCause)",
        [{"protocol": "http:", "hostname": host} for host in hosts],
    )
    assert ["browser is blocking" in cause for cause in causes] == [True] * 5 + [False] * 3
    assert ["doesn't seem to be running" in cause for cause in causes] == [False] * 5 + [True] * 3

    gm.page.goto(f"{gm.page.url}&version=4.4.4")
    gm.is_told("dnd5e 5 to 6, and this world has 4.4.4")
