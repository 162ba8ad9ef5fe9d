"""Installing the site, using it with no network, and going on to a new version."""

import re
import shutil
import zipfile
from contextlib import closing

import pytest
from playwright.sync_api import expect

from pifia.app.site_folder import write_site
from tests.browser.chromium import chromium_path, eventually
from tests.browser.console import Console
from tests.shipping.site.hosting import SECURE, Host


@pytest.fixture
def host(site_folder, tmp_path):
    with closing(Host(shutil.copytree(site_folder, tmp_path / "site"))) as host:
        yield host


def versions_in(console):
    """The folders that the page's files came from."""
    loaded = console.page.evaluate("performance.getEntriesByType('resource').map(({ name }) => name)")
    return set(re.findall(r"/(pifia-\w+)/", " ".join(loaded)))


def publish_another_version(host, engine_bundle):
    write_site(engine_bundle | {"engine/news.txt": b"Something new"}, "en", host.folder)
    (folder,) = (found for found in host.folder.iterdir() if found.is_dir())
    return folder


def test_chromium_finds_nothing_against_installing_it(playwright, host, tmp_path):
    """A private window installs nothing, so this one has a profile."""
    launch = playwright.chromium.launch_persistent_context
    with closing(launch(tmp_path / "profile", executable_path=chromium_path())) as context:
        page = context.new_page()
        page.goto(host.address(SECURE))
        tools = context.new_cdp_session(page)
        assert tools.send("Page.getAppManifest")["errors"] == []
        assert tools.send("Page.getInstallabilityErrors")["installabilityErrors"] == []
        width = """async (link) => {
            const icon = await createImageBitmap(await (await fetch(link.href)).blob());
            return icon.width;
        }"""
        assert page.locator("link[rel=apple-touch-icon]").evaluate(width) == 180


def test_all_of_it_works_offline_though_none_of_it_has_been_used(pages, secure_site, host):
    console = Console(pages, secure_site)
    console.shows("Ready to work offline.")
    host.close()
    with console.page.expect_download() as download:
        console.press("Roll20: tables, Mod and extension")
    with zipfile.ZipFile(download.value.path()) as archive:
        assert any(name.endswith("manifest.json") for name in archive.namelist())
    console.page.close()

    console = Console(pages, secure_site).go("Play")
    console.roll("Melee critical", table=5, damage=8, turns=2)
    console.has("Orc", 22, ["Stunned, 2 turns"])
    console.go("Tables").shows("Expected damage")
    console.field("Or paste it").fill("Weather\nd4,Sky\n1-2,Rain\n3-4,Sun")
    console.press("Add to my tables")
    expect(console.field("Table")).to_have_value("weather")
    console.go("Set-up").field("Language / Idioma").select_option("es")
    with console.page.expect_download():
        console.press("Descargar una copia")


def test_a_new_version_comes_whole_when_asked_for_and_keeps_the_campaign(
    pages, secure_site, host, engine_bundle
):
    first = Console(pages, secure_site)
    first.shows("Ready to work offline.")
    first.go("Play").hp("Orc", "-7")
    old = versions_in(first)

    folder = publish_another_version(host, engine_bundle)
    news = folder / "engine" / "news.txt"
    news.write_text("Some")  # Its upload is not over.
    outcome = """async () => {
        const { installing } = await (await navigator.serviceWorker.ready).update();
        await new Promise((changed) => (installing.onstatechange = changed));
        return installing.state;
    }"""
    assert first.page.evaluate(outcome) == "redundant"
    news.write_text("Something new")
    assert first.page.evaluate(outcome) == "installed"

    second = Console(pages, secure_site).go("Play")
    second.has("Orc", 23)
    assert versions_in(second) == old
    with first.page.expect_event("load"), second.page.expect_event("load"):
        second.press("Use it now")
    host.close()
    second.has("Orc", 23)
    second.hp("Orc", "-1")
    first.has("Orc", 22)
    assert versions_in(first) == versions_in(second) == {folder.name} != old
    eventually(lambda: first.page.evaluate("caches.keys().then((names) => names.length)"), 1)


def test_on_plain_http_an_open_tab_follows_one_that_opens_with_a_new_version(
    pages, plain_site, host, engine_bundle
):
    first = Console(pages, plain_site)
    first.shows("its address must start with https")
    first.go("Play").hp("Orc", "-7")
    folder = publish_another_version(host, engine_bundle)
    with first.page.expect_event("load"):
        second = Console(pages, plain_site)
    second.go("Play").has("Orc", 23)
    second.hp("Orc", "-1")
    first.has("Orc", 22)
    assert versions_in(first) == versions_in(second) == {folder.name}
