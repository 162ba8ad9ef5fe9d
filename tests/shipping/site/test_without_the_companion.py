"""What is different about the site: where the campaign is kept, and what can keep it from starting."""

import re
from functools import partial

import pytest
from playwright.sync_api import expect

from tests.browser.chromium import press
from tests.browser.console import Console
from tests.shipping.damage import DAMAGE_THE_JOURNAL
from tests.shipping.site.hosting import PLAIN_HTTP, SECURE, restore


def download_backup(console, place, file):
    with console.page.expect_download() as download:
        press(console.page.locator(place), "Download a backup")
    download.value.save_as(file)
    return file


def test_a_campaign_goes_to_the_companion_and_comes_back(pages, plain_site, process, tmp_path):
    site = Console(pages, plain_site)
    site.field("Dice for a check").fill("3d6")
    site.press("Start playing")
    site.roll("Melee critical", table=5, damage=8, turns=2)
    site.roll("Ranged fumble", table=10, damage=3)
    there = download_backup(site, ".host-notices", tmp_path / "there.zip")
    expect(site.page.locator(".host-notices")).to_be_hidden()

    companion = Console(pages, process.start())
    restore(companion.page, there)
    expect(companion.field("Dice for a check")).to_have_value("3d6")
    companion.go("Play").has("Orc", 22, ["Stunned, 2 turns"])
    companion.event("Yes")
    back = download_backup(companion.go("Set-up"), ".setup", tmp_path / "back.zip")

    restore(site.go("Set-up").page, back)
    site.go("Play").page.reload()
    site.has("Bruno", 15)
    press(site.cards.first, "Undo")
    site.has("Bruno", 18)


def test_a_phone_is_told_what_needs_the_companion_and_offered_none_of_it(pages, plain_site):
    console = Console(pages, plain_site, viewport={"width": 390, "height": 740})
    console.shows("Foundry and Roll20 can't connect to this page.")
    console.shows("This browser has not promised to keep it")
    expect(console.page.locator(".host-notices")).to_be_hidden()
    expect(console.page.get_by_role("button", name=re.compile("Quit|shortcut|Install|Copy"))).to_have_count(0)
    expect(console.page.locator("body")).not_to_contain_text("Pairing code")
    assert console.violations() == []
    assert console.page.evaluate("document.documentElement.scrollWidth") <= 390
    console.go("Live").press("Later")
    console.page.reload()
    console.shows("For that you need the companion")
    expect(console.page.locator(".host-notices")).to_be_hidden()


def test_full_storage_is_said_and_a_backup_can_still_be_downloaded(
    pages, secure_site, host, process, tmp_path
):
    # Chromium remembers how much room it last saw, so the room must be scarce from the start.
    spare_tab = secure_site.new_tab(pages, service_workers="block")
    limit = partial(spare_tab.context.new_cdp_session(spare_tab).send, "Storage.overrideQuotaForOrigin")
    origin = {"origin": f"http://{SECURE}:{host.port}"}
    limit(origin | {"quotaSize": 400_000})
    console = Console(pages, secure_site).go("Play")
    console.has("Orc", 30)
    limit(origin | {"quotaSize": 1})
    full = console.page.locator(".host-notices").get_by_text("storage is full")
    for hits in range(1, 30):
        console.field("HP: Orc").fill("-1")
        console.page.keyboard.press("Enter")
        expect(full.or_(console.cards.nth(hits - 1)).first).to_be_visible()
        if full.is_visible():
            break
    expect(full).to_be_visible()
    backup = download_backup(console, ".host-notices", tmp_path / "rescued.zip")

    companion = Console(pages, process.start())
    restore(companion.page, backup)
    companion.go("Play").has("Orc", 30 - console.cards.count())
    limit(origin)
    console.press("Try again")
    console.has("Orc", 30 - hits)
    expect(full).to_be_hidden()


@pytest.mark.parametrize("how", ["garbled", "lost"])
def test_a_campaign_that_cannot_be_opened_is_set_aside_and_a_backup_restored(
    pages, plain_site, tmp_path, how
):
    console = Console(pages, plain_site)
    console.press("Start playing")
    console.roll("Melee critical", table=5, damage=8, turns=2)
    backup, page = download_backup(console, ".host-notices", tmp_path / "mine.zip"), console.page
    page.goto(plain_site.console_address().partition("?")[0] + "pifia-files.json")
    page.evaluate(DAMAGE_THE_JOURNAL, how)

    page.goto(plain_site.console_address())
    expect(page.get_by_role("alert")).to_contain_text(
        re.compile("could not open the campaign.*journal.sqlite")
    )
    press(page, "Set it aside and start afresh")
    restore(page, backup)
    console.go("Play").page.reload()
    console.has("Orc", 22, ["Stunned, 2 turns"])


def test_whatever_keeps_it_from_starting_is_said(browser, host):
    with browser.new_context() as context:
        page = context.new_page()
        alert = page.get_by_role("alert")
        page.goto((host.folder / "index.html").as_uri())
        expect(alert).to_have_text(re.compile("como un archivo.*can't run from a file"))

        page.route("**/console/host.js", lambda route: route.abort())
        page.goto(host.address(PLAIN_HTTP))
        expect(alert).to_contain_text("Pifia did not load.")
        page.unroute_all()

        held = []
        context.route("**/*.wasm", lambda route: held.append(route))
        with context.expect_event("request", lambda request: request.url.endswith(".wasm")):
            page.goto(host.address(PLAIN_HTTP).rstrip("/"))
        expect(page.get_by_role("progressbar")).to_have_attribute("value", re.compile(r"0\.\d"))
        held[0].abort()
        expect(alert).to_be_visible()
        context.unroute_all()
        press(page, "Try again")
        expect(page.locator("body")).to_contain_text("1. Your language")

        refuse = "Object.defineProperty(window, 'localStorage', { get() { throw new DOMException('No'); } })"
        page.add_init_script(refuse)
        page.reload()
        expect(alert).to_contain_text("does not let Pifia save anything")
