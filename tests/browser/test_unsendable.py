"""An event that can't be sent is shown to the GM and passed over, even from a queue that a release stored."""

import json
import signal
from contextlib import closing

import pytest
from playwright.sync_api import expect

from tests.browser.console import Console
from tests.browser.roll20 import Roll20
from tests.browser.test_released_storage import queued_critical, store

HALF, LARGE = "half a character", "too large to send"


def blocked_queue(attacker, target, hp):
    """Two events that can't be sent, and then one that deals 2 damage."""
    queue = [queued_critical(name, attacker, target, hp, damage=1) for name in ("half", "large", "good")]
    queue[0]["params"]["tokens"][1]["name"] = "Orc \ud83d"
    queue[1]["params"]["tokens"][1]["tags"] = ["x" * 2**20]
    return json.dumps(queue)


def test_in_the_console(pages, process):
    console = Console(pages, process.start())
    store(console.page, {"pifia.queue.pifia-table": blocked_queue("ana", "orc", 30)})
    console.press("Start playing")
    console.shows(HALF)
    console.shows(LARGE)
    console.has("Orc", 28)


def test_in_foundry(foundry):
    gm = foundry.start(row=7)
    queue = blocked_queue("Actor.heroine", "Scene.cave.Token.gob1", 20)
    store(gm.page, {f"pifia.queue.{gm.read('game.world.id')}": queue})
    gm.settles(cards=1)
    gm.has("gob1", hp=18)
    first, second = gm.notices("error")
    assert (HALF in first, LARGE in second) == (True, True)
    gm.reload()  # The fixture takes an error left on the screen for a fault.


def test_in_roll20_where_a_long_name_is_cut_between_characters(playwright, process, pifia, tmp_path):
    assert pifia("export", "roll20", "--out", tmp_path).status == 0
    with closing(Roll20(playwright, process, tmp_path)) as game:
        game.start(row=7)
        game.sandbox.evaluate(r"fake.objects.get('orc').set({ name: 'Orc \ud83d' })")
        game.critical()
        expect(game.gm.locator("body")).to_contain_text(HALF)
        game.change("orc", name="x" + "\N{SKULL}" * 250)
        game.critical()
        game.has("orc", 30, "red")

        popup = game.popup
        game.sandbox.close()
        queue = blocked_queue("ana", "orc", 30)
        game.stop_the_worker()
        popup.evaluate("(queue) => chrome.storage.local.set({ queue: JSON.parse(queue) })", queue)
        game.stop_the_worker()
        game.gm.reload()
        expect(game.gm.locator("body")).to_contain_text(LARGE)
        expect(game.cards().last).to_contain_text("takes 2 damage")


@pytest.mark.not_on("win32", reason="Windows has no signal that freezes a process")
def test_a_frozen_bridge_is_not_shown_as_connected_and_play_goes_on_when_it_thaws(pages, process):
    console = Console(pages, process.start())
    console.press("Start playing")
    light = console.page.locator(".light")
    expect(light).to_have_text("Connected")
    console.has("Orc", 30)
    process.child.send_signal(signal.SIGSTOP)
    console.press("Melee critical")
    expect(light).not_to_have_text("Connected", timeout=120_000)
    process.child.send_signal(signal.SIGCONT)
    expect(light).to_have_text("Connected")
    expect(console.cards).to_have_count(1)
