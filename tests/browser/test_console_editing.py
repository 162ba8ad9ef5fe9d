import pytest
from playwright.sync_api import expect

from pifia_schemas.pack import load_pack
from tests.browser.chromium import press
from tests.browser.console import Console
from tests.support.game import CLASSIC


@pytest.fixture
def console(pages, process):
    return Console(pages, process.start()).go("Tables")


def test_a_pasted_table_is_previewed_given_steps_and_played(console, pifia, process):
    console.field("Or paste it").fill("Wild magic\nd4\tResult\n1-2\t<b>Sparks</b>\n4\tA blast")
    preview = console.page.locator(".preview")
    expect(preview).to_contain_text("No row covers 3.")
    expect(preview.locator("td")).to_have_text(["1–2", "<b>Sparks</b>", "4", "A blast"])
    console.press("Add to my tables")
    expect(console.field("Table")).to_have_value("wild-magic")

    console.press("Edit: 4")
    console.field("Add a step").select_option(label="Deal damage")
    console.press("Add")
    console.field("Times the hit's damage").fill("0")
    console.field("Plus these dice").fill("lots")
    console.shows("“lots” is not a dice formula")
    console.field("Plus these dice").fill("2d6")
    expect(console.page.locator(".figures")).to_contain_text("7/4")
    assert console.violations() == []
    console.press("Save")
    console.shows("The attacker takes 2d6 damage.")

    console.page.get_by_text("What this table is rolled for").click()
    console.field("Melee fumble").check()
    expect(console.go("Play").page.get_by_label("Another table")).to_contain_text("Melee fumble")
    console.roll("Melee fumble", table=4, **{"extra damage": 9})
    console.has("Ana", 15)
    assert "A blast" in pifia("tables", "wild-magic", "--data", process.data).out


def test_saving_a_row_untouched_changes_nothing_and_an_edit_keeps_the_translation(console, process):
    for table, row in (
        ("melee-critical", 10),
        ("melee-critical", 3),
        ("ranged-fumble", 5),
        ("melee-fumble", 4),
    ):
        console.field("Table").select_option(table)
        console.shows(CLASSIC.tables[table].rows[str(row)].text.en)
        console.press(f"Edit: {row}")
        console.press("Save")
        expect(console.page.locator(".editor")).to_have_count(0)
    own = process.data / "packs" / "classic.toml"
    assert load_pack(own).model_dump() == CLASSIC.model_dump()

    console.press("Edit: 4")
    console.page.get_by_label("What is read out").fill("Gone!")
    console.field("Play this row instead").fill("")
    press(console.page.locator(".steps li").last, "Remove")
    console.press("Save")
    console.shows("Snatched. Gone!")
    row = load_pack(own).tables["melee-fumble"].rows["4"]
    assert (row.see, len(row.steps), row.text.es) == (
        None,
        1,
        CLASSIC.tables["melee-fumble"].rows["4"].text.es,
    )


def test_a_dropped_file_can_reword_the_built_in_tables(console):
    rows = "".join(f"{n},Our own words for {n}\n" for n in range(2, 13))
    drop = """(text) => {
        const dataTransfer = new DataTransfer();
        dataTransfer.items.add(new File([text], "ours.csv"));
        document.querySelector(".import").dispatchEvent(new DragEvent("drop", { dataTransfer }));
    }"""
    console.page.get_by_label("keep their effects").check()
    console.page.evaluate(drop, f"Melee criticals\n2d6,Effect\n{rows}")
    console.shows("is paired with melee-critical")
    console.press("Add to my tables")
    expect(console.page.locator(".chart td > div:has(.story)").last).to_have_text(
        "Our own words for 12The target dies."
    )


def test_an_import_neither_revives_a_removed_tables_steps_nor_drops_the_gms_own(pages, process):
    own = process.data / "packs" / "classic.toml"
    own.parent.mkdir(parents=True)
    spared = 'tables.melee-critical.rows.12.steps = [{ do = "halve" }]'
    own.write_text(f'extends = "classic"\ntables.melee-fumble = false\n{spared}')
    console = Console(pages, process.start()).go("Tables")
    rows = "".join(f"{n},Words {n}\n" for n in range(2, 13))
    for title, like in (("Melee fumble", False), ("Melee critical", True)):
        console.page.get_by_label("keep their effects").set_checked(like)
        console.field("Or paste it").fill(f"{title}\n2d6,Effect\n{rows}")
        console.press("Add to my tables")
        expect(console.field("Or paste it")).to_have_value("")
    console.press("Bring back melee-fumble")
    expect(console.page.get_by_role("button", name="Bring back")).to_have_count(0)
    tables = load_pack(own).tables
    assert [row.steps for row in tables["melee-fumble-2"].rows.values()] == [[]] * 11
    twelve = tables["melee-critical"].rows["12"]
    assert (twelve.say("en"), [step.do for step in twelve.steps]) == ("Words 12", ["halve"])
    assert tables["melee-fumble"].rows == CLASSIC.tables["melee-fumble"].rows
