"""The Set-up tab, the first run, and what the whole page does when the code or the language changes."""

import re

from playwright.sync_api import expect

from pifia.store import DataFolder
from tests.browser.chromium import press
from tests.browser.console import Console


def test_criticals_are_asked_for_on_a_d20_and_no_choice_is_lost(pages, process):
    console = Console(pages, process.start())
    page, check = console.page, console.field("Dice for a check")
    console.field("Criticals on").select_option(label="19–20 on a d20")
    console.shows("11–12 with 2d6")
    console.shows("Saved, and already in play.")

    check.fill("lots")
    expect(page.locator("body")).not_to_contain_text("Saved, and")
    console.go("Live").shows("No virtual tabletop")
    console.go("Set-up").shows("Not saved yet.")
    console.field("A critical is").select_option("low")
    expect(page.locator(".error")).to_have_text(re.compile("^“lots” is not a dice formula"))
    expect(check).to_have_attribute("aria-invalid", "true")
    check.fill("3d6")
    check.press("Enter")
    expect(page.locator(".error")).to_have_count(0)
    expect(check).to_be_focused()

    check.fill("1d12")
    console.field("Language / Idioma").select_option("es")
    expect(console.field("Dados de una prueba")).to_have_value("1d12")
    expect(console.field("Crítico con").locator(":checked")).to_have_text("1–2 en un d20")
    expect(console.field("Pifia con").locator(":checked")).to_have_text("20 en un d20")


def test_the_first_run_is_in_the_browsers_language_and_a_change_reaches_every_tab(pages, process):
    first = Console(pages, process.start(), locale="es-MX", viewport={"width": 390, "height": 800})
    first.shows("1. Tu idioma")
    assert (DataFolder(process.data).settings().lang, first.violations()) == ("es", [])
    assert first.page.evaluate("document.documentElement.scrollWidth") <= 390
    second = Console(pages, process, locale="en-GB")
    second.field("Idioma / Language").select_option("en")
    first.shows("1. Your language")


def test_a_new_code_clears_the_page_and_may_be_typed_carelessly_and_quit_stops_cleanly(pages, process, pifia):
    process.start(secret=None)
    old = pifia("secret", "--data", process.data).out.strip()
    console = Console(pages, process, secret=old)
    console.go("Play").event("Melee critical")
    new = pifia("secret", "--new", "--data", process.data).out.strip()
    console.shows("the command pifia secret")
    expect(console.page.locator("main")).to_be_empty()
    console.field("Pairing code").fill(new.lower().replace("-", ""))
    console.press("Pair")
    expect(console.cards).to_have_count(1)

    console.go("Set-up").press("Quit Pifia")
    press(console.page.locator("dialog"), "Quit Pifia")
    console.shows("Pifia has stopped")
    _, errors = process.child.communicate(timeout=60)
    assert (process.child.returncode, errors) == (0, "")
