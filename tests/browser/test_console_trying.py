"""The odds' form, rows tried on dummies, and the GM screen."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.chromium import press
from tests.browser.console import Console

PACK = """
extends = "classic"
questions.armoured = { text = "Is {token} in armour?", yes = "they are in armour" }
conditions.gushing = { name = "Gushing", on_turn_start = [{ do = "damage", amount = 3 }] }

[tables.mine]
name = "Mine"
roll = "1d4"
on = ["melee-critical"]
rows.1 = { text = "Twice as <b>hard</b>.", steps = [{ do = "damage", times = 2, who = "target" }] }
rows.2 = { text = "Half.", steps = [{ do = "halve", who = "target", unless = ["tag.boss"] }] }
rows.3.text = "A deep cut."
rows.3.steps = [
  { do = "item", name = "weapon", change = "dropped" },
  { do = "damage", amount = "@attacker.might", who = "target" },
  { do = "condition", name = "gushing", turns = 2, who = "target", unless = ["armoured"] },
]
rows.4 = { text = "Worse.", steps = [{ do = "table", name = "worse" }] }

[tables.worse]
name = "Worse"
roll = "1d2"
rows.1-2 = { text = "Ouch.", steps = [{ do = "drop_to", percent_of_max = 50 }] }
"""
# Holds each reply of the odds back until the test lets it through, or makes it fail.
HOLD_ODDS = """async () => {
  const { Link } = await import("/client/link.mjs");
  const { call } = Link.prototype;
  window.held = [];
  window.linkOf = {};
  Link.prototype.call = async function (method, params) {
    linkOf[method] = this;
    const reply = await call.call(this, method, params);
    if (method === "odds") await new Promise((pass, fail) => held.push({ pass, fail }));
    return reply;
  };
}"""


@pytest.fixture
def file(tmp_path):
    (tmp_path / "mine.toml").write_text(PACK)
    return tmp_path / "mine.toml"


def fits(console):
    wider = "(each) => each.scrollWidth > each.clientWidth"
    return not console.page.evaluate(f"[...document.querySelectorAll('html, dialog')].some({wider})")


def test_the_odds_count_both_tokens_and_never_show_wrong_figures(pages, process, file):
    console = Console(pages, process.start("--pack", file)).go("Tables")
    page, result = console.page, console.page.locator(".odds .result")
    to_target = page.locator(".to-target small").first
    console.field("Damage").fill("4")
    expect(to_target).to_have_text("21/4")
    expect(page.locator(".to-attacker small").first).to_have_text("5/2")
    console.field("boss (Target)").check()
    expect(to_target).to_have_text("11/4")

    for label, wrong, message in [
        ("HP (Target)", "", "Type a whole number."),
        ("HP (Target)", "7.5", "Type a whole number."),
        ("HP (Target)", "-3", "It must be 0 or more."),
        ("HP (Target)", "9999999", "It must be 1000000 or less."),
        ("might (Attacker)", "", "Type a whole number."),
        ("Maximum HP (Attacker)", "5", "The maximum can't be less than the 20 HP"),
        ("Damage", "-4", "It can't be negative."),
        ("Damage", "lots", "“lots” is not a dice formula"),
    ]:
        box = console.field(label)
        right = box.input_value()
        box.fill(wrong)
        expect(box).to_have_accessible_error_message(re.compile(re.escape(message)))
        expect(result).to_be_empty()
        box.fill(right)
        expect(to_target).to_have_text("11/4")
        expect(page.locator(".error")).to_have_count(0)
    assert console.violations() == []

    def reply(how):
        page.wait_for_function("() => held.length")
        page.evaluate(f"held.shift().{how}")

    page.evaluate(HOLD_ODDS)
    console.field("Damage").fill("6")
    page.wait_for_function("() => held.length")
    console.field("Damage").fill("8")
    reply("pass()")
    page.wait_for_function("() => held.length")
    expect(to_target).to_have_text("11/4")
    expect(result).to_have_attribute("aria-busy", "true")
    console.shows("Working it out…")
    reply("pass()")
    expect(to_target).to_have_text("19/4")
    expect(result).to_have_attribute("aria-busy", "false")
    console.field("Damage").fill("9")
    reply("fail(new Error('The line went dead.'))")
    console.shows("The line went dead.")
    expect(to_target).to_have_count(0)


def test_odds_that_take_long_hold_up_no_form_and_are_outdated_by_the_first_key(pages, process, file):
    console = Console(pages, process.start("--pack", file)).go("Tables")
    page, result = console.page, console.page.locator(".odds .result")
    console.press("Edit: 1")
    story = page.locator("form.editor textarea").first
    expect(story).to_be_focused()
    expect(result).to_have_attribute("aria-busy", "false")
    typed = """(box) => {
      box.dispatchEvent(new Event("input", { bubbles: true }));
      return document.querySelector(".odds .result").ariaBusy;
    }"""
    assert story.evaluate(typed) == "true"
    expect(result).to_have_attribute("aria-busy", "false")

    page.evaluate(HOLD_ODDS)
    console.field("Table").select_option(label="Worse")
    page.wait_for_function("() => held.length")
    console.press("Edit: 1–2")
    expect(story).to_have_value("Ouch.")
    expect(story).to_be_focused()
    expect(result).to_have_attribute("aria-busy", "true")
    # A link answers one slow read at a time.
    assert page.evaluate("Boolean(linkOf.form) && linkOf.form !== linkOf.odds")


def try_row(console, key):
    console.press(f"Try on a dummy: {key}")
    return console.page.get_by_role("dialog")


def test_a_row_is_tried_on_a_phone_and_the_campaign_is_left_alone(pages, process, file):
    console = Console(pages, process.start("--pack", file), viewport={"width": 360, "height": 740})
    dialog = try_row(console.go("Tables"), "3")
    target = dialog.locator(".dummies .target")
    expect(dialog.locator(".question")).to_contain_text("Is Target in armour?")
    expect(dialog.locator(".dummies .attacker")).to_contain_text("drops")
    expect(dialog.get_by_role("button", name="Next round")).to_be_disabled()
    assert (console.violations(), fits(console)) == ([], True)
    press(dialog, "No")
    expect(target).to_have_text("Target HP 20 → 17Gushing, 2 turns")
    expect(dialog).to_contain_text("Is Target in armour? → No")
    for left in ("HP 20 → 14Gushing, 1 turn", "HP 20 → 11"):
        press(dialog, "Next round")
        expect(target).to_have_text(f"Target {left}")
    expect(dialog.get_by_role("button", name="Next round")).to_be_focused()

    dialog.get_by_label("HP (Target)").fill("1.5")
    expect(dialog.locator(".error")).to_have_text("Type a whole number.")
    expect(target).to_have_count(0)
    dialog.get_by_label("HP (Target)").fill("50")
    expect(target).to_have_text("Target HP 50 → 47")
    console.page.keyboard.press("Escape")
    expect(console.page.locator("dialog.trial")).to_have_count(0)
    expect(console.field("HP (Target)")).to_have_value("50")

    dialog = try_row(console, "1")
    expect(dialog.locator(".story")).to_have_text("Twice as <b>hard</b>.")
    dialog.get_by_label("Damage", exact=True).fill("20d1000")
    expect(dialog.locator(".die")).to_have_count(20)
    first = dialog.locator(".dice").inner_text()
    press(dialog, "Roll again")
    expect(dialog.locator(".dice")).not_to_have_text(first, use_inner_text=True)
    press(dialog, "Close")
    console.go("Play").shows("Nothing yet.")
    assert file.read_text() == PACK


def test_the_screen_prints_what_is_in_use_and_what_the_gm_chooses(pages, process, file):
    console = Console(pages, process.start("--pack", file), viewport={"width": 360, "height": 740})
    page, sheet = console.go("GM screen").page, console.page.locator(".sheet")
    titles = ["Melee fumble", "Ranged fumble", "Ranged critical", "Mine", "Worse"]
    rules = ["Movement", "Aim", "Actions", "Conditions"]
    expect(sheet.locator("h2")).to_have_text(titles + rules)
    expect(sheet).to_contain_text("Twice as <b>hard</b>.The target takes 2 × the damage.")
    expect(sheet).to_contain_text("Rolled from Mine (4).")

    page.get_by_text("Choose what to print (1 left out)").click()
    for label in ("Ranged fumble", "Aim"):
        console.field(label).uncheck()
    console.field("Melee critical Not in use: replaced by Mine.").check()
    narrated = sheet.locator(".story").count()
    console.field("Also what the built-in rows read aloud").check()
    assert sheet.locator(".story").count() > narrated
    assert (console.violations(), fits(console)) == ([], True)

    page.reload()
    chosen = ["Melee fumble", "Melee critical", *titles[2:], "Movement", "Actions", "Conditions"]
    expect(sheet.locator("h2")).to_have_text(chosen)
    expect(sheet).to_contain_text("Not in use: replaced by Mine.")
    page.emulate_media(media="print")
    expect(page.get_by_text("Choose what to print")).to_be_hidden()


def test_an_unsaved_draft_has_its_own_odds_and_can_be_tried(pages, process, file):
    console = Console(pages, process.start("--pack", file)).go("Tables")
    page, to_target = console.page, console.page.locator(".to-target small").first
    console.field("Damage").fill("4")
    expect(to_target).to_have_text("21/4")
    console.press("Edit: 3")
    amount = console.field("Amount")
    amount.fill("")
    expect(page.locator(".odds .result")).to_have_text("The form that is open has a mistake or a gap.")
    amount.fill("11")
    expect(to_target).to_have_text("29/4")
    page.get_by_role("button", name=re.compile("Try on a dummy: .*draft")).click()
    expect(page.locator(".dummies .target")).to_have_text("Target HP 20 → 9")
    console.press("Close")
    expect(amount).to_have_value("11")
    assert file.read_text() == PACK
