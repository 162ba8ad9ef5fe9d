"""Setting up sheets in the fake Foundry, and playing a pack of a test's own on them."""

import uuid

import pytest

from tests.browser.chromium import press

ANA, GOBLIN = "fake.token('ana').actor", "fake.token('gob1').actor"
TOKEN = "Scene.cave.Token.gob1"

newest_only = pytest.mark.parametrize("foundry", [14], ids=["v14"], indirect=True)


def start(foundry, pack, system, **settings):
    return foundry.start(system=system, whole_pack=pack, **settings)


def call(seat, method, **params):
    """Asks the bridge, over the module's own link."""
    script = """const { link } = await import("/modules/pifia/foundry/module/host.mjs");
        return link.call(...it);"""
    return seat.run(script, [method, params])


def change(seat, fields, actor=GOBLIN):
    seat.run(f"await {actor}.update({{ system: it }})", fields)


def add_item(seat, item):
    """Gives it to Ana, and returns its UUID."""
    return seat.run(f"return (await {ANA}.createEmbeddedDocuments('Item', [it]))[0].uuid", item)


def attack(seat, item, natural=20, card=None):
    """Ana attacks the goblin, in a message of the world's system."""
    die = {"number": 1, "faces": 20, "modifiers": [], "results": [{"result": natural, "active": True}]}
    roll = {"total": natural + 5, "dice": [die], "isCritical": natural == 20, "isFumble": natural == 1}
    actor = f"{TOKEN}.Actor.goblin"
    outcome = {20: "criticalSuccess", 1: "criticalFailure"}.get(natural, "success")
    flags = {
        "dnd5e": {
            "roll": {"type": "attack", "attackMode": "oneHanded"},
            "item": {"uuid": item},
            "targets": [{"uuid": actor}],
            "originatingMessage": card,
        },
        "pf2e": {
            "origin": {"uuid": item},
            "context": {
                "type": "attack-roll",
                "outcome": outcome,
                "target": {"actor": actor, "token": TOKEN},
            },
        },
    }
    return seat.post(flags={seat.system: flags[seat.system]}, rolls=[roll], content="attack")


def roll_table(seat, table, row):
    """As a draw from the pack's RollTable does, with Ana attacking the goblin."""
    event = {"event_id": uuid.uuid4().hex, "roll": {"table": table, "rolls": {"table": row}}}
    seat.run(
        """const { sendAttack } = await import("/modules/pifia/foundry/module/rolls.mjs");
        const attack = { roll: it.roll, targets: [fake.token("gob1")] };
        await sendAttack({ event_id: it.event_id, context: { roller: "gm" } }, fake.token("ana"), attack);""",
        event,
    )


def inflict(seat, condition, token=TOKEN, **more):
    params = {"action": "inflict", "token": token, "condition": condition, **more}
    seat.run(
        """const { command } = await import("/modules/pifia/foundry/module/commands.mjs");
        await command({ do: "act", params: it });""",
        params,
    )


def undo(seat, label="Undo"):
    """Undoes the latest card, and returns how many there then are."""
    count = seat.cards.count() + 1
    press(seat.cards.last, label)
    seat.settles(cards=count)
    return count
