import pytest
from playwright.sync_api import expect

from tests.browser.chromium import eventually, press
from tests.support.wire import SECRET


def test_the_wizard_pairs_picks_fields_and_fires_a_test_critical_in_spanish(foundry):
    gm = foundry.start(row=7, system="csb", paired=False, lang="es")
    gm.dialog.get_by_label("Código de emparejamiento").fill(f" {SECRET} ")
    gm.dialog.get_by_label("Puerto").fill(str(foundry.process.port))
    press(gm.dialog, "Siguiente")
    gm.dialog.get_by_label("PV").first.select_option(label="props.vida (30)")
    gm.dialog.get_by_label("Constitución").select_option(label="props.con (1)")
    press(gm.dialog, "Siguiente")
    expect(gm.dialog).to_contain_text("paso 3")
    press(gm.dialog, "Siguiente")
    press(gm.dialog, "Tirar un crítico de prueba")
    damage = int(gm.dialog.locator(".die").nth(1).inner_text())
    press(gm.dialog, "Aplicar")
    gm.settles(cards=1)
    expect(gm.cards).to_contain_text(f"Goblin sufre {2 * damage} de daño.")
    assert gm.read("fake.token('gob1').actor.system.props.vida") == str(20 - 2 * damage)
    assert SECRET not in str(foundry.site.log)


def test_plain_rolls_are_recognised_by_example_and_a_skill_check_beheads_nobody(foundry):
    gm, player = foundry.start(row=12), foundry.join("player")
    gm.menu(player.roll([3, 4], ""), "Rolls like this are melee")
    gm.is_told("has no label")
    gm.menu(player.roll([3, 4, -1], "Ana: <b>Sword</b> +3", ["kh2"]), "Rolls like this are melee")
    gm.is_told("3d6kh2 labelled “sword”")
    gm.target("gob2")
    player.target("gob1")
    for faces, label in (
        ([6, 6, -1], "Climb"),
        ([6, 6, -1], ""),
        ([6, 5, -1], "Sword"),
        ([6, 6, -2], "Sword +5"),
    ):
        player.roll(faces, label, ["kh2"])
    gm.settles(cards=1)
    assert (gm.hp("gob1"), gm.icons("gob1"), gm.hp("gob2")) == (0, ["dead"], 20)
    press(gm.cards, "Undo")
    gm.has("gob1", hp=20, icons=[])


def test_the_gm_picks_the_target_of_a_critical_that_has_none(foundry):
    gm = foundry.start(row=9, examples=[{"formula": "2d6", "label": "sword", "attack": "melee"}])
    gm.roll([6, 6], "Sword")
    gm.dialog.get_by_label("Whom did Ana hit?").select_option(label="Other goblin")
    press(gm.dialog, "OK")
    gm.has("gob2", hp=10)


def test_a_player_asks_only_for_their_own_token_and_the_gm_sees_it_first(foundry):
    gm, player = foundry.start(row=9), foundry.join("player")
    forged = {"do": "roll", "attack": "melee", "outcome": "fumble", "attacker": "Scene.cave.Token.gob1"}
    player.post(flags={"pifia": {"request": forged}})
    player.post(flags={"pifia": {"request": {"do": "end_scene"}}})
    player.target("gob1")
    player.hud("ana", "Melee critical")
    press(gm.dialog, "Apply")
    gm.settles(cards=1)
    player.has("gob1", hp=10, icons=[])
    assert (player.dialog.count(), player.cards.get_by_role("button").count()) == (0, 0)
    assert gm.read("game.messages.contents.length") == 1


def test_a_player_characters_death_is_always_previewed(foundry):
    gm = foundry.start(row=12)
    gm.critical(attacker="gob1", target="ana")
    press(gm.dialog, "✕")
    assert gm.hp("ana") == 30
    gm.light_menu("Review what waits (1)")
    press(gm.dialog, "Decline")
    foundry.process.read_until("Undo")
    gm.settles(cards=0)
    assert (gm.hp("ana"), gm.icons("ana")) == (30, [])


def test_an_edit_changes_what_lands_and_what_comes_back(foundry):
    gm = foundry.start(row=5, preview=True)
    gm.critical()
    press(gm.dialog, "Edit")
    gm.dialog.get_by_label("Damage", exact=True).fill("2")
    gm.dialog.get_by_label("Stunned").uncheck()
    press(gm.dialog, "Apply")
    gm.settles(cards=2)
    assert (gm.hp("gob1"), gm.icons("gob1")) == (18, [])
    press(gm.cards.first, "Undo")
    gm.has("gob1", hp=20)


def test_correct_keeps_the_dice_and_changes_the_target_and_damage(foundry):
    gm = foundry.start(row=5)
    gm.critical()
    gm.settles(cards=1)
    stun = gm.icons("gob1")
    press(gm.cards, "Correct")
    gm.dialog.get_by_label("Target").select_option(label="Other goblin")
    gm.dialog.get_by_label("Damage").fill("8")
    press(gm.dialog, "Correct")
    gm.settles(cards=3)
    assert [(gm.hp(token), gm.icons(token)) for token in ("gob1", "gob2")] == [(20, []), (12, stun)]


def test_questions_come_in_one_dialog_and_one_goblin_answers_for_all(foundry):
    gm = foundry.start(row=9)
    gm.critical(attack="ranged", damage=None)
    gm.dialog.locator(".question", has_text="ordinary damage").get_by_label("Skip").check()
    gm.answer(Constitution=10)
    gm.settles(cards=3)
    gm.critical(attack="ranged", target="gob2")
    gm.settles(cards=4)
    assert (gm.hp("gob1"), gm.hp("gob2"), gm.dialog.count()) == (20, 10, 0)


def test_a_weapon_is_remembered_lost_and_given_back(foundry):
    gm = foundry.start(row=5)
    gm.hud("ana", "Conditions and actions")
    gm.dialog.get_by_text("What Pifia remembers").click()
    gm.dialog.get_by_label("Weapon in hand").select_option(label="Sword")
    gm.page.wait_for_function("game.actors.get('heroine').flags.pifia?.held")
    press(gm.dialog, "Close")
    gm.hud("ana", "Melee fumble")
    gm.answer(magical="No")
    gm.settles(cards=2)
    sword = "game.actors.get('heroine').items.map((i) => [i.system.equipped, i.flags.pifia.weapon])[0]"
    assert (gm.read(sword), gm.icons("ana")) == ([False, {"magical": False}], ["Disarmed"])
    press(gm.cards.last, "Undo")
    eventually(lambda: gm.read(sword), [True, {"magical": False}])
    gm.hud("ana", "Melee fumble")
    gm.settles(cards=4)
    assert gm.dialog.count() == 0


def test_the_panel_offers_figures_and_actions_and_deleting_an_icon_ends_it(foundry):
    gm = foundry.start(fields={"agility": "attributes.agi.value", "aim": "attributes.obs.value"})
    gm.target("gob2")
    gm.hud("ana", "Conditions and actions")
    expect(gm.dialog).to_contain_text(
        "Moves 5 cells, or 2 with an action.Aim at Other goblin (distance 4): 5.Support: +0."
    )
    press(gm.dialog, "Search the backpack")
    expect(gm.dialog).to_contain_text("Busy, 3 turns")
    press(gm.dialog, "Run")
    gm.is_told("Ana can't move now")
    gm.run("await fake.token('ana').actor.effects.contents[0].delete()")
    expect(gm.cards.last).to_contain_text("Busy ends")
    press(gm.dialog, "Run")
    gm.has("ana", icons=["Braking, 1 turn"])
    press(gm.dialog, "End")
    expect(gm.dialog).to_contain_text("No conditions.")


def test_one_click_makes_the_rolltables_and_a_draw_applies_its_row(foundry):
    gm = foundry.start()
    table = "game.tables.find((table) => table.flags.pifia.table === 'melee-fumble')"
    for clicks in (1, 2):
        gm.light_menu("Create or update RollTables")
        expect(gm.page.locator("#notifications .info")).to_have_count(clicks)
    assert gm.read("game.tables.map((table) => table.results.contents.length)") == [11] * 4
    gm.post(flags={"core": {"RollTable": gm.read(f"{table}.id")}}, rolls=[{"total": 3, "dice": []}])
    gm.has("ana", hp=15, icons=["Prone, 1 turn"])
    gm.light_menu("End scene")
    gm.has("ana", icons=[])


@pytest.mark.parametrize("add", ["2", "1d2"])
def test_a_draw_is_not_given_its_tables_add_a_second_time(foundry, add):
    gm = foundry.start(rules=f'tables.melee-fumble.add = "{add}"')
    gm.light_menu("Create or update RollTables")
    expect(gm.page.locator("#notifications .info")).to_have_count(1)
    table = gm.read("game.tables.find((table) => table.flags.pifia.table === 'melee-fumble').id")
    gm.post(flags={"core": {"RollTable": table}}, rolls=[{"total": 9, "dice": []}])
    gm.has("ana", icons=["Cramp"])
