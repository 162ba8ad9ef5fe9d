"""Storage that is full, refused or erased, and an engine that can't be loaded."""

import asyncio
import json
import os
from itertools import count

import pytest

from pifia.api import Game
from pifia.app.campaigns import restore
from pifia.store import DataFolder
from tests.server.test_restoring import download, upload
from tests.shipping.worker.tabs import Profile, persistent
from tests.support.campaign import noise, play
from tests.support.wire import critical, request

pytestmark = pytest.mark.asyncio(loop_scope="module")


def bulky(event_id):
    return critical(event_id, context={str(n): os.urandom(200).hex() for n in range(10)})


async def storage_command(profile, tab, command, **params):
    tools = await profile.context.new_cdp_session(tab.page)
    await tools.send(f"Storage.{command}", {"origin": await tab.page.evaluate("origin"), **params})


async def test_when_storage_is_full_nothing_is_called_done_and_a_backup_can_be_taken(profile, tmp_path):
    tab = await profile.tab()
    await storage_command(profile, tab, "overrideQuotaForOrigin", quotaSize=400_000)
    client, watcher = await profile.client(await tab.start(), lang="es"), await profile.client(tab)
    for done in count():
        reply = await client.raw(request("roll", **bulky(str(done))))
        if "error" in reply or done > 500:
            break
    assert reply["error"]["code"] == 503
    assert reply["error"]["message"].startswith("El almacenamiento del navegador está lleno")
    assert len([frame async for frame in watcher.socket]) == done > 0

    await storage_command(profile, tab, "overrideQuotaForOrigin", quotaSize=1)
    await tab.until("engine.status === 'ready' && engine.problem?.key === 'engine_full'")
    await tab.page.reload()
    client = await profile.client(await tab.start())
    assert client.welcome["seq"] == done
    (tmp_path / "backup.zip").write_bytes(await download(client, (await client.call("backup"))["name"]))
    assert await client.refusal("configure", check="1d20") == (503, None)
    await client.socket.wait_closed()

    await storage_command(profile, tab, "overrideQuotaForOrigin")
    client = await profile.client(tab)
    assert (await client.call("configure"))["check"] != "1d20"
    assert not (await client.call("roll", **bulky(str(done))))["replayed"]
    await tab.until("engine.problem === null")
    await tab.page.reload()
    assert (await profile.client(await tab.start())).welcome["seq"] == done + 1
    assert restored_seq(tmp_path / "backup.zip", tmp_path / "data") == done


def restored_seq(backup, data):
    restore(DataFolder(data), backup)
    with Game(data=data, world="test") as game:
        return game.call("scene").seq


async def test_backups_go_both_ways_and_a_restored_campaign_outlasts_the_tab(profile, tmp_path):
    play(tmp_path / "companion", 150)
    with Game(data=tmp_path / "companion") as game:
        game.call("configure", check="1d20", lang="es")
        (tmp_path / "companion" / "packs" / "notes.toml").write_text(noise(2**20))
        theirs = (tmp_path / "companion" / "backups" / game.call("backup").name).read_bytes()

    tab = await (await profile.tab()).start()
    client = await profile.client(tab)
    await client.call("roll", **critical("replaced"))
    await client.call("restore", **await upload(client, theirs))
    client = await profile.client(tab)
    # Enough for the journal's log to be moved into its file, and begun again.
    for hundred in range(2):
        await client.raw([request("roll", **critical(f"{hundred} {n}")) for n in range(100)])
    await client.call("edit_row", table="melee-critical", key="7", row={"text": "Edited."})

    await tab.page.reload()
    client = await profile.client(await tab.start())
    chosen = await client.call("configure")
    assert (client.welcome["seq"], chosen["check"], chosen["lang"]) == (350, "1d20", "es")
    assert (await client.call("roll", **critical("edited")))["text"].endswith("Edited.")
    (tmp_path / "ours.zip").write_bytes(await download(client, (await client.call("backup"))["name"]))
    assert restored_seq(tmp_path / "ours.zip", tmp_path / "back") == 351
    assert "Edited." in (tmp_path / "back" / "packs" / "classic.toml").read_text("utf-8")

    (replaced,) = [each for each in (await client.call("backups"))["backups"] if each["size"] is None]
    await client.call("restore", name=replaced["name"])
    assert (await profile.client(tab)).welcome["seq"] == 1


async def test_play_is_backed_up_without_being_asked(profile, tmp_path):
    client = await profile.client(await (await profile.tab()).start())
    await client.call("roll", **critical("kept"))
    async with asyncio.timeout(120):
        while not (kept := (await client.call("backups"))["backups"]):  # noqa: ASYNC110
            await asyncio.sleep(0.5)
    assert [each["kind"] for each in kept] == ["automatic"]
    (tmp_path / "backup.zip").write_bytes(await download(client, kept[0]["name"]))
    assert restored_seq(tmp_path / "backup.zip", tmp_path / "data") == 1


async def test_storage_that_is_erased_under_the_engine_is_not_half_written_again(profile):
    tab = await (await profile.tab(name="127.0.0.1")).start()
    client = await profile.client(tab)
    await client.call("roll", **critical("erased"))
    await storage_command(profile, tab, "clearDataForOrigin", storageTypes="indexeddb")
    await client.socket.wait_closed()
    assert (await (await profile.client(await tab.start())).call("roll", **critical("anew")))["seq"] == 1
    await tab.page.evaluate("engine.askToLast()")
    assert await tab.page.evaluate("engine.lasting") == await tab.page.evaluate(
        "navigator.storage.persisted()"
    )


async def failure_of(tab):
    await tab.page.evaluate("engine.start()")
    await tab.until("engine.status !== 'starting'")
    assert await tab.page.evaluate("engine.status") == "failed"
    return await tab.page.evaluate("engine.problem")


async def test_a_browser_that_lets_no_site_store_anything_is_said_to(host, tmp_path):
    (tmp_path / "Default").mkdir()
    blocked = {"profile": {"default_content_setting_values": {"cookies": 2}}}
    (tmp_path / "Default" / "Preferences").write_text(json.dumps(blocked))
    async with persistent(tmp_path) as context, Profile(context, host) as profile:
        assert (await failure_of(await profile.tab()))["key"] == "engine_refused"


async def test_a_missing_or_damaged_file_is_said_and_starting_can_be_tried_again(profile, host):
    tab, whole = await profile.tab(), dict(host.files)
    for name in ("worker.mjs", "sizes.json", "pyodide.asm.wasm", "python_stdlib.zip", "pifia.bin"):
        host.files = {path: content for path, content in whole.items() if path != f"engine/{name}"}
        problem = await failure_of(tab)
        assert (problem["key"], problem["detail"].split(":")[0]) == ("engine_unloaded", name)
    for name in ("engine/pyodide.asm.wasm", "engine/libraries.bin"):
        host.files = whole | {name: whole[name][:100_000]}
        assert (await failure_of(tab))["key"] == "engine_unloaded"
    host.files = whole
    client = await profile.client(await tab.start())

    host.files = {}
    assert "Try again" in (await client.raw(request("backup")))["error"]["message"]
    assert await client.call("roll", **critical("the game goes on"))
    host.files = whole
    assert await client.call("backup")
