import pytest
from playwright.sync_api import expect

from pifia_schemas.pack import load_pack
from tests.browser.console import Console


@pytest.fixture
def console(pages, process):
    return Console(pages, process.start()).go("Tables")


def paste(console, text, html=""):
    """Through the browser's own clipboard, as a copy from another program would leave it."""
    console.page.context.grant_permissions(["clipboard-read", "clipboard-write"])
    copy = """(forms) => navigator.clipboard.write([new ClipboardItem(Object.fromEntries(
        Object.entries(forms).filter(([, data]) => data)
            .map(([type, data]) => [type, new Blob([data], { type })])
    ))])"""
    console.page.evaluate(copy, {"text/plain": text, "text/html": html})
    console.field("Or paste it").press("ControlOrMeta+a")
    console.field("Or paste it").press("ControlOrMeta+v")


def add(console):
    console.press("Add to my tables")
    expect(console.page.locator(".preview")).to_be_empty()


def reworded(word):
    return "Melee criticals\n2d6,Effect\n" + "".join(f"{n},{word} {n}\n" for n in range(2, 13))


def test_in_my_words_is_for_one_import_and_asks_before_it_writes_over_the_gms_own(console, process):
    def last_row():
        row = load_pack(process.data / "packs" / "classic.toml").tables["melee-critical"].rows["12"]
        return row.say("en"), [step.do for step in row.steps]

    drop = """(text) => {
        const dataTransfer = new DataTransfer();
        dataTransfer.items.add(new File([text], "ours.csv"));
        document.querySelector(".import").dispatchEvent(new DragEvent("drop", { dataTransfer }));
    }"""
    like = console.page.get_by_label("keep their effects")
    like.check()
    console.page.evaluate(drop, reworded("First"))
    console.shows("is paired with melee-critical")
    add(console)
    assert last_row() == ("First 12", ["kill"])
    expect(like).not_to_be_checked()

    paste(console, reworded("Second"))
    like.check()
    console.shows("is added as a new table, and yours stays as it is")
    console.field("Write over them with this table").check()
    console.shows("It gives new words to the table that it is paired with")
    add(console)
    assert last_row() == ("Second 12", ["kill"])
