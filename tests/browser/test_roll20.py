import json
from contextlib import closing

import pytest
from playwright.sync_api import expect
from websockets.sync.client import connect

from tests.browser.chromium import eventually
from tests.browser.roll20 import Roll20
from tests.support.wire import SECRET, critical, request


@pytest.fixture
def roll20(playwright, process, pifia, tmp_path):
    assert pifia("export", "roll20", "--out", tmp_path).status == 0
    with closing(Roll20(playwright, process, tmp_path)) as roll20:
        yield roll20


def test_a_critical_changes_a_bar_and_a_marker_the_stun_runs_out_and_undo_restores(roll20):
    game = roll20.start(row=5)
    game.gm.locator("textarea").fill("a half-typed line")
    game.turns("ana", "orc", "imp")
    game.critical()
    game.has("orc", 35, "red,sleepy@2")
    expect(game.cards()).to_contain_text("Orc takes 5 damage. Orc: Stunned, 2 turns.")
    expect(game.gm.locator("textarea")).to_have_value("a half-typed line")

    order = ["ana", "orc", "imp"]
    for marker in (",sleepy@2", ",sleepy@1", ",sleepy@1", ",sleepy@1", ""):
        game.turns(*(order := [*order[1:], order[0]]))
        game.has("orc", 35, f"red{marker}")
    game.turns(order[-1], *order[:-1])
    game.has("orc", 35, "red,sleepy@1")
    game.click("Undo")
    game.has("orc", 40, "red")


def test_a_doubled_message_a_reload_and_a_stopped_worker_apply_nothing_twice_and_lose_nothing(roll20):
    game = roll20.start(row=7)
    game.gm.evaluate("fake.doubled = true")
    game.critical(damage="1")
    game.has("orc", 38, "red")

    game.gm.evaluate("Object.assign(fake, { doubled: false, lose: 'PIFIA1' })")
    game.critical(damage="2")
    game.critical(damage="3")
    game.gm.reload()
    game.has("orc", 28, "red")

    game.process.kill()
    game.critical(damage="4")
    game.stop_the_worker()
    game.sandbox.evaluate("fake.restart()")
    game.start_bridge()
    game.has("orc", 20, "red")
    game.stop_the_worker()
    game.critical(damage="5")
    game.has("orc", 10, "red")
    expect(game.cards()).to_have_count(5)


def test_a_result_whose_ack_was_lost_is_not_applied_again(roll20):
    game = roll20.start(row=7)
    game.gm.evaluate("fake.lose = 'eyJtZXRob2QiOiJhY2si'")  # {"method":"ack"
    game.critical()
    game.has("orc", 30, "red")
    game.gm.reload()
    game.critical()
    game.has("orc", 20, "red")
    game.gm.get_by_role("button", name="Undo").first.click()
    game.has("orc", 30, "red")


def test_questions_are_for_the_gm_and_the_names_are_settings(roll20):
    game = roll20.start(row=10)
    player = game.open("chat.html?user=player")
    game.change("ana", bar3_value="50", bar3_link="hp")
    game.say("!pifia set bar 3")
    game.say("!pifia set observation vista")
    game.critical(selected="orc", target="ana")
    game.gm.once("dialog", lambda query: query.accept("-20"))
    game.click("Answer")
    eventually(lambda: game.sandbox.evaluate("fake.objects.get('eyes').get('current')"), 5)
    expect(game.gm.locator("body")).to_contain_text("Note this by hand")
    expect(game.cards(player)).to_have_count(2)
    assert player.get_by_role("button", name="Skip").count() == 0
    game.click("Undo")
    game.has("ana", 50, "", bar="bar3_value")
    assert game.sandbox.evaluate("fake.objects.get('eyes').get('current')") == 8


def test_a_player_can_ask_but_cannot_forge(roll20):
    game = roll20.start(row=12)
    player = game.open("chat.html?user=player")
    game.critical(target="imp")
    game.has("imp", 0, "dead")
    overheard = [
        entry["content"]
        for entry in game.site.log
        if "PIFIA1" in entry["content"] or "take" in entry["content"]
    ]
    game.click("Undo")
    game.has("imp", 9, "")

    for line in [*overheard, "!pifia link mine", "!pifia set bar 2", "!pifia act inflict ana", "!pifia end"]:
        game.say(line, player)
    game.critical(page=player, selected="orc", target="imp")
    game.critical(page=player, damage="999")
    expect(game.gm.get_by_role("button", name="Allow")).to_have_count(1)
    game.has("orc", 40, "red")
    game.click("Allow")
    game.has("orc", 0, "red,dead")
    game.has("imp", 9, "")


def test_no_bad_value_or_odd_name_takes_the_sandbox_down(roll20):
    game = roll20.start(row=5)
    game.change("orc", name="[[1d6 @{x %{y ?{z #macro <b>&lbrack; 😀 )", bar1_value="lots", width=0, left="?")
    game.change("page", snapping_increment=0)
    for line in (
        "!pifia",
        "!pifia take x 0 1 %%%",
        "!pifia roll",
        "!pifia answer q x y",
        "!pifia undo",
        "!pifia toString",
    ):
        game.say(line)
    game.critical(damage="[[")
    game.turns("-1", "gone")
    game.critical()
    game.has("orc", "lots", "red,sleepy@2")
    expect(game.gm.locator("body")).to_contain_text("is not a dice formula")
    expect(game.gm.locator("body")).to_contain_text("Apply this by hand")


def test_hp_that_changed_meanwhile_are_put_to_the_gm(roll20):
    game = roll20.start(row=7)
    game.process.kill()
    game.critical()
    eventually(lambda: sum("eyJtZXRob2QiOiJyb2xs" in entry["content"] for entry in game.site.log), 1)
    game.change("orc", bar1_value=4)
    game.start_bridge()
    game.click("Apply")
    game.has("orc", 0, "red")
    game.click("Undo")
    game.has("orc", 4, "red")


def test_with_no_mod_a_macro_still_gets_its_result_in_chat(roll20):
    game = roll20.start(row=7, mod=False)
    player = game.open("chat.html?user=player")
    game.popup.get_by_text("Macros for a free account").click()
    macro = game.popup.get_by_label("Critical").input_value()
    game.use(macro, damage="1", age=3_600_000)
    game.use(macro.replace("PIFIA1 ", "PIFIA1 guess"), player, damage="2")
    game.use(macro, damage="3")
    expect(game.cards(player)).to_contain_text("takes 6 damage.")

    game.gm.reload()
    game.gm.wait_for_function("globalThis.fake")
    game.stop_the_worker()
    game.use(macro, damage="4")
    expect(game.cards(player).last).to_contain_text("takes 8 damage.")
    expect(game.cards(player)).to_have_count(2)
    game.pair("wrong")
    expect(game.popup.locator("body")).to_contain_text("refused that pairing code")


def test_a_request_that_was_lost_goes_again_with_the_next(roll20):
    game = roll20.start(row=7)
    game.gm.evaluate("fake.lose = 'PIFIA1'")
    game.critical(damage="1")
    eventually(lambda: any("eyJtZXRob2QiOiJyb2xs" in entry["content"] for entry in game.site.log), True)
    game.gm.evaluate("fake.lose = null")
    game.critical(damage="2")
    game.has("orc", 34, "red")


def test_a_result_that_the_mod_never_asked_for_waits_for_the_gm(roll20):
    game = roll20.start(row=7)
    with connect(f"ws://127.0.0.1:{game.process.port}", proxy=None) as other:
        world = f"roll20-{game.sandbox.evaluate('fake.world()')}"
        hello = request("hello", protocol=1, secret=SECRET, world=world)
        other.send(json.dumps([hello, request("roll", **critical("from outside", 7))]))
        expect(game.gm.locator("body")).to_contain_text("came from outside the game")
    game.has("orc", 40, "red")
    game.click("Apply")
    game.has("orc", 30, "red")
