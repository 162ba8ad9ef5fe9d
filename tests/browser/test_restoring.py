"""The console, Foundry and Roll20, when the bridge goes back in time."""

import shutil
from contextlib import closing

import pytest
from playwright.sync_api import expect

from pifia.server import MAX_FRAME
from pifia.store import DataFolder
from tests.browser.chromium import press
from tests.browser.console import Console
from tests.browser.roll20 import Roll20
from tests.support.campaign import ask, noise
from tests.support.wire import SECRET

ASKED = "does the attack strike Bruno?"


def restore_in(console):
    press(console.page.locator("dialog"), "Restore")
    console.shows("Restored. What it replaced is in this list.")


def test_a_large_backup_is_downloaded_and_restored_and_every_tab_follows(pages, process, tmp_path):
    (process.data / "packs").mkdir(parents=True)
    (process.data / "packs" / "notes.toml").write_text(noise(2 * MAX_FRAME))
    player = Console(pages, process.start()).go("Play")
    player.roll("Melee critical", table=5, damage=8, turns=2)
    player.has("Orc", 22, ["Stunned, 2 turns"])
    player.roll("Ranged fumble", table=10, damage=3)
    player.shows(ASKED)
    gm = Console(pages, process).go("Set-up")
    with gm.page.expect_download() as download:
        gm.press("Download a backup")
    download.value.save_as(tmp_path / "campaign.zip")
    assert (tmp_path / "campaign.zip").stat().st_size > 2 * MAX_FRAME

    player.event("Yes")
    player.has("Bruno", 15)
    player.roll("Melee critical", table=12)
    player.has("Orc", 0, ["Stunned, 2 turns"])

    (tmp_path / "wrong.zip").write_text("1,Ouch")
    gm.page.locator(".setup input[type=file]").set_input_files(tmp_path / "wrong.zip")
    press(gm.page.locator("dialog"), "Restore")
    gm.shows("Can't restore wrong.zip. It is not a Pifia backup.")
    gm.page.locator(".setup input[type=file]").set_input_files(tmp_path / "campaign.zip")
    restore_in(gm)
    player.has("Orc", 22, ["Stunned, 2 turns"])
    player.has("Bruno", 18)
    expect(player.cards).to_have_count(2)
    player.event("Yes")
    player.has("Bruno", 15)
    assert gm.violations() == []

    gm.page.get_by_role("button", name="before a restore").first.click()
    restore_in(gm)
    player.has("Orc", 0, ["Stunned, 2 turns"])
    gm.go("Play").has("Orc", 0, ["Stunned, 2 turns"])


@pytest.mark.parametrize("way", ["command", "copying"])
def test_the_roster_goes_back_with_a_folder_restored_while_the_tab_waited(
    pages, process, pifia, tmp_path, way
):
    console = Console(pages, process.start()).go("Play")
    console.roll("Ranged fumble", table=10, damage=3)
    shutil.copytree(process.data, tmp_path / "copy")
    console.event("Yes")
    console.has("Bruno", 15)
    process.kill()
    if way == "command":
        assert pifia("restore", tmp_path / "copy", "--data", process.data).status == 0
    else:
        shutil.copytree(tmp_path / "copy", process.data, dirs_exist_ok=True)
    process.start()
    console.shows(ASKED)
    console.has("Bruno", 18)
    console.event("Yes")
    console.has("Bruno", 15)


def test_a_ticket_pairs_one_browser(pages, process):
    process.start()
    address = f"http://127.0.0.1:{process.port}/#ticket={DataFolder(process.data).tickets.issue()}"
    first, second = pages.context().new_page(), pages.context().new_page()
    first.goto(address)
    expect(first.get_by_label("Pairing code")).to_have_value(SECRET)
    assert "ticket" not in first.url
    first.goto(address)
    expect(first.locator(".light")).to_have_text("Connected")
    second.goto(address)
    expect(second.get_by_role("button", name="Pair")).to_be_visible()


def test_foundry_applies_an_answer_and_an_undo_whose_ids_come_again(foundry):
    gm = foundry.start(row=7)
    gm.critical(damage=None)
    expect(gm.cards).to_have_count(1)
    unanswered = ask(foundry.process, "backup")["name"]
    gm.answer(damage=2)
    gm.has("gob1", hp=16)

    ask(foundry.process, "restore", name=unanswered)
    gm.answer(damage=3)
    gm.has("gob1", hp=10)
    gm.settles(cards=3)

    standing = ask(foundry.process, "backup")["name"]
    press(gm.cards.last, "Undo")
    gm.has("gob1", hp=16)
    gm.settles(cards=4)
    ask(foundry.process, "restore", name=standing)
    press(gm.cards.nth(2), "Undo")
    expect(gm.dialog).to_contain_text("undone here once already")
    press(gm.dialog, "Already done")
    gm.settles(cards=5)
    assert gm.hp("gob1") == 16


def test_roll20_applies_an_answer_whose_id_comes_again_and_redraws_its_markers(
    playwright, process, pifia, tmp_path
):
    assert pifia("export", "roll20", "--out", tmp_path).status == 0
    with closing(Roll20(playwright, process, tmp_path)) as roll20:
        game = roll20.start(row=5)
        before = ask(process, "backup")["name"]
        game.critical(damage="")
        game.has("orc", 40, "red,sleepy@2")
        unanswered = ask(process, "backup")["name"]
        game.gm.once("dialog", lambda prompt: prompt.accept("4"))
        game.click("Answer")
        game.has("orc", 36, "red,sleepy@2")

        ask(process, "restore", name=unanswered)
        game.gm.once("dialog", lambda prompt: prompt.accept("6"))
        game.click("Answer")
        game.has("orc", 30, "red,sleepy@2")
        ask(process, "restore", name=before)
        game.has("orc", 30, "red")
