import pytest
from playwright.sync_api import expect

from pifia_schemas.pack import load_pack
from tests.browser.console import Console
from tests.support.game import CLASSIC

FUMBLES = (
    "Fumbles\nd4\tResult\n1-2\tYou are knocked prone. The crowd laughs. You are blinded.\n3-4\tA near thing."
)
WEB_PAGE = """<h2>Weather</h2><table><tr><th>d4<th>Sky
<tr><td>1-2<td><p>Rain,<p>and wind<tr><td>3-4<td>Sun</table>
<h2>Loot</h2><table><tr><th>d2<th>Find<tr><td>1<td>A &lt;b&gt; key<tr><td>2<td>Dust</table>"""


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


def test_a_web_pages_tables_are_chosen_among_and_the_draft_survives_a_reload(console, process):
    paste(console, "Weather d4 Sky 1-2 Rain, and wind 3-4 Sun Loot d2 Find 1 A <b> key 2 Dust", WEB_PAGE)
    weather, loot = (console.page.get_by_role("region", name=name) for name in ("Weather", "Loot"))
    expect(loot.locator("td")).to_have_text(["1", "A <b> key", "2", "Dust"])
    loot.get_by_label("Melee critical").check()
    expect(loot.get_by_label("Who suffers it")).to_have_value("target")
    weather.get_by_label("Melee critical").check()
    expect(loot.get_by_label("Melee critical")).not_to_be_checked()
    expect(weather).to_contain_text("it is rolled in place of “Melee critical”")
    loot.get_by_label("Leave it out").check()
    assert console.violations() == []

    console.page.reload()
    expect(loot.get_by_label("Leave it out")).to_be_checked()
    weather.get_by_label("Name of the table").fill("Skies")
    console.page.get_by_role("button", name="Add to my tables").dblclick()
    expect(console.page.locator(".preview")).to_be_empty()
    pack = load_pack(process.data / "packs" / "classic.toml")
    assert (pack.tables.keys() - CLASSIC.tables.keys(), pack.triggers["melee-critical"]) == (
        {"skies"},
        "skies",
    )
    assert pack.tables["skies"].rows["1-2"].text.en.split() == ["Rain,", "and", "wind"]
    console.page.reload()
    expect(console.field("Or paste it")).to_have_value("")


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
