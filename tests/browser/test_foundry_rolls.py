"""Which plain rolls set a table off, and for whom."""

import pytest
from playwright.sync_api import expect

from tests.browser.chromium import eventually, press
from tests.browser.foundry import sheet

pytestmark = pytest.mark.parametrize("foundry", [14], indirect=True, ids=["v14"])

SWORD = {"formula": "2d6", "label": "sword", "attack": "melee"}


def test_actors_with_no_token_attack_and_are_hit(foundry):
    gm = foundry.start(row=7, examples=[SWORD])
    bar = {"bar1": {"attribute": "health"}}
    bard, ghost = (
        gm.run(
            "return (await Actor.create(it)).id",
            {"name": name, "system": sheet("worldbuilding", 12), "prototypeToken": bar},
        )
        for name in ("Bard", "Ghost")
    )
    ghost_hp = f"game.actors.get('{ghost}').system.health.value"
    gm.roll([6, 6], "Sword", speaker={"actor": bard, "alias": "Bard"})
    gm.dialog.get_by_label("Whom did Bard hit?").select_option(label="Ghost (no token)")
    press(gm.dialog, "OK")
    gm.answer(damage=2)
    eventually(lambda: gm.read(ghost_hp), 8)
    gm.settles(cards=2)

    press(gm.cards.last, "Correct")
    gm.dialog.get_by_label("Target").select_option(label="Goblin")
    press(gm.dialog, "Correct")
    gm.has("gob1", hp=16)
    assert gm.read(ghost_hp) == 12

    both = f"attacker: fake.token('ana'), target: game.actors.get('{ghost}')"
    gm.run(f"await game.modules.get('pifia').api.critical({{ {both}, damage: '3' }})")
    eventually(lambda: gm.read(ghost_hp), 6)

    # The goblins' shared sheet is not one of the goblins, so a fumble must not land on it.
    gm.menu(gm.roll([3, 4], "Bite", speaker={"actor": "goblin"}), "Melee fumble")
    gm.is_told("Select a token")
    expect(gm.dialog).to_have_count(0)
