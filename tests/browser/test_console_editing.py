"""The Tables tab, as a GM uses it. The forms and the importer have tests of their own."""

import pytest
from playwright.sync_api import expect

from pifia_schemas.pack import load_pack
from tests.browser.chromium import press
from tests.browser.console import Console
from tests.browser.sentences import Sentences
from tests.support.game import CLASSIC

CUTS = """extends = "classic" # ours
conditions.gash.name = "Gash"

[tables.cuts]
name = "<b>Cuts</b>"
roll = "1d4"
rows.1-3 = { text = "A nick", steps = [{ do = "condition", name = "gash" }] }
rows.4 = { text = "Double damage", steps = [{ do = "damage", times = 2 }] }
"""


@pytest.fixture
def own(process):
    file = process.data / "packs" / "classic.toml"
    file.parent.mkdir(parents=True)
    file.write_text(CUTS, "utf-8")
    return file


@pytest.fixture
def console(pages, process, own):
    return Console(pages, process.start()).go("Tables")


def from_menu(console, choice, name):
    console.page.get_by_label(f"More: {name}", exact=True).click()
    console.press(f"{choice}: {name}")


def dialog(console):
    return console.page.get_by_role("dialog")


def last_change(console, words):
    expect(console.page.locator(".undo-bar [role=status]")).to_have_text(words)


def ranges(console, *expected):
    expect(console.page.locator(".chart .range")).to_have_text(list(expected))


def reword(console, row, text):
    console.press(f"Edit: {row}")
    return Sentences(console.page).fill("What is read out", text)


def test_a_table_is_made_reshaped_copied_and_removed_and_all_of_it_undone(console, own):
    page = console.page
    console.press("New table")
    Sentences(page).fill("Name", "Wild magic").fill("Dice", "1d4").save()
    ranges(console, "1–4")
    reword(console, "1–4", "Sparks").fill("Range", "1-2")
    console.press("Save")
    Sentences(page).save("Save anyway")
    console.shows("No row covers 3–4.")
    console.press("Add a row: 3–4")
    Sentences(page).fill("What is read out", "A blast").save()
    console.press("Edit: Wild magic")
    Sentences(page).fill("Dice", "1d8")
    console.press("Save")
    Sentences(page).save("Save anyway")
    ranges(console, "1–2", "3–4", "5–8")
    assert console.violations() == []
    console.press("Spread the rows over the dice")
    ranges(console, "1–4", "5–8")

    from_menu(console, "Copy", "Wild magic")
    dialog(console).get_by_role("button", name="Copy").dblclick()
    expect(page.get_by_role("button", name="Edit: Wild magic (copy)")).to_be_focused()
    from_menu(console, "Rename", "Wild magic (copy)")
    page.keyboard.type(" ")
    page.keyboard.press("Enter")
    expect(dialog(console)).to_contain_text("Give it a name.")
    page.keyboard.type("Surges")
    page.keyboard.press("Enter")
    from_menu(console, "Remove", "Surges")
    press(dialog(console), "Remove")
    last_change(console, "Removed the table “Surges”")
    assert [name for name in load_pack(own).tables if name not in CLASSIC.tables] == ["cuts", "wild_magic"]

    page.keyboard.press("Control+z")
    last_change(console, "Undone: Removed the table “Surges”")
    console.press("All changes")
    undoable = dialog(console).get_by_role("button", name="Undo")
    undoable.last.click()
    expect(dialog(console)).to_contain_text("Nothing was done")
    assert console.violations() == []
    for left in range(7, 0, -1):
        expect(undoable).to_have_count(left)
        undoable.first.click()
    expect(undoable).to_have_count(0)
    assert own.read_text("utf-8") == CUTS


def test_a_table_ticked_as_a_critical_hurts_the_target_and_leaves_a_button_behind(console):
    console.field("Table").select_option(label="<b>Cuts</b>")
    console.shows("The attacker takes")
    console.page.get_by_text("What this table is rolled for").click()
    console.field("Melee critical").check()
    console.field("Ranged critical").check()
    console.shows("Rolled for melee criticals and ranged criticals.")
    console.go("Play").roll("Melee critical", table=4, damage=5)
    console.has("Ana", 24)
    expect(console.cards.first).to_contain_text("Orc takes 10 damage.")

    console.go("Tables").field("Table").select_option(label="Melee fumble")
    console.shows("Rolled for melee fumbles.")
    reword(console, 12, "Our own twelve").save()
    from_menu(console, "Remove", "Melee fumble")
    expect(dialog(console).get_by_role("combobox")).to_have_value("ranged-fumble")
    press(dialog(console), "Remove")
    last_change(console, "Removed the table “Melee fumble”")
    console.go("Play").roll("Melee fumble", table=12)
    console.go("Tables").press("Bring back: Melee fumble")
    console.shows("Our own twelve")
    console.shows("Rolled for melee fumbles.")


def test_two_tabs_drafts_marks_and_what_is_in_use(console, pages, process, own):
    other = Console(pages, process).go("Tables")
    mine = reword(console, 4, "From the first tab")
    reword(other, 4, "From the second tab").save()
    console.press("Save")
    console.shows("elsewhere")
    expect(mine.blank("What is read out")).to_have_value("From the first tab")
    assert load_pack(own).tables["melee-critical"].rows["4"].text.en == "From the second tab"

    reword(console, 5, "Five").save()
    console.page.reload()
    expect(console.page.locator(".chart .mark")).to_have_text(["Changed", "Unsaved draft", "Changed"])
    console.press("Reset: 4")
    expect(other.page.locator(".chart .mark")).to_have_text(["Changed"])
    expect(console.page.get_by_role("button", name="Undo", exact=True)).to_be_focused()

    console.press("Conditions")
    from_menu(console, "Remove", "Gash")
    press(dialog(console), "row 1–3 of “<b>Cuts</b>”")
    expect(console.page.get_by_role("button", name="Edit: 1–3")).to_be_focused()
    from_menu(console, "Remove", "1–3")
    console.shows("No row covers 1–3.")
    from_menu(console, "Remove", "4")
    console.shows("A table needs at least one row.")
    console.press("Conditions")
    from_menu(console, "Remove", "Gash")
    last_change(console, "Removed the condition “Gash”")
    console.press("Attributes")
    console.press("New attribute")
    Sentences(console.page).fill("Name", "Luck").save()
    last_change(console, "Added “Luck”")
    expect(console.page.get_by_role("heading", name="Attributes")).to_be_visible()
    expect(console.page.get_by_role("button", name="Edit: Luck")).to_be_focused()
    assert own.read_text("utf-8").startswith('extends = "classic" # ours\n')


def test_tables_follow_a_change_of_pack_and_a_pack_goes_to_a_friend(console, own, tmp_path):
    page = console.page
    console.press("Share")
    with page.expect_download() as download:
        console.press("Download this pack")
    shared = tmp_path / download.value.suggested_filename
    download.value.save_as(shared)

    console.go("Set-up").page.locator("select[name=pack]").select_option("d20")
    console.shows(f"Your work on <b>Cuts</b> is safe in the pack “{CLASSIC.name.en}”")
    console.go("Tables").press("Tables")
    console.press("Bring them here…")
    assert console.violations() == []
    console.press("Add these tables")
    ranges(console, "1–3", "4")
    console.shows("gets Gash")
    expect(page.get_by_role("button", name="Bring them here…")).to_have_count(0)

    console.press("Share")
    page.locator("#pack-file").set_input_files(
        {"name": "a.png", "mimeType": "image/png", "buffer": b"\x89PNG\0\0"}
    )
    console.shows("a.png is not a Pifia pack.")
    page.locator("#pack-file").set_input_files(shared)
    expect(dialog(console)).to_contain_text("Ranged critical, and <b>Cuts</b>.")
    console.press("Play with this pack")
    expect(console.field("Table").locator("option")).to_have_count(5)
    assert (own.read_text("utf-8"), "cuts" in load_pack(own.with_name("d20.toml")).tables) == (CUTS, True)


def test_every_page_opens_its_forms_in_spanish_on_a_phone(pages, process, own):
    phone = {"viewport": {"width": 360, "height": 740}, "color_scheme": "dark"}
    console = Console(pages, process.start("--lang", "es"), **phone).go("Tablas")
    for name in ("Tablas", "Estados", "Atributos", "Acciones", "Reglas", "Preguntas y listas"):
        console.press(name)
        opener = console.page.get_by_role("button", name="Editar:").last
        opener.press("Enter")
        expect(console.page.locator("form.editor :focus")).to_have_count(1)
        assert console.violations() == [], name
        assert console.page.evaluate("document.documentElement.scrollWidth") <= 360, name
        assert "_" not in console.page.locator(".desk .parts, .desk .chart").first.inner_text(), name
        console.press("Cancelar")
        expect(opener).to_be_focused()
