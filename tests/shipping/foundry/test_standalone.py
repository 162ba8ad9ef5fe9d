"""The module with no companion: its first start, its editor, and what it says of trouble."""

import json
import zipfile

import pytest
from playwright.sync_api import expect

from tests.browser.chromium import eventually, press

FUMBLES = "Slips\nd2\tResult\n1\tYou trip over a <b>root</b>.\n2\tA near thing."


def test_the_zip_is_small_and_has_its_addresses_and_the_runtimes_notices(published):
    manifest = json.loads((published / "module.json").read_bytes())
    with zipfile.ZipFile(published / "pifia.zip") as module:
        assert json.loads(module.read("module.json")) == manifest
        named = [
            *manifest["esmodules"],
            *manifest["styles"],
            *(lang["path"] for lang in manifest["languages"]),
        ]
        assert {*named, "engine/NOTICES.txt"} <= set(module.namelist())
    assert manifest["download"] == "https://example.org/pifia/pifia.zip"
    assert (published / "pifia.zip").stat().st_size < 16_000_000


@pytest.mark.parametrize(("generation", "hostname"), [(13, "127.0.0.1"), (14, "game.test")])
def test_a_gm_enables_it_rolls_and_imports_a_table_under_a_route_prefix(foundry, generation, hostname):
    foundry.generation, foundry.hostname, foundry.prefix = generation, hostname, "games/tuesday/"
    foundry.is_new_world = True
    gm = foundry.start(paired=False, lang="es")
    assert gm.read("isSecureContext") == (hostname != "game.test")
    expect(gm.dialog).to_contain_text("nada que instalar")
    for step in (2, 3, 4):
        press(gm.dialog, "Siguiente")
        expect(gm.dialog).to_contain_text(f"paso {step}")
    press(gm.dialog, "Tirar un crítico de prueba")
    press(gm.dialog, "Rechazar")
    expect(gm.light).to_have_text("Pifia: listo")

    player, other_gm = foundry.join("player"), foundry.join("cogm")
    expect(other_gm.light).to_contain_text("another GM")
    assert (player.light.count(), other_gm.dialog.count()) == (0, 0)

    gm.light_menu("Importar y editar tablas")
    console = gm.page.frame_locator("iframe")
    console.get_by_label("O pégala").fill(FUMBLES)
    console.get_by_role("button", name="Añadir a mis tablas").click()
    eventually(lambda: "slips" in other_gm.read("game.settings.get('pifia', 'pack').tables"), True)
    console.get_by_role("link", name="Ajustes").click()
    expect(console.locator("main")).to_contain_text("dentro de Foundry")
    loaded = console.locator("body").evaluate("performance.getEntriesByType('resource').map((it) => it.name)")
    assert [name for name in loaded if "/engine/" in name] == [], "the console has no engine of its own"
    assert (player.page.workers, other_gm.page.workers) == ([], [])

    gm.page.close()
    other_gm.wait_for_link()
    other_gm.light_menu("Create or update RollTables")
    eventually(lambda: "Slips" in other_gm.read("game.tables.map((table) => table.name)"), True)


def test_foundry_starts_without_the_engine_and_rolls_wait_until_it_can_load(foundry):
    whole = foundry.module
    foundry.module = {name: content for name, content in whole.items() if not name.endswith(".wasm")}
    gm = foundry.start(row=7, paired=False)
    gm.critical()
    expect(gm.light).to_have_text("Pifia: needs you (1)")
    assert gm.notices("warn") == [f"Pifia: {gm.light.get_attribute('title')}"]

    foundry.use_module(whole)
    gm.light_menu("Try again")
    expect(gm.light).to_contain_text("starting")
    gm.settles(cards=1)
    gm.has("gob1", hp=10)


def test_a_damaged_copy_is_explained_and_replaced_only_when_the_gm_says_so(foundry):
    damaged = {"keeper": "another computer", "base64": "AAAA"}
    gm = foundry.start(row=7, paired=False, kept=damaged)
    gm.is_told("The copy that this world keeps for Pifia is damaged")
    assert foundry.stored("kept") == damaged
    gm.light_menu("Go on without the world's copy")
    press(gm.dialog.filter(has_text="are lost"), "Go on without the world's copy")
    gm.critical()
    gm.has("gob1", hp=10)
    foundry.has_kept(1)
