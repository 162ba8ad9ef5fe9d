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

    ghost_effects = f"game.actors.get('{ghost}').effects.contents.length"
    gm.run(f"await game.modules.get('pifia').api.fumble({{ attacker: game.actors.get('{ghost}') }})")
    eventually(lambda: gm.read(ghost_effects), 1)
    gm.light_menu("Pass a turn")
    eventually(lambda: gm.read(ghost_effects), 0)

    # The goblins' shared sheet is not one of the goblins, so a fumble must not land on it.
    gm.menu(gm.roll([3, 4], "Bite", speaker={"actor": "goblin"}), "Melee fumble")
    gm.is_told("Select a token")
    expect(gm.dialog).to_have_count(0)


def d20(seat, shown, modifiers=(), faces=20, **message):
    """A dropped or rerolled die is written as a negative face."""
    results = [{"result": abs(face), "active": face > 0} for face in shown]
    number = 1 if any(modifier.startswith("r") for modifier in modifiers) else len(shown)
    dice = [{"number": number, "faces": faces, "modifiers": list(modifiers), "results": results}]
    return seat.post(rolls=[{"total": max(shown), "dice": dice}], **message)


def titles(gm, count):
    gm.settles(cards=count)
    return [title.split(":")[0] for title in gm.cards.locator("h4").all_inner_texts()]


def test_a_marked_roll_counts_with_advantage_rerolls_and_changing_text(foundry):
    gm = foundry.start(row=7, examples=[{"formula": "1d20", "label": "bow", "attack": "ranged"}])
    gm.target("gob1")
    d20(gm, [-1, 14], ["kh"], flavor="Bow")
    d20(gm, [-1, 6], ["r1"], flavor="Bow")
    d20(gm, [1, 1], flavor="Bow")
    d20(gm, [1], flavor="Bow repair")
    d20(gm, [1, -9], ["kl"], flavor="Bow (with disadvantage)")
    d20(gm, [-1, 1], ["r<2"], flavor="Bow")
    assert titles(gm, 2) == ["Ranged fumble"] * 2

    # Custom System Builder's postAugmentedChatMessage (utils.js) posts its computed phrase with no flavor.
    def phrase(face, words, ending):
        return d20(gm, [face], content=f"<h3>Ana {words}</h3><p><span>{face + 3}</span>{ending}</p>")

    marked = phrase(15, "swings an axe at Goblin", "A solid hit!")
    gm.menu(marked, "Rolls like this are melee")
    expect(gm.dialog.get_by_label("Words")).to_have_value("swings an axe at")
    gm.dialog.get_by_label("Words").fill("mace")
    press(gm.dialog, "OK")
    expect(gm.dialog).to_contain_text("must be in this roll")
    gm.dialog.get_by_label("Words").fill("Swings axe")
    press(gm.dialog, "OK")
    gm.is_told("1d20 labelled “swings axe” is now a melee attack")
    gm.target("gob2")
    phrase(1, "swings from a rope", "A miss.")
    phrase(1, "swings an axe at Other goblin", "A miss.")
    assert titles(gm, 3)[-1] == "Melee fumble"

    gm.menu(marked, "Rolls like this are not attacks")
    gm.is_told("no longer an attack")
    assert [example["label"] for example in gm.read("game.settings.get('pifia', 'examples')")] == ["bow"]


def test_a_packs_guard_decides_and_the_gm_can_keep_tables_to_player_characters(foundry):
    gm = foundry.start(row=7, examples=[{"formula": "1d100", "label": "axe", "attack": "melee"}])
    pack = foundry.folder / "rigged.toml"
    guards = """
        settings.critical = { all = ["@natural % 11 == 0", "@natural <= @attacker.agility"] }
        settings.fumble = { end = "high", width = 3, all = ["1d2 + @natural > 100"] }
    """
    pack.write_text(pack.read_text() + guards)
    gm.target("gob1")
    d20(gm, [77], faces=100, flavor="Axe")
    gm.answer(gility=50)
    for natural in (34, 88, 98, 33):
        d20(gm, [natural], faces=100, flavor="Axe")
    gm.answer(damage=1)
    assert titles(gm, 2) == ["Melee critical"] * 2

    assert gm.read("game.settings.settings.get('pifia.players_only').config")
    gm.run("await game.settings.set('pifia', 'players_only', true)")
    goblins = d20(gm, [100], faces=100, flavor="Axe", token="gob2")
    d20(gm, [100], faces=100, flavor="Axe")
    assert titles(gm, 3)[-1] == "Melee fumble"
    gm.menu(goblins, "Ranged fumble")
    assert titles(gm, 4)[-1] == "Ranged fumble"
