import pytest
from playwright.sync_api import expect

from pifia_schemas.pack import load_pack
from tests.browser.console import Console
from tests.browser.sentences import Sentences
from tests.support.game import CLASSIC

FUMBLES = (
    "Fumbles\nd4\tResult\n1-2\tYou are knocked prone. The crowd laughs. You are blinded.\n3-4\tA near thing."
)
WEB_PAGE = """<h2>Weather</h2><table><tr><th>d4<th>Sky
<tr><td>1-2<td><p>Rain,<p>and wind<tr><td>3-4<td>Sun</table>
<h2>Loot</h2><table><tr><th>d2<th>Find<tr><td>1<td>A &lt;b&gt; key<tr><td>2<td>Dust</table>"""
CRITICALS = """Critical hits
d20\tEffect
1\tA clean blow, and nothing more.
2\tThe blade bites: the target takes an extra 1d4 damage.
3\tThe target is knocked prone.
4\tGrit flies up. The target is blinded until the end of its next turn.
5\tA ringing blow leaves the target deafened for 1d4 rounds.
6\tThe target drops its weapon.
7\tThe target has disadvantage on its next attack roll.
8\tA strap parts. The target takes a -2 penalty to AC for 2 rounds.
9\tSparks catch in its cloak, for an extra 1d6 fire damage.
10\tThe target must succeed on a DC 12 Strength saving throw or be knocked prone.
11\tThe target is not stunned, only furious.
12\tYou deal double damage.
13\tThe target is frightened of you for 2 rounds.
14\tA long gash opens. The target takes an extra 2 damage, and the wound weeps on.
15\tYou deal maximum damage.
16\tThe target must make a DC 14 Constitution save or be stunned for 1 round.
17\tYou have advantage on your next attack roll.
18\tThe target takes an extra 2d6 damage and is knocked prone.
19\tYou deal triple damage.
20\tThe bards will sing of this one. The target dies.
"""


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


def hold(console, method):
    """That method's requests stay in the page until `letGo()`."""
    holding = """(method) => {
        const { send } = WebSocket.prototype;
        const wire = new Promise((resolve) => (window.letGo = resolve));
        WebSocket.prototype.send = function (frame) {
            if (JSON.parse(frame).method === method) wire.then(() => send.call(this, frame));
            else send.call(this, frame);
        };
    }"""
    console.page.evaluate(holding, method)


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


def test_proposals_wait_for_the_gm_and_two_tabs_accept_each_once(console, pages, process):
    def steps():
        rows = load_pack(process.data / "packs" / "d20.toml").tables["fumbles"].rows
        return [step.name for step in rows["1-2"].steps]

    paste(console, FUMBLES)
    console.field("Which game are they for?").select_option("d20")
    console.shows("Effects accepted: 0 of 2")
    add(console)
    assert steps() == []

    other = Console(pages, process).go("Tables")
    other.field("Table").select_option("fumbles")
    for tab in (console, other):
        tab.page.get_by_text("Effects proposed from your words (2)").click()
    expect(console.page.locator(".proposals")).to_contain_text("Not read: “The crowd laughs”")
    assert console.violations() == []
    console.page.get_by_role("button", name="Accept: The attacker gets Blinded").dblclick()
    other.shows("Effects proposed from your words (1)")
    other.press("Accept all")
    expect(console.page.locator(".proposals")).to_be_hidden()
    assert steps() == ["prone", "blinded"]
    other.press("Undo")
    console.shows("Effects proposed from your words (1)")
    assert steps() == ["blinded"]


def test_nothing_is_accepted_from_a_preview_that_is_about_to_be_replaced(console):
    paste(console, CRITICALS)
    console.shows("Effects accepted: 0 of")
    hold(console, "import_tables")
    console.field("Which game are they for?").select_option("d20")
    console.shows("Reading your tables…")
    expect(console.page.get_by_role("button", name="Accept all")).to_be_disabled()
    expect(console.page.locator(".preview").get_by_label("The target dies.")).to_be_disabled()
    console.page.evaluate("letGo()")
    console.press("Accept all")
    console.shows("Effects accepted: 19 of 19")


def test_what_was_accepted_stays_so_when_the_table_is_given_another_name(console, process):
    paste(console, FUMBLES)
    console.field("Which game are they for?").select_option("d20")
    console.press("Accept all")
    console.field("Name of the table").fill("Blunders")
    add(console)
    rows = load_pack(process.data / "packs" / "d20.toml").tables["blunders"].rows
    assert [step.name for step in rows["1-2"].steps] == ["prone", "blinded"]


def test_the_gm_keeps_the_box_for_the_next_table_when_the_last_one_is_shown(console):
    paste(console, FUMBLES)
    console.shows("Effects accepted")
    hold(console, "outline")
    add(console)
    console.field("Or paste it").focus()
    console.page.evaluate("letGo()")
    expect(console.field("Table")).to_have_value("fumbles")
    console.shows("Expected damage")  # The odds are the last thing to arrive.
    expect(console.field("Or paste it")).to_be_focused()


def test_from_a_pasted_table_to_a_wound_that_bleeds_with_no_toml(console):
    paste(console, CRITICALS)
    console.field("Which game are they for?").select_option("d20")
    console.shows("Adding them puts “d20 criticals and fumbles” in play")
    preview = console.page.locator(".preview")
    expect(preview.locator("tbody tr")).to_have_count(20)
    expect(preview.get_by_label("Melee critical")).to_be_checked()
    gash = preview.get_by_role("row", name="A long gash")
    expect(gash).to_contain_text("From “The target takes an extra 2 damage”")
    expect(gash).to_contain_text("the wound weeps on”")
    expect(preview.get_by_role("row", name="only furious").get_by_role("checkbox")).to_have_count(0)
    console.shows("Effects accepted: 0 of 19")
    console.press("Accept all")
    preview.get_by_label("The target dies.").uncheck()
    add(console)
    expect(console.field("Table")).to_have_value("critical-hits")
    console.shows("Effects proposed from your words (1)")

    console.press("Edit: 14")
    form = Sentences(console.page)
    expect(form.blank("Amount")).to_have_value("2")
    form.fill("Amount", "5")
    form.add_step("Gets a condition").choose("Condition", "a new condition…")
    console.page.keyboard.type("Weeping wound")
    form.invention().add_step("Takes damage", "Add a step for the turn's start").fill("Amount", "3")
    form.save()
    console.shows("The target takes 5 damage and gets Weeping wound.")

    console.go("Play").roll("Melee critical", table=20)
    expect(console.cards.first).to_contain_text("The bards will sing of this one.")
    console.has("Orc", 30)
    console.roll("Melee critical", table=3)
    console.roll("Melee critical", table=14)
    console.has("Orc", 25, ["Prone", "Weeping wound"])
    # Of the four fighters the orc goes second, and it bleeds only as its own turns start.
    for hp in (25, 22, 22, 22, 22, 19):
        console.event("Next turn")
        console.has("Orc", hp, ["Prone", "Weeping wound"])
    console.has("Ana", 24)
