"""What the first release's module, console and Mod stored on their own side is still read.

The stored values are spelled out, and must never be changed to suit the code.
"""

import json
from contextlib import closing

import pytest
from playwright.sync_api import expect

from tests.browser.chromium import eventually, press
from tests.browser.console import Console
from tests.browser.roll20 import Roll20

LONG_AGO = 1_700_000_000_000


def queued_critical(event_id, attacker, target, hp, damage):
    """Row 7 doubles the damage."""
    params = {
        "event_id": event_id,
        "table": "melee-critical",
        "attacker": attacker,
        "target": target,
        "tokens": [{"id": attacker}, {"id": target, "hp": hp}],
        "rolls": {"table": 7, "damage": damage},
    }
    return {"method": "roll", "params": params, "key": event_id, "at": LONG_AGO + 1}


def store(page, values):
    """Stores them before the page's own code runs, once."""
    page.add_init_script(
        f"""if (!sessionStorage.stored) Object.assign(localStorage, {json.dumps(values)});
        sessionStorage.stored = true;"""
    )
    page.reload()


def test_the_foundry_modules_settings_receipts_and_queue(foundry):
    goblin = "Scene.cave.Token.gob1"
    receipt = {"token": goblin, "at": LONG_AGO, "change": -6, "memo": {"from": 26, "tempLost": 0}}
    gm = foundry.start(
        row=7,
        automatic=True,
        fields={"hp": "health.value", "agility": "attributes.agi.value"},
        examples=[{"formula": "2d6", "label": "sword", "attack": "ranged"}],
        receipts=[{"id": "msg-applied", "effects": {"0": receipt}}],
    )
    queue = [
        queued_critical("msg-applied", "Actor.heroine", goblin, hp=26, damage=3),
        queued_critical("msg-waiting", "Actor.heroine", goblin, hp=20, damage=1),
    ]
    store(gm.page, {f"pifia.queue.{gm.read('game.world.id')}": json.dumps(queue)})
    gm.settles(cards=2)
    assert gm.hp("gob1") == 18
    press(gm.cards.first, "Undo")
    gm.has("gob1", hp=24)  # Over the maximum of 20, which only the receipt's memo allows.
    gm.roll([1, 1], "Sword")
    expect(gm.cards.last).to_contain_text("Ranged fumble")


def test_the_consoles_roster_receipts_and_queue(pages, process):
    def fighter(name, side, hp, column, lost):
        return {
            "id": name.lower(),
            "name": name,
            "side": side,
            "hp": hp,
            "max_hp": 26,
            "column": column,
            "row": 0,
            "attributes": {"agility": 9},
            "tags": ["boss"],
            "weapon": {"damage": "1d8+2", "magical": False, "thrown": None},
            "dead": False,
            "lost": lost,
        }

    roster = {
        "format": 1,
        "revision": 12,
        "fighters": [
            fighter("Inés", "party", 11, 0, [{"id": "3.weapon", "text": "Inés drops her weapon."}]),
            fighter("Troll", "foes", 20, 1, []),
        ],
        "receipts": [{"id": "applied", "effects": {"0": {"token": "troll", "at": LONG_AGO, "change": -6}}}],
    }
    queue = [
        queued_critical("applied", "inés", "troll", hp=26, damage=3),
        queued_critical("waiting", "inés", "troll", hp=20, damage=1),
    ]
    console = Console(pages, process.start())
    console.shows("Start playing")
    values = {"pifia.roster": json.dumps(roster), "pifia.queue.pifia-table": json.dumps(queue)}
    store(console.page, values | {"pifia.theme": "dark"})
    console.press("Start playing")
    console.has("Inés", 11, ["Inés drops her weapon."])
    console.has("Troll", 18)
    expect(console.cards).to_have_count(2)
    press(console.cards.last, "Undo")
    console.has("Troll", 24)
    expect(console.page.locator("html")).to_have_attribute("data-theme", "dark")


@pytest.mark.parametrize(
    ("change", "done", "undone_to"), [(-4, [0], 42), (0, [], 38)], ids=["taken", "discarded"]
)
def test_the_mods_state(playwright, process, pifia, tmp_path, change, done, undone_to):
    def request(event_id, damage):
        params = {"attack": "melee", "outcome": "critical", "attacker": "ana", "target": "orc"}
        params |= {"weapon": {"damage": damage}, "visibility": "public"}
        return {"id": event_id, "method": "roll", "params": params, "about": ["ana", "orc"]}

    state = {
        "world": "mgk3v1x2a9b8c7d6",
        "key": "",
        "settings": {"bar": "2"},
        "pack": {"actions": {}, "conditions": {}, "attributes": {}},
        "outbox": [request("applied", "3"), request("waiting", "1")],
        "inbox": [],
        "receipts": [{"id": "applied", "hp": {"orc": change}, "done": done}],
        "requested": [],
        "turns": [],
        "markers": {},
    }
    assert pifia("export", "roll20", "--out", tmp_path).status == 0
    with closing(Roll20(playwright, process, tmp_path)) as game:
        game.start(row=7)
        game.change("orc", bar2_value=40)
        game.sandbox.evaluate("(Pifia) => fake.restart({ Pifia })", state)
        game.gm.reload()
        game.has("orc", 38, "red", bar="bar2_value")
        game.say("!pifia undo applied")
        eventually(lambda: game.sandbox.evaluate("fake.receipts().at(-1).id"), "undo-applied")
        game.has("orc", undone_to, "red", bar="bar2_value")
