"""The faults that recur in other modules' trackers, one by one."""

import pytest
from playwright.sync_api import expect

from tests.browser.chromium import eventually, press
from tests.support.wire import SECRET

SWORD_EXAMPLE = [{"formula": "2d6", "label": "sword", "attack": "melee"}]


def stun(gm, turns, token="gob1"):
    gm.hud(token, "Conditions and actions")
    gm.dialog.get_by_label("Condition", exact=True).select_option(label="Stunned")
    gm.dialog.get_by_label("Turns").fill(str(turns))
    press(gm.dialog, "Add")
    expect(gm.dialog.get_by_role("button", name="End")).to_be_visible()
    press(gm.dialog, "Close")


def test_a_table_can_be_rolled_by_hand_in_two_clicks(foundry):
    gm = foundry.start(row=9)
    gm.target("gob1")
    gm.hud("ana", "Melee critical")
    gm.has("gob1", hp=10)
    expect(gm.cards).to_contain_text("Melee critical: 9Between the ribs.")
    gm.menu(gm.roll([1, 2], "Anything"), "Ranged fumble")
    gm.has("ana", icons=["Cramp"])


def test_an_effect_ends_neither_early_nor_late_even_after_a_rewind(foundry):
    gm = foundry.start()
    gm.start_combat()
    stun(gm, 2)
    for place, left in [((1, 1), 2), ((1, 2), 1), ((2, 0), 1), ((2, 1), 1)]:
        gm.go_to(*place)
        gm.has("gob1", icons=["Stunned, 2 turns" if left == 2 else "Stunned, 1 turn"])
    assert gm.read("fake.token('gob1').object.children[0].text") == "1"
    gm.go_to(2, 2)
    gm.has("gob1", icons=[])

    gm.go_to(2, 1)
    gm.has("gob1", icons=["Stunned, 1 turn"])
    gm.go_to(1, 1)
    gm.has("gob1", icons=["Stunned, 2 turns"])
    gm.go_to(1, 2)
    gm.has("gob1", icons=["Stunned, 1 turn"])
    gm.run("await game.combat.delete()")
    gm.has("gob1", icons=[])


def test_two_gms_two_tabs_and_a_player_apply_once(foundry):
    first = foundry.start(row=9, examples=SWORD_EXAMPLE)
    second_gm, player = foundry.join("cogm", paired=True), foundry.join("player")
    second_tab = foundry.join("gm")
    second_tab.wait_for_link()
    expect(second_gm.light).to_contain_text("another GM")
    player.target("gob1")
    player.roll([6, 6], "Sword")
    for seat in (first, second_tab, second_gm):
        seat.settles(cards=1)
        seat.has("gob1", hp=10)

    press(second_gm.cards, "Undo")
    second_tab.settles(cards=2)
    second_gm.has("gob1", hp=20)
    for tab in (first, second_tab):
        tab.page.close()
    second_gm.wait_for_link()
    player.roll([6, 6], "Sword")
    second_gm.settles(cards=3)
    second_gm.has("gob1", hp=10)


def test_damage_lands_on_the_unlinked_token_and_on_the_linked_actor(foundry):
    gm = foundry.start(row=7)
    gm.critical(target="gob1")
    gm.critical(attacker="gob2", target="ana")
    gm.settles(cards=2)
    assert [gm.hp(token) for token in ("gob1", "gob2", "ana")] == [10, 20, 20]
    assert gm.read("game.actors.map((actor) => actor.system.health.value)") == [20, 20]


@pytest.mark.parametrize(
    ("hidden", "roller_sees"),
    [
        ({"whisper": ["gm", "cogm"]}, 1),
        ({"whisper": ["gm", "cogm"], "blind": True}, 0),
        ({"whisper": ["player"]}, 1),
    ],
    ids=["gm", "blind", "self"],
)
def test_a_hidden_rolls_result_stays_hidden(foundry, hidden, roller_sees):
    gm = foundry.start(row=7, examples=SWORD_EXAMPLE)
    player, onlooker = foundry.join("player"), foundry.join("onlooker")
    player.roll([1, 1], "Sword", **hidden)
    gm.settles(cards=1)
    gm.light_menu("Pass a turn")
    gm.settles(cards=3)
    onlooker.page.wait_for_function("game.messages.contents.length === 4")
    expect(player.cards).to_have_count(roller_sees)
    expect(onlooker.cards).to_have_count(0)
    assert onlooker.read("fake.thrown") == []
    assert not gm.read("fake.thrown.some((dice) => dice.synchronize)")


def test_undo_gives_back_exactly_what_was_lost(foundry):
    gm = foundry.start(row=10, fields={"observation": "attributes.obs.value"})
    gm.run("await fake.token('ana').actor.update({ 'system.health.value': 12 })")
    gm.critical(attacker="gob1", target="ana", damage="25")
    gm.answer(Constitution=-20)
    press(gm.dialog, "Apply")
    gm.settles(cards=2)
    sheet = (
        "[game.actors.get('heroine')].map((a) => [a.system.attributes.obs.value, a.flags.pifia.changes])[0]"
    )
    assert (gm.hp("ana"), len(gm.icons("ana")), gm.read(sheet)) == (0, 2, [5, {"appearance": -3}])

    press(gm.cards.first, "Undo")
    gm.settles(cards=3)
    assert (gm.hp("ana"), gm.icons("ana"), gm.read(sheet)) == (12, [], [8, {"appearance": 0}])
    expect(gm.page.locator(".pifia-card.undone")).to_have_count(2)


def test_a_preview_shows_the_dice_and_leaves_a_moment_to_spend_luck(foundry):
    gm = foundry.start(row=5, preview=True)
    gm.critical(damage="2d6")
    dice = gm.dialog.locator(".die")
    expect(dice).to_have_count(4)
    assert (gm.hp("gob1"), gm.icons("gob1"), gm.cards.count()) == (20, [], 0)
    press(gm.dialog, "Reroll")
    expect(dice).to_have_count(4)
    faces = [int(face) for face in dice.all_inner_texts()]
    press(gm.dialog, "Apply")
    gm.settles(cards=1)
    assert (gm.hp("gob1"), len(gm.icons("gob1"))) == (20 - faces[1] - faces[2], 1)
    solids = gm.read("fake.thrown.flatMap((shown) => shown.throws[0].dice.map((d) => [d.type, d.result]))")
    assert solids == [["d6", faces[1]], ["d6", faces[2]], ["d3", faces[3]]]


def test_a_link_that_fails_says_why(foundry):
    gm = foundry.start(paired=False)
    for code, port, cause in (
        ("wrong", foundry.process.port, "refused the pairing code"),
        (SECRET, 0, "doesn't seem"),
    ):
        if not port:
            foundry.process.kill()
        gm.dialog.get_by_label("Pairing code").fill(code)
        gm.dialog.get_by_label("Port").fill(str(foundry.process.port))
        press(gm.dialog, "Next")
        expect(gm.dialog.get_by_role("alert")).to_contain_text(cause)
    expect(gm.light).to_contain_text("no link")
    gm.run("await game.settings.set('pifia', 'secret', 'one that once worked')")
    causes = gm.run(
        "return it.map((await import('/modules/pifia/foundry/module/host.mjs')).likelyCause)",
        [
            {"protocol": p, "hostname": h}
            for p, h in (("https:", "a.example"), ("http:", "a.example"), ("http:", "localhost"))
        ],
    )
    for cause, words in zip(causes, ("local network access", "public http page", "Start it"), strict=True):
        assert words in cause


def test_rolls_wait_for_the_bridge_across_a_reload_and_go_through_in_order(foundry):
    gm = foundry.start(row=9)
    foundry.process.kill()
    gm.critical()
    gm.critical()
    gm.reload()
    expect(gm.light).to_have_text("Pifia: no link (2)")
    foundry.start_bridge()
    gm.settles(cards=2)
    assert gm.hp("gob1") == 5


@pytest.mark.parametrize(
    ("choice", "hp", "undone_to"), [("Apply", 10, 20), ("Already done", 4, 14), ("Discard", 20, None)]
)
def test_after_a_reload_the_gm_settles_what_is_doubtful(foundry, choice, hp, undone_to):
    gm = foundry.start(row=7, preview=True)
    gm.critical()
    expect(gm.dialog).to_contain_text("Goblin takes 10 damage.")
    if choice == "Already done":
        gm.run("await fake.token('gob1').actor.update({ 'system.health.value': 4 })")
    gm.reload()
    press(gm.dialog, choice)
    if undone_to:
        gm.settles(cards=1)
        assert gm.hp("gob1") == hp
        press(gm.cards, "Undo")
        gm.has("gob1", hp=undone_to)
    else:
        foundry.process.read_until("Undo")
        gm.settles(cards=0)
        assert gm.hp("gob1") == hp


def test_an_effect_whose_ack_was_lost_is_not_applied_again_or_asked_about(foundry):
    gm = foundry.start(row=7)
    gm.run("""const send = WebSocket.prototype.send;
        WebSocket.prototype.send = function (frame) {
            if (!frame.includes('"ack"')) send.call(this, frame);
        };""")
    gm.critical()
    expect(gm.cards).to_have_count(1)
    gm.reload()
    gm.wait_for_link()
    gm.settles(cards=1)
    assert (gm.hp("gob1"), gm.dialog.count()) == (10, 0)


def test_a_preview_moves_to_the_newer_tab(foundry):
    old = foundry.start(row=7, preview=True)
    old.critical()
    expect(old.dialog).to_be_visible()
    new = foundry.join("gm")
    expect(old.dialog).to_have_count(0)
    press(new.dialog, "Apply")
    new.settles(cards=1)
    eventually(lambda: old.hp("gob1"), 10)


def test_names_and_row_text_stay_text(foundry):
    gm = foundry.start(row=5, preview=True)
    name = "<img src=x onerror=fail()> [[9d9]] @UUID[Macro.x]"
    gm.run("await fake.token('gob1').update({ name: it })", name)
    gm.critical()
    expect(gm.dialog).to_contain_text(name)
    press(gm.dialog, "Apply")
    expect(gm.cards).to_contain_text(name)
    gm.critical(attacker="gob1", target="gob2")
    press(gm.dialog, "Apply")
    gm.is_told(name)
    assert gm.page.locator("img").count() == 0


def test_a_roll_made_during_a_preview_starts_from_the_hp_that_it_leaves(foundry):
    gm = foundry.start(row=9, preview=True)
    gm.critical()
    gm.critical()
    for damage in (10, 5):
        expect(gm.dialog).to_contain_text(f"takes {damage} damage")
        press(gm.dialog, "Apply")
    gm.has("gob1", hp=5)


def test_a_hidden_token_is_never_named_in_public(foundry):
    gm, onlooker = foundry.start(fields={"agility": "attributes.agi.value"}), foundry.join("onlooker")
    gm.run("await fake.token('gob1').update({ hidden: true })")
    gm.target("ana")
    gm.hud("gob1", "Conditions and actions")
    press(gm.dialog, "Control a square")
    press(gm.dialog, "Close")
    stun(gm, 3)
    gm.start_combat()
    gm.go_to(1, 1)
    onlooker.page.wait_for_function("game.messages.contents.length === 3")
    expect(onlooker.cards).to_have_count(0)


def test_hp_above_the_maximum_come_back_whole(foundry):
    gm = foundry.start(row=7)
    gm.run("await fake.token('gob1').actor.update({ 'system.health.value': 35 })")
    gm.critical()
    gm.has("gob1", hp=25)
    press(gm.cards, "Undo")
    gm.has("gob1", hp=35)


def test_an_effect_that_cannot_be_applied_can_be_discarded(foundry):
    gm = foundry.start(row=7)
    gm.run("fake.token('gob1').actor.modifyTokenAttribute = () => Promise.reject(new Error('locked'))")
    gm.critical()
    gm.is_told("locked")
    gm.run("document.querySelector('#notifications').replaceChildren()")
    gm.light_menu("Review what waits (1)")
    press(gm.dialog, "Discard")
    gm.critical(target="gob2")
    gm.has("gob2", hp=10)


def test_a_paired_gm_in_a_new_browser_gives_way_to_one_with_the_code(foundry):
    first, second = foundry.start(row=7), foundry.join("cogm", paired=True)
    first.run("localStorage.clear()")
    first.reload()
    second.wait_for_link()
    expect(first.light).to_contain_text("another GM")
