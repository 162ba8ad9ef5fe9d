import json
import re
import zipfile

import pytest
from playwright.sync_api import expect
from websockets.sync.client import connect

from tests.browser.chromium import press
from tests.browser.console import Console
from tests.support.game import ANA, ORC
from tests.support.wire import SECRET, critical, request


@pytest.fixture
def console(pages, process):
    return Console(pages, process.start())


def test_a_whole_fight_with_a_reload_and_a_restart(console, process, pages):
    console.press("Start playing")
    console.event("Next turn")
    console.roll("Melee critical", table=5, damage=8, turns=2)
    console.has("Orc", 22, ["Stunned, 2 turns"])

    console.roll("Ranged fumble", table=10, damage=3)
    console.page.reload()
    console.shows("does the attack strike Bruno?")
    expect(console.cards).to_have_count(2)  # The question can be drawn before the history is.
    console.event("Yes")
    console.has("Bruno", 15)
    press(console.cards.first, "Undo")
    console.has("Bruno", 18)
    expect(console.page.locator(".card.undone")).to_have_count(2)

    console.event("Next turn")
    console.event("Next turn")
    console.has("Orc", 22, ["Stunned, 1 turn"])
    process.crash(console)
    expect(console.page.locator(".light.online")).to_be_visible()
    for _ in range(4):
        console.event("Next turn")
    console.has("Orc", 22)
    console.event("Back a turn")
    console.has("Orc", 22, ["Stunned, 1 turn"])

    console.field("Target").select_option(label="Ana")
    console.roll("Melee critical", table=12)
    console.shows("should not be able to attack")
    console.has("Ana", 0)
    another_browser = Console(pages, process)
    another_browser.has("Ana", 0)
    press(another_browser.cards.first, "Undo")
    another_browser.has("Ana", 24)


def test_the_first_click_shows_the_main_job(console):
    console.go("Play").event("Melee critical")
    expect(console.cards.locator(".die").first).to_be_visible()
    expect(console.field("HP: Orc")).not_to_have_value("30")


def test_tokens_move_by_mouse_and_keyboard_and_places_matter(console):
    console.go("Play")
    goblin = console.page.locator("#piece-goblin")
    goblin.press("ArrowDown")
    console.page.keyboard.press("ArrowDown")
    expect(goblin).to_have_accessible_name("Go: Goblin, column 9, row 5")
    console.roll("Ranged critical", table=5, damage=1)
    console.shows("Nobody stands behind the target.")
    board = console.page.locator(".grid")
    cell = board.bounding_box()["width"] / 12
    goblin.drag_to(board, target_position={"x": 10.5 * cell, "y": 2.5 * cell})
    console.roll("Ranged critical", table=5, damage=1)
    console.shows("does the attack strike Goblin?")


def test_a_new_token_acts_and_its_name_stays_text(console):
    name = "<img src=x>Troll"
    console.go("Play").press("Add a token")
    console.field("Name").fill(name)
    console.field("Maximum HP").fill("44")
    console.press("Save")
    console.field("Attacker").select_option(label=name)
    console.page.get_by_text("Actions", exact=True).click()
    console.event("Run")
    console.page.get_by_label("Agility?").fill("6")
    console.event("Answer")
    console.shows(f"{name} covers up to")
    console.has(name, 44, ["Braking, 1 turn"])
    console.press("Search the backpack")
    console.shows(f"{name} can't act now")
    assert console.page.locator("main img").count() == 0


def test_set_up_persists_and_applies_at_once(console, process, tmp_path):
    console.field("Dice for a check").fill("lots")
    console.press("Save")
    console.shows("“lots” is not a dice formula")
    console.field("Dice for a check").fill("d20")
    console.field("A critical is").select_option("low")
    console.press("Save")
    console.shows("Saved, and already in play.")
    console.go("Tables").shows("If 1d20 + Constitution is under 10")

    (tmp_path / "Foundry" / "Data" / "worlds").mkdir(parents=True)
    console.go("Set-up").field("Foundry's user data folder").fill(str(tmp_path / "Foundry"))
    console.press("Install the Foundry module")
    console.shows("The module is in")
    with console.page.expect_download() as download:
        console.press("RollTables for Foundry v12")
    with zipfile.ZipFile(download.value.path()) as tables:
        assert "1d20" in json.loads(tables.read("melee-critical.json"))["results"][8]["text"]

    console.field("Language / Idioma").select_option("es")
    console.press("Empezar a jugar")
    console.shows("Orden de turnos")
    process.kill()
    assert "Consola" in process.start().read_until("http://")
    console.page.reload()
    expect(console.go("Ajustes").field("Un crítico es")).to_have_value("low")


def test_live_shows_a_tabletops_world_and_can_answer_and_undo(console, process):
    with connect(f"ws://127.0.0.1:{process.port}", proxy=None) as vtt:

        def call(method, **params):
            vtt.send(json.dumps(request(method, **params)))
            return json.loads(vtt.recv())

        call("hello", protocol=1, secret=SECRET, world="Cueva", applies=True, name="Foundry (Marta)")
        call("roll", **critical("hit", 10, rolls={"turns": 3}, tokens=[ANA, ORC], visibility="gm"))
        console.go("Live").shows("Foundry (Marta): applies effects")
        expect(console.page.locator(".live .chips").last).to_contain_text("Stunned, 3 turns")
        expect(console.cards).to_contain_text("Hidden")
        press(console.cards, "Undo")
        console.shows("Apply or decline it there first.")
        call("ack", resolution="hit")
        console.event("Skip")
        press(console.cards.first, "Undo")
        console.shows("No conditions.")
        heard = [json.loads(vtt.recv())["params"] for _ in range(2)]
    assert [(r["method"], r["apply"]) for r in heard] == [("answer", False), ("undo", True)]


def test_the_odds_follow_the_form_and_match_the_command(console, pifia):
    console.go("Tables").field("Damage").fill("2d6")
    printed = pifia("odds", "melee-critical", "--damage", "2d6", "--attribute", "constitution=3").out
    expect(console.page.locator(".figures")).to_contain_text(re.search(r"Expected damage: (\S+)", printed)[1])
    expect(console.page.locator(".chart .chance span").nth(5)).to_have_text("1/6")


@pytest.mark.parametrize("lang", ["es", "en"])
def test_the_gm_screen_prints_on_one_page(pages, process, lang):
    console = Console(pages, process.start("--lang", lang)).go("GM screen" if lang == "en" else "Pantalla")
    expect(console.page.locator(".sheet section")).to_have_count(8)
    for paper in ("A4", "Letter"):
        assert len(re.findall(rb"/Type /Page\b", console.page.pdf(format=paper, landscape=True))) == 1


def test_a_wrong_secret_is_explained_and_can_be_mended(pages, process):
    console = Console(pages, process.start(), secret="wrong")
    console.shows("The pairing code is wrong.")
    assert ("secret" in console.page.url, console.violations()) == (False, [])
    console.field("Pairing code").fill(SECRET)
    console.press("Pair")
    console.shows("1. Your language")


@pytest.mark.parametrize(("scheme", "width"), [("light", 640), ("dark", 1280)])
def test_every_view_is_accessible_and_fits(pages, process, scheme, width):
    console = Console(pages, process.start(), color_scheme=scheme, viewport={"width": width, "height": 800})
    console.go("Play").roll("Melee critical", table=5)
    press(console.cards, "Undo")
    console.shows("Undone")
    console.roll("Ranged fumble", table=10)
    console.roll("Melee fumble", table=11)
    console.page.get_by_text("Actions", exact=True).click()
    last_drawn = {
        "Play": "Moves 5",
        "Live": "No virtual",
        "Tables": "Expected",
        "GM screen": "Aim −",
        "Set-up": "Copy",
    }
    for tab, text in last_drawn.items():
        console.go(tab).shows(text)
        assert console.violations() == []
        assert console.page.evaluate("document.documentElement.scrollWidth") <= width
    console.go("Play").press("Edit: Ana")
    assert console.violations() == []


def test_the_turn_passes_on_from_a_token_that_is_removed(console):
    console.go("Play")
    for _ in range(3):
        console.event("Next turn")
    console.press("Edit: Bruno")
    console.press("Remove")
    console.event("Next turn")
    expect(console.page.locator(".round").first).to_contain_text("It is the turn of Goblin.")
