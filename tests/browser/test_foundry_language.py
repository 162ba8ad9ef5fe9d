"""Time, rolls, falls, values and notes, in a game system that Pifia knows nothing of."""

from playwright.sync_api import expect

from tests.browser.chromium import eventually, press
from tests.browser.sheets import (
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
[conditions.sore]
name = "Sore"
modifiers = { attack = -2 }
disadvantage = ["attack"]
[conditions.venom]
name = "Venom"
on_expire = [{ do = "check", add = "@self.grit", at_least = 30, failed = [{ do = "damage", amount = 3 }] }]
[conditions.fading]
name = "Fading"
on_expire = [{ do = "kill" }]
[actions.patch_up]
name = "Patch up"
steps = [{ do = "heal", amount = 2 }, { do = "note", text = "Cross off a bandage." }]

[tables.fumble]
roll = "1d1"
[tables.fumble.rows.1-40]
steps = [{ do = "condition", name = "sore", until = "attack" }]

[tables.cuts]
name = "Cuts"
on = ["melee-critical"]
if = ["weapon.type.slashing"]
who = "target"
roll = "1d1"
rows.1.text = "Twice."
rows.1.steps = [{ do = "table", name = "nicks" }, { do = "note", text = "Shove them." }]
[tables.nicks]
name = "Nicks"
who = "target"
roll = "1d2"
rows.1 = { text = "A nick.", steps = [{ do = "damage", amount = 1 }] }
rows.2 = { text = "Another nick.", steps = [{ do = "damage", amount = 1 }] }
[tables.felling]
name = "Felling"
who = "target"
roll = "1d1"
rows.1 = { text = "Felled.", steps = [{ do = "damage", amount = 50 }] }
[tables.scars]
name = "Scars"
on = ["down"]
who = "target"
roll = "1d1"
rows.1 = { text = "A scar." }
"""


def badges(seat, token):
    return seat.read(f"fake.token('{token}').object.children.map((label) => label.text)")


def events(seat, method):
    return [event for event in call(seat, "history")["resolutions"] if event["method"] == method]


def tick(seat, seconds, times=1):
    seat.run("for (let n = 0; n < it[1]; n++) await game.time.advance(it[0])", [seconds, times])


@newest_only
def test_the_clock_runs_conditions_down_without_a_flood(foundry):
    gm = start(foundry, PACK, "worldbuilding")
    tick(gm, 600, times=3)
    inflict(gm, "sore", seconds=7200)
    gm.has("gob1", icons=["Sore, 2 hours (attack -2; disadvantage: attack)"])
    assert badges(gm, "gob1") == ["2h"]
    tick(gm, 1, times=50)

    # The 50 seconds that the bridge hasn't heard of must not count against the next condition.
    inflict(gm, "venom", seconds=60)
    gm.settles(cards=2)
    tick(gm, 6, times=9)
    tick(gm, -6)
    tick(gm, 6, times=2)
    gm.answer(grit=0)
    gm.has("gob1", hp=17)
    assert [event["seconds"] for event in events(gm, "pass_time")] == [50, 60]
    gm.settles(cards=4)

    foundry.process.kill()
    expect(gm.light).to_have_class("pifia-light offline")
    tick(gm, 7200)
    foundry.start_bridge()
    gm.has("gob1", icons=[])

    # A player character's death is previewed, whatever brings it.
    inflict(gm, "fading", token="Actor.heroine", seconds=60)
    gm.has("ana", icons=["Fading, 1 minute"])
    tick(gm, 60)
    expect(gm.dialog.get_by_role("button")).to_have_text(["✕", "Apply", "Edit"])
    assert gm.hp("ana") == 30


@newest_only
def test_rolls_end_conditions_and_each_fall_rolls_once(foundry):
    gm, player = start(foundry, PACK, "dnd5e"), foundry.join("player")
    sword = add_item(gm, {"name": "Club", "system": {"formula": "3", "type": {"value": "simpleM"}}})
    attack(gm, sword, natural=1)
    gm.settles(cards=1)
    inflict(gm, "blinded", token="Actor.heroine", until="wis_save")
    gm.settles(cards=2)
    save = {"rolls": [{"total": 9, "dice": []}], "content": "save"}
    for ability in ("con", "wis"):
        assert len(gm.icons("ana")) == 2
        player.post(flags={"dnd5e": {"roll": {"type": "save", "ability": ability}}}, **save)
    gm.settles(cards=3)
    attack(gm, sword, natural=1)
    gm.settles(cards=5)
    assert len(gm.icons("ana")) == 1, "the second fumble ends the first one's condition, and leaves its own"
    # Under Midi-QOL the attack is noted on a card that is already in chat.
    card = gm.post(flags={"dnd5e": {"item": {"uuid": sword}}})
    note = {"natural": 10, "outcome": None, "mode": None, "ammunition": None, "targets": []}
    gm.run("await game.messages.get(it[0]).setFlag('pifia', 'attack', it[1])", [card, note])
    gm.has("ana", icons=[])
    attack(gm, sword, natural=10)
    gm.settles(cards=6)

    scars = gm.cards.filter(has_text="A scar.")
    for hp in (5, 0, 0):
        change(player, {"attributes.hp.value": hp}, actor="fake.token('ana').actor")
    expect(scars).to_have_count(1)
    roll_table(gm, "felling", 1)
    gm.settles(cards=9)
    roll_table(gm, "felling", 1)
    gm.settles(cards=10)
    falls = [call(gm, "record", resolution=e["id"]) for e in events(gm, "roll") if e["table"] == "scars"]
    assert [(fall["attacker"], fall["target"]) for fall in falls] == [
        ("Actor.heroine", "Actor.heroine"),
        ("Actor.heroine", "Scene.cave.Token.gob1"),
    ]
    assert len(events(gm, "rolled")) == 3


@newest_only
def test_values_notes_steps_and_guarded_tables_show_in_the_panel_and_on_cards(foundry):
    gm = start(foundry, PACK, "worldbuilding")
    gm.run("await game.actors.get('heroine').setFlag('pifia', 'held', 'sword')")
    gm.critical()
    gm.dialog.get_by_role("combobox").select_option(label="slashing")
    press(gm.dialog, "Answer")
    gm.settles(cards=1)
    expect(gm.cards.locator(".note")).to_have_text("For the GM: Shove them.")
    expect(gm.cards.locator(".dice")).to_contain_text("table 2")
    gm.critical()
    gm.settles(cards=2)
    assert (gm.hp("gob1"), gm.dialog.count()) == (18, 0)

    gm.hud("gob1", "Conditions and actions")
    press(gm.dialog, "Patch up")
    expect(gm.cards.last.locator(".note")).to_contain_text("Cross off a bandage.")
    gm.has("gob1", hp=20)
    gm.dialog.get_by_label("Condition", exact=True).select_option(label="Bleeding")
    gm.dialog.get_by_label("Value").fill("3")
    gm.dialog.get_by_label("Time", exact=True).fill("5")
    press(gm.dialog, "Add")
    press(gm.dialog, "Lower")
    gm.has("gob1", icons=["Bleeding 2, 5 minutes"])
    assert badges(gm, "gob1") == ["×2·5min"]
    gm.dialog.get_by_label("Condition", exact=True).select_option(label="Stunned")
    press(gm.dialog, "Add")
    eventually(lambda: gm.read(f"{GOBLIN}.statuses.has('stun')"), True)
    press(gm.dialog, "Close")

    gm.start_combat()
    gm.go_to(1, 1)
    gm.has("gob1", hp=18)
    expect(gm.cards.last).to_contain_text("takes 2 damage")
    undo(gm)
    assert gm.hp("gob1") == 20
