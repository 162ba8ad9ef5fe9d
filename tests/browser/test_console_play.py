"""The Play tab: a whole evening, and each way in which a page could betray a click."""

import random
from itertools import count

import pytest
from playwright.sync_api import expect

from pifia.api import Game
from tests.browser.chromium import press
from tests.browser.console import Console

HEROES = {"Aria": 40, "Borin": 46, "Cora": 34, "Dario": 38}
GOBLINS = [f"Goblin {number}" for number in range(1, 6)]


@pytest.fixture
def console(pages, process):
    console = Console(pages, process.start("--seed", 1)).go("Play")
    console.has("Orc", 30)
    return console


def shows_hp(console, model):
    expect(console.page.locator(".fighter")).to_have_count(len(model))
    for name, hp in model.items():
        expect(console.field(f"HP: {name}")).to_have_value(str(hp))


def errors(console):
    return console.page.locator(".error, .toast")


def fails_at(console, label, text):
    expect(console.field(label)).to_have_attribute("aria-invalid", "true")
    expect(errors(console)).to_have_text([text])


def save_a_library(process):
    party = [{"name": name, "side": "party", "max_hp": hp} for name, hp in HEROES.items()]
    with Game(data=process.data, world="pifia-table") as game:
        game.call("open_tracker", name="Tuesday")
        game.call("save_to_library", name="Us", members=party)
        game.call("save_to_library", name="Goblin", members=[{"name": "Goblin", "max_hp": 7}])


def set_up_a_fight(console, *, party):
    console.press("Library")
    if party:
        console.press("Add: Us")
    console.field("How many: Goblin").fill("5")
    console.press("Add: Goblin")
    console.shows("Added: Goblin × 5.")
    console.press("Close")
    console.has("Goblin 5", 7)
    console.press("Roll initiative")
    expect(console.field("Initiative: Goblin 5")).not_to_have_value("")


def test_three_fights_in_two_browsers_with_a_kill_of_the_bridge(pages, process):
    save_a_library(process)
    process.start("--seed", 1)
    consoles = [Console(pages, process).go("Play") for _ in range(2)]
    consoles[0].page.evaluate("window.clicks = 0; addEventListener('click', () => clicks++, true)")
    chance, model = random.Random(1), dict(HEROES)

    def hurt(name, amount):
        model[name] = max(0, model[name] - amount)

    for fight in range(3):
        set_up_a_fight(consoles[fight % 2], party=fight == 0)
        assert fight or consoles[0].page.evaluate("clicks") < 10
        model |= dict.fromkeys(GOBLINS, 7)
        order = consoles[fight % 2].page.locator(".fighter .name").all_inner_texts()
        turns = ((round_, name) for round_ in count(1) for name in order if model[name])
        for move, (round_, name) in zip(range(6), turns, strict=False):
            console = consoles[move % 2]
            shows_hp(console, model)
            console.press("Next turn")
            console.shows(f"Round {round_} · {name}")
            target = chance.choice([it for it in (GOBLINS if name in HEROES else HEROES) if model[it]])
            amount = chance.randint(3, 9)
            if move == 2:
                console.field("Target").select_option(label=target)
                console.roll("Melee critical", table=7, damage=amount)  # Row 7 doubles the damage.
                hurt(target, 2 * amount)
            elif move == 4:
                console.field("HP: Cora").fill(f"+{amount}")
                console.page.keyboard.press("Enter")
                model["Cora"] = min(HEROES["Cora"], model["Cora"] + amount)
            else:
                console.field(f"HP: {target}").fill(f"-{amount}")
                console.page.keyboard.press("Enter")
                hurt(target, amount)
            if (fight, move) == (1, 3):  # With the hit perhaps still on its way.
                process.crash(console)
                for each in consoles:
                    expect(each.page.locator("main[inert], .play[inert]")).to_have_count(0)
        for console in consoles:
            shows_hp(console, model)
        console.press("End scene")
        console.press("Clear the foes")
        model = {name: model[name] for name in HEROES}
        for console in consoles:
            shows_hp(console, model)
    assert model != HEROES
    console.press("Rest and time")
    console.press("Let it pass")
    shows_hp(consoles[0], HEROES)
    assert [errors(console).count() for console in consoles] == [0, 0]


def test_an_hp_edit_keeps_the_focus_and_the_next_click(console):
    keys = console.page.keyboard
    console.field("HP: Orc").click()
    keys.type("-7\n")
    console.has("Orc", 23)
    expect(console.field("HP: Orc")).to_be_focused()
    keys.type("12\n")
    console.has("Orc", 12)
    keys.press("End")
    keys.type("-2d1 fire\n")
    console.shows("Orc takes 2 damage (fire)")
    console.has("Orc", 10)
    keys.type("+5")
    console.page.get_by_role("button", name="Mark dead: Goblin").click(delay=200)
    console.has("Orc", 15)
    console.has("Goblin", 0)
    # A new initiative moves the lines, but not from under a click.
    console.field("Initiative: Goblin").fill("20")
    console.page.get_by_role("button", name="Edit: Bruno").click(delay=400)
    expect(console.field("Name")).to_have_value("Bruno")


def test_the_main_moves_have_keys_and_a_double_click_is_one(console):
    keys = console.page.keyboard
    console.press("Add a token")
    console.field("Name").fill("Goblin")
    console.field("How many").fill("4")
    keys.press("Enter")
    expect(console.page.locator(".tray .piece")).to_have_text(["Go2", "Go3", "Go4", "Go5"])
    console.page.get_by_role("button", name="Next turn").dblclick()
    console.shows("Round 1 · Ana")
    keys.type("tGoblin 5")
    keys.press("Escape")
    keys.type("d4\n")
    console.has("Goblin 5", 6)
    keys.press("u")
    console.has("Goblin 5", 10)
    console.page.get_by_role("button", name="Melee critical").dblclick()
    expect(console.cards.filter(has_text="Melee critical")).to_have_count(1)
    keys.press("n")
    console.shows("Round 1 · Orc")
    console.field("HP: Goblin 5").focus()
    keys.type("d4\n")
    expect(console.field("HP: Ana")).to_have_value("20")
    keys.press("h")
    expect(console.field("HP: Ana")).not_to_have_value("20")
    keys.press("b")
    console.shows("Round 1 · Ana")
    expect(console.cards.filter(has_text="Melee critical")).to_have_count(1)


def test_a_form_loses_nothing_and_saves_no_nonsense(console, pages, process):
    other = Console(pages, process).go("Play")
    console.press("Edit: Orc")
    other.hp("Orc", "-4")
    other.press("Edit: Orc")
    other.field("Agility").fill("2")
    other.press("Save")
    expect(other.page.locator("dialog")).to_have_count(0)

    console.field("Name").fill("  ")
    console.press("Save")
    fails_at(console, "Name", "Give it a name.")
    console.field("Name").fill("Grok")
    console.press("Add a weapon")
    console.field("Damage").last.fill("1d8+")
    console.press("Save")
    expect(console.field("Damage").last).to_have_attribute("aria-invalid", "true")
    expect(errors(console)).to_contain_text(["“1d8+”"])
    assert console.violations() == []
    console.field("Damage").last.fill("3d1")
    console.field("Type of damage").last.fill("fire")
    console.press("Save")
    other.has("Grok", 26)
    other.shows("Grok: Agility 2 · Constitution 6")
    other.press("Edit: Grok")
    other.press("Remove")
    expect(console.field("HP: Grok")).to_have_count(0)
    other.press("Put back")
    console.has("Grok", 26)

    console.field("Attacker").select_option(label="Grok")
    console.field("Weapon").select_option(label="3d1")
    console.press("Ordinary hit")
    console.shows("Ana takes 3 damage (fire)")


def test_typed_numbers_count_once_or_are_refused_beside_their_field(console):
    console.page.get_by_text("Real dice").click()
    console.field("damage").fill("3.5")
    console.press("Melee critical")
    fails_at(console, "damage", "Type a whole number.")
    console.field("damage").fill("")
    console.field("table").fill("13")
    console.press("Melee critical")
    expect(console.field("table")).to_have_attribute("aria-invalid", "true")
    expect(errors(console)).not_to_contain_text(["rolls"])
    console.field("table").fill("12")
    console.press("Next turn")
    console.shows("Round 1")
    expect(console.field("table")).to_have_value("")
    expect(errors(console)).to_have_count(0)

    console.page.get_by_text("Actions", exact=True).click()
    console.field("Turns").fill("1.5")
    console.press("Add")
    fails_at(console, "Turns", "Type a whole number.")
    console.hp("Ana", "-1")
    console.field("HP: Ana").fill("-3.5")
    console.page.keyboard.press("Enter")
    expect(errors(console)).to_contain_text(["Whole numbers only."])
    console.page.keyboard.press("Escape")
    console.has("Ana", 23)
    console.has("Orc", 30)


def test_the_stunned_and_the_dead_are_told_the_truth(console):
    console.page.get_by_text("Actions", exact=True).click()
    console.shows("Moves 5")
    console.field("Condition").select_option(label="Stunned")
    console.press("Add")
    console.shows("Ana can't move.")
    console.field("Attacker").select_option(label="Bruno")
    console.shows("Moves")
    console.press("Mark dead: Bruno")
    console.shows("Bruno is dead.")
    expect(console.page.locator(".attack")).not_to_contain_text("Moves")
    for move in ("Run", "Melee critical", "Ordinary hit"):
        expect(console.page.get_by_role("button", name=move, exact=True)).to_be_disabled()
    console.press("Bring back: Bruno")
    console.has("Bruno", 1)


def test_campaigns_and_data_folders_keep_their_own_tokens(console, process, tmp_path):
    console.hp("Ana", "-4")
    console.press("Library")
    console.press("Save the party")
    console.shows("The party is in the library.")
    assert console.violations() == []
    console.press("Close")
    console.press("Campaign")
    console.field("A new campaign").fill("Friday")
    console.press("Start it")
    console.shows("Nobody is at the table yet.")
    console.press("Library")
    console.press("Add: Party: My campaign")
    console.press("Close")
    shows_hp(console, {"Ana": 24, "Bruno": 18})

    process.kill()
    first, process.data = process.data, tmp_path / "another"
    process.start()
    shows_hp(console, {"Ana": 24, "Orc": 30, "Bruno": 18, "Goblin": 9})
    process.kill()
    process.data = first
    process.start()
    console.has("Ana", 20)


def test_on_a_phone_it_fits_can_be_tapped_and_shows_the_result(pages, process):
    console = Console(pages, process.start(), viewport={"width": 390, "height": 740}).go("Play")
    console.roll("Melee critical", table=5, damage=8, turns=2)
    expect(console.cards.first.locator(".effects")).to_be_in_viewport(ratio=1)
    expect(console.page.get_by_role("button", name="Next turn")).to_be_in_viewport()
    press(console.page, "Next turn")
    expect(console.field("HP: Ana")).to_be_in_viewport()
    controls = console.page.locator(
        ".play > :not(.feed) :is(button, select, input:not([type=checkbox])):visible"
    )
    too_small = """(all) => all.filter((it) => Math.min(it.offsetWidth, it.offsetHeight) < 44)
                               .map((it) => it.outerHTML)"""
    assert controls.evaluate_all(too_small) == []
    assert console.page.locator("main").evaluate("(main) => main.scrollWidth") <= 390
    assert console.violations() == []
