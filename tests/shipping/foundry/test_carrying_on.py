"""Another computer, another GM or the other kind of module carries on from the world's copy."""

import json

from playwright.sync_api import expect

from tests.browser.chromium import press
from tests.browser.foundry import Foundry, module_in
from tests.browser.test_foundry_timers import stun
from tests.shipping.damage import DAMAGE_THE_JOURNAL
from tests.shipping.foundry.world import opened
from tests.support.game import CLASSIC

LIMB = {"Does Goblin lose the limb": "No"}


def begin_a_fight(gm):
    """Five events: a goblin is stunned with a turn to go, and has been hit with a question left open."""
    gm.start_combat()
    gm.settles(cards=0)
    stun(gm, 2, "gob1")
    gm.has("gob1", icons=["Stunned, 2 turns"])
    gm.go_to(1, 1)
    gm.go_to(1, 2)
    gm.has("gob1", icons=["Stunned, 1 turn"])
    gm.critical()
    press(gm.dialog, "Later")
    gm.has("gob1", hp=15)


def finish_the_fight(gm):
    """Four more: the question is answered, and the stun runs out."""
    gm.answer(**LIMB)
    expect(gm.cards.last).to_contain_text("Numb limb")
    for turn in (0, 1):
        gm.go_to(2, turn)
    expect(gm.light).not_to_contain_text("(")
    assert gm.icons("gob1")[0] == "Stunned, 1 turn"
    gm.go_to(2, 2)
    has_only_the_numb_limb(gm)


def has_only_the_numb_limb(gm):
    gm.page.wait_for_function("fake.token('gob1').actor.effects.contents.length === 1")
    expect(gm.light).not_to_contain_text("(")
    assert (gm.icons("gob1")[0][:9], gm.hp("gob1"), gm.dialog.count()) == ("Numb limb", 15, 0)


def test_another_gm_finishes_the_fight_and_the_first_comes_back_to_how_it_ended(foundry):
    first = foundry.start(row=3)
    begin_a_fight(first)
    foundry.has_kept(5)
    first.page.close()

    second = foundry.join("cogm")
    finish_the_fight(second)
    cards = second.cards.count()

    back = foundry.join("gm", paired=True)
    expect(second.light).to_contain_text("another GM")
    has_only_the_numb_limb(back)
    assert (back.cards.count(), second.page.workers) == (cards, [])
    press(back.cards.filter(has_text="takes 5"), "Undo")
    back.has("gob1", hp=20, icons=[])


def test_a_browser_whose_storage_is_damaged_carries_on_from_the_copy(foundry):
    gm = foundry.start(row=3)
    begin_a_fight(gm)
    foundry.has_kept(5)
    gm.page.evaluate(DAMAGE_THE_JOURNAL, "lost")
    gm.reload()
    gm.is_told("could not open the campaign")
    gm.light_menu("Set it aside and start afresh")
    finish_the_fight(gm)


def test_one_gm_on_two_computers_applies_once_and_can_take_it_back(foundry):
    desk = foundry.start(row=7)
    laptop = foundry.join("gm", paired=True, computer="laptop")
    expect(desk.light).to_have_text("Pifia: another computer")
    desk.critical(damage="2")
    laptop.settles(cards=1)
    foundry.has_kept(1)

    desk.light_menu("Carry on here")
    expect(laptop.light).to_have_text("Pifia: another computer")
    desk.wait_for_link()
    desk.has("gob1", hp=16)
    press(desk.cards, "Undo")
    desk.has("gob1", hp=20)


def test_the_world_holds_no_text_of_a_hidden_roll_but_its_whisper_and_its_question_is_answered(foundry):
    first = foundry.start(row=3, preview=True)
    first.run("""await game.settings.set('core', 'messageMode', 'blind');""")
    first.critical()
    expect(first.dialog).to_contain_text("Goblin takes 5 damage.")
    first.page.wait_for_function("game.settings.get('pifia', 'kept').base64.length > 400")
    first.page.close()
    row = CLASSIC.tables["melee-critical"].rows["3"]
    secrets = [row.name.en, row.text.en, row.text.es, "Melee critical: 3", "takes 5", "Goblin lose the limb"]

    def leaks():
        """All that was ever sent to the server, with the parcels opened."""
        sent = [entry for entry in foundry.site.log if not entry.get("data", {}).get("whisper")]
        parcels = [
            json.loads(e["text"]).get("base64") for e in sent if e.get("name", "").startswith("pifia.kept")
        ]
        world = json.dumps(sent, ensure_ascii=False) + "".join(map(opened, filter(None, parcels)))
        return [secret for secret in secrets if secret in world]

    assert [entry["resolution"]["visibility"] for entry in foundry.live_state()["entries"]] == ["blind"]
    assert leaks() == []

    second, player = foundry.join("cogm"), foundry.join("player")
    expect(second.dialog).to_contain_text("Goblin takes 5 damage.")
    press(second.dialog, "Apply")
    second.answer(**LIMB)
    press(second.dialog, "Apply")
    expect(second.cards.last).to_contain_text(row.text.en)
    foundry.has_kept(2)
    assert (leaks(), second.hp("gob1"), player.cards.count()) == ([], 15, 0)


def test_a_fight_moves_from_the_companion_to_the_standalone_module_and_back(foundry, pifia, monkeypatch):
    assert pifia("export", "foundry-module", "--out", foundry.folder).status == 0
    companions = module_in(foundry.folder / "pifia.zip")
    own_pack = foundry.process.data / "packs" / "classic.toml"

    def install(settings):
        own_pack.parent.mkdir(parents=True)
        (foundry.folder / "rigged.toml").rename(own_pack)
        foundry.process.start()
        return companions, settings

    monkeypatch.setattr(foundry, "install", install)
    monkeypatch.setattr(foundry, "pair", lambda user: Foundry.pair(foundry, user))
    gm = foundry.start(row=3)
    begin_a_fight(gm)
    assert foundry.stored("kept") == {}, "the companion's module keeps no copy until it is needed"

    foundry.use_module(foundry.module)
    foundry.process.kill()
    gm.reload()
    press(gm.dialog, "Fetch them")
    expect(gm.dialog).to_contain_text("The companion doesn't answer")
    foundry.process.start()
    press(gm.dialog, "Fetch them")
    gm.wait_for_link()
    foundry.process.kill()
    finish_the_fight(gm)
    stun(gm, 1, "gob2")
    gm.critical(target="gob2")
    press(gm.dialog, "Later")
    foundry.has_kept(11)

    foundry.use_module(companions)
    gm.reload()
    foundry.process.start()
    gm.answer(**{"Does Other goblin lose the limb": "No"})
    gm.go_to(3, 0)
    foundry.has_kept(13)
    has_only_the_numb_limb(gm)
    assert (gm.hp("gob2"), len(gm.icons("gob2"))) == (15, 2)
