"""Timers follow the table as it is really run. The tracker is the same in v13 and v14, so one will do."""

import json
import re

import pytest
from playwright.sync_api import expect

from tests.browser.chromium import eventually, press

pytestmark = pytest.mark.parametrize("foundry", [13], ids=["v13"], indirect=True)

BLEEDING = """
[conditions.bleeding]
name = "Bleeding"
on_turn_start = [{ do = "damage", amount = "@self.hp / 4 + @attacker.agility" }]
[tables.melee-critical.rows.7]
text = "A deep cut."
steps = [{ do = "damage", amount = 0 }, { do = "condition", name = "bleeding" }]
"""


def stun(gm, turns, *tokens):
    script = """
        const { command } = await import('/modules/pifia/foundry/module/commands.mjs');
        const { idOf } = await import('/modules/pifia/foundry/module/tokens.mjs');
        const params = { action: 'inflict', condition: 'stunned', turns: it.turns };
        await command({ do: 'act', params: { ...params, token: idOf(fake.token(it.token)) } });"""
    for token in tokens:
        gm.run(script, {"turns": turns, "token": token})


def turns_left(gm, **expected):
    """Once nothing is left to send or apply. 0 is no icon."""
    expect(gm.light).to_have_text(re.compile("^Pifia: (linked|ready)$"))

    def left(token):
        return sum(int(name.split()[1]) for name in gm.icons(token))

    eventually(lambda: {token: left(token) for token in expected}, expected)


def start(gm, *tokens):
    """Starts a combat, and returns a function that calls one of its methods."""
    combatants = [{"_id": f"c-{token}", "tokenId": token} for token in tokens]
    combat = gm.run("return (await Combat.create(it)).id", {"combatants": combatants})

    def tracker(*calls):
        for call in calls:
            gm.run(f"await game.combats.get(it).{call}", combat)

    tracker("nextRound()")
    return tracker


def copy_token(gm, token, **changes):
    script = """
        const data = { ...fake.token(it.token).toObject(), ...it.changes };
        return (await canvas.scene.createEmbeddedDocuments('Token', [data]))[0].id;"""
    return gm.run(script, {"token": token, "changes": changes})


def test_next_round_passes_the_skipped_turns_and_a_free_order_undoes_none(foundry):
    gm = foundry.start()
    tracker = start(gm, "ana", "gob1", "gob2")
    stun(gm, 1, "gob1")
    stun(gm, 9, "ana", "gob2")
    tracker("nextRound()")
    turns_left(gm, ana=9, gob1=0, gob2=8)
    tracker("previousRound()", "previousTurn()")
    turns_left(gm, ana=9, gob1=1, gob2=9)
    tracker("update({ round: 4, turn: 0 })")
    turns_left(gm, ana=7, gob1=0, gob2=6)

    # The last in the list goes second. Then the order moves up, to one who has yet to play and one who has.
    tracker("update({ turn: 2 })", "update({ turn: 1 })")
    turns_left(gm, ana=6, gob2=5)
    tracker("update({ turn: 0 }, { direction: 1 })", "nextRound()")
    turns_left(gm, ana=6, gob2=5)


def test_two_combats_keep_their_own_turns_and_their_own_conditions(foundry):
    gm = foundry.start()
    stun(gm, 2, "gob1", "gob2")
    cave, tower = start(gm, "gob1", "ana"), start(gm, "gob2")
    turns_left(gm, gob1=2, gob2=2)
    cave("nextTurn()")
    turns_left(gm, gob1=1, gob2=2)
    tower("nextTurn()")
    cave("previousTurn()")
    turns_left(gm, gob1=2, gob2=1)
    cave("delete()")
    turns_left(gm, gob1=0, gob2=1)
    tower("nextTurn()")
    turns_left(gm, gob2=0)


def test_linked_tokens_count_once_a_round_and_a_copy_bears_nothing(foundry):
    gm = foundry.start()
    stun(gm, 5, "ana", "gob1")
    turns_left(gm, ana=5, gob1=5)
    # A copy of an unlinked token takes its actor's own effects along, in its `delta`.
    pasted = gm.run("""
        const [data, effects] = [fake.token('gob1').toObject(), fake.token('gob1').actor.effects];
        const delta = { effects: effects.map((effect) => effect.toObject()) };
        return (await canvas.scene.createEmbeddedDocuments('Token', [{ ...data, delta }]))[0].id;""")
    twin = copy_token(gm, "ana", x=0)
    turns_left(gm, ana=5, gob1=5, **{pasted: 0, twin: 5})

    tracker = start(gm, "ana", twin, "gob1")
    tracker("nextTurn()", "nextTurn()", "nextTurn()")
    turns_left(gm, ana=4, gob1=4)
    tracker("nextRound()")
    turns_left(gm, ana=3, gob1=3)

    # A combatant may be an actor with no token.
    tracker("delete()")
    stun(gm, 2, "ana")
    gm.run("await Combat.create(it)", {"combatants": [{"_id": "c-ana", "actorId": "heroine"}]})
    gm.run("await game.combat.nextRound(); await game.combat.nextRound()")
    turns_left(gm, ana=1, gob1=0)


def test_a_turns_damage_reads_the_tokens_as_they_are_and_stepping_back_undoes_it(foundry):
    gm = foundry.start(row=7, rules=BLEEDING, fields={"agility": "attributes.agi.value"})
    gm.run("await fake.token('ana').actor.update({ 'system.attributes.agi.value': 1 })")
    gm.critical()
    gm.has("gob1", hp=20, icons=["Bleeding"])
    gm.settles(cards=1)
    applier = foundry.join("gm")  # A second tab, which shares the queue.
    applier.wait_for_link()
    tracker = start(gm, "gob2", "gob1")
    tracker("update({ round: 3, turn: 0 }, { direction: 1 })")
    gm.has("gob1", hp=20 - 6 - 4)
    tracker("update({ round: 1, turn: 0 }, { direction: -1 })")
    gm.has("gob1", hp=20)
    expect(applier.light).to_have_text(re.compile("^Pifia: (linked|ready)$"))
    applier.page.close()

    # The GM changes the HP while a turn waits for the link, so it must not go by what they were.
    foundry.process.kill()
    expect(gm.light).to_contain_text("no link")
    tracker("nextTurn()")
    gm.run("await fake.token('gob1').actor.update({ 'system.health.value': 12 })")
    foundry.start_bridge()
    gm.has("gob1", hp=8)
    tracker("delete()")
    gm.run("await game.modules.get('pifia').api.passTurn()")
    gm.has("gob1", hp=5)
    assert gm.dialog.count() == 0


def test_a_combat_that_the_released_module_began_goes_on(foundry):
    gm = foundry.start()
    stun(gm, 2, "gob1")
    combatants = [{"_id": f"c-{token}", "tokenId": token} for token in ("ana", "gob1", "gob2")]
    combat = gm.run("return (await Combat.create(it)).id", {"round": 1, "turn": 1, "combatants": combatants})
    gm.run(
        """const { link } = await import('/modules/pifia/foundry/module/host.mjs');
        await link.call('turn', { event_id: `turn/${it}/1/c-ana/1`, active: ['Actor.heroine'] });""",
        combat,
    )
    key = f"turn/{combat}/1/c-gob1/2"
    queued = {"method": "turn", "params": {"event_id": key, "active": ["Scene.cave.Token.gob1"]}, "key": key}
    gm.run("localStorage.setItem('pifia.queue.test-world', it)", json.dumps([queued | {"at": 0}]))
    gm.run("await game.combat.nextTurn()")
    turns_left(gm, gob1=1)
    gm.run("await game.combat.previousTurn()")
    turns_left(gm, gob1=2)


def test_the_nearest_ally_is_on_the_same_floor_and_has_hit_points(foundry):
    gm = foundry.start(row=10)
    copy_token(gm, "gob1", name="Upstairs", y=300, elevation=10)
    copy_token(gm, "gob1", name="Barrel", x=400, bar1={"attribute": None})
    corpse = copy_token(gm, "gob1", name="Corpse", y=100)
    gm.run("await fake.token(it).actor.toggleStatusEffect('dead', { active: true })", corpse)
    gm.run("""const { api } = game.modules.get('pifia');
        await api.fumble({ attack: 'ranged', attacker: fake.token('gob1'), damage: '3' })""")
    expect(gm.dialog).to_contain_text("Other goblin")
    press(gm.dialog, "Later")
