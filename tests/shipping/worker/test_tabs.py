"""Several tabs, and tabs that go away, on plain http."""

import asyncio
import json
import random

import pytest

from tests.support.wire import critical, request

pytestmark = pytest.mark.asyncio(loop_scope="module")

ROLLS = 240

PLAY = """async (rolls) => {
  const table = link({}), told = JSON.parse(localStorage.told ?? "[]");
  table.on("resolution", ({ id, seq, rolls }) => {
    localStorage.told = JSON.stringify(told.concat([[id, seq, rolls]]));
    told.push([id, seq, rolls]);
  });
  for (const roll of rolls) await table.send("roll", roll);
  engine.start();
  await engine.ready();
  await table.start();
  window.table = table;
}"""

APPLY = """async (name) => {
  window.table = link({ applies: true }, name);
  window.applied = [];
  const receipts = new Set();
  table.on("resolution", ({ id, apply, redelivered }) => {
    if (!apply || (redelivered && receipts.has(id))) return;
    receipts.add(id);
    table.call("ack", { resolution: id }).then(() => applied.push(id), () => {});
  });
  await table.start();
}"""


async def played(client):
    return (await client.call("history", limit=1000))["resolutions"]


async def test_closing_the_tab_at_random_moments_loses_and_doubles_nothing(profile):
    chance = random.Random(17)
    # The engine throws these dice, so an event that was lost and played again would show.
    rolls = [critical(f"roll {n}", 5, rolls={"table": None}) for n in range(ROLLS)]
    for turn in range(6):
        tab = await profile.tab()
        await tab.page.evaluate(PLAY, rolls[turn * 40 : turn * 40 + 40])
        await asyncio.sleep(chance.uniform(0, 0.3))
        await tab.page.close()
    tab = await profile.tab()
    await tab.page.evaluate("engine.start()")
    await asyncio.sleep(chance.uniform(0.5, 2))  # And once while it starts.
    await tab.page.close()

    tab = await profile.tab()
    await tab.page.evaluate(PLAY, [])
    await tab.until("table.waiting.length === 0")
    history = await played(await profile.client(tab))
    assert [(each["id"], each["seq"]) for each in history] == [(f"roll {n}", n + 1) for n in range(ROLLS)]
    told = await tab.page.evaluate("JSON.parse(localStorage.told)")
    assert {event_id for event_id, _, _ in told} == {each["id"] for each in history}
    for event_id, seq, dice in told:
        assert (history[seq - 1]["id"], history[seq - 1]["rolls"]) == (event_id, dice)


async def test_tabs_share_one_engine_and_apply_once_through_every_kind_of_hand_over(profile):
    first = await (await profile.tab()).start()
    lacks = "[isSecureContext, navigator.locks, navigator.storage, crypto.subtle, engine.lasting]"
    assert await first.page.evaluate(lacks) == [False, None, None, None, False]
    progress = [fraction for status, fraction in await first.page.evaluate("states") if status == "starting"]
    assert progress == sorted(progress)
    assert len(set(progress)) > 3

    second = await (await profile.tab()).start()
    await first.page.evaluate(APPLY, "first")
    await second.page.evaluate(APPLY, "second")

    async def roll(tab, event_id):
        await tab.page.evaluate("roll => table.send('roll', roll)", critical(event_id))

    await asyncio.gather(roll(first, "shared"), roll(second, "shared"))
    await second.until("applied.length === 1")
    assert await first.page.evaluate("[applied, table.shell, table.isApplier]") == [[], "browser", False]
    assert (len(first.page.workers), len(second.page.workers)) == (1, 0)

    await first.page.close()
    await roll(second, "after a close")
    await second.until("applied.length === 2")

    third = await (await profile.tab()).start()
    await third.page.evaluate(APPLY, "third")
    await second.page.evaluate("document.dispatchEvent(new Event('freeze'))")
    await roll(third, "after a freeze")
    await third.until("applied.length === 1")
    await second.page.evaluate("document.dispatchEvent(new Event('resume'))")
    await second.until("table.isApplier")

    # A crash says no goodbye, so only the engine's silence gives it away.
    tools = await profile.context.new_cdp_session(third.page)
    crashing = asyncio.ensure_future(tools.send("Page.crash"))
    await third.page.wait_for_event("crash")
    await roll(second, "after a crash")
    await second.until("applied.length === 3")
    crashing.cancel()
    assert await second.page.evaluate("applied") == ["shared", "after a close", "after a crash"]
    client = await profile.client(second, applies=True)
    assert (client.welcome["seq"], client.welcome["unapplied"]) == (4, [])


async def test_a_tab_that_hangs_stops_being_the_applier_and_comes_back(profile):
    host, guest = await (await profile.tab()).start(), await (await profile.tab()).start()
    await host.page.evaluate(APPLY, "host")
    await guest.page.evaluate(APPLY, "guest")
    dialog = asyncio.ensure_future(guest.page.wait_for_event("dialog"))
    await guest.page.evaluate("void setTimeout(() => alert('The page waits'), 100)")
    await host.page.evaluate("roll => setTimeout(() => table.send('roll', roll), 1000)", critical("hit"))
    await host.until("applied.length === 1")
    await (await dialog).dismiss()
    await guest.until("table.status === 'online' && table.isApplier")
    assert (await profile.client(host, applies=True)).welcome["unapplied"] == []


async def test_of_two_engines_that_cannot_hear_each_other_only_the_later_writes(profile):
    deafen = """(hearsFirst) => {
      const plain = Object.getOwnPropertyDescriptor(BroadcastChannel.prototype, "onmessage");
      Object.defineProperty(BroadcastChannel.prototype, "onmessage", { set(listener) {
        plain.set.call(this, (event) => {
          const { term } = event.data;
          if (term) localStorage.first ??= term;
          if (!term || (term === Number(localStorage.first)) === hearsFirst) listener(event);
        });
      } });
    }"""
    old, new = await profile.tab(), await profile.tab()
    await old.page.evaluate(deafen, True)
    await new.page.evaluate(deafen, False)
    stale = await profile.client(await old.start())
    await stale.call("roll", **critical("before"))
    fresh = await profile.client(await new.start())
    await fresh.call("roll", **critical("new"))

    await old.page.evaluate(
        "engine.onChange(() => engine.status === 'starting' && queueMicrotask(() => engine.stop()))"
    )
    await stale.socket.send(json.dumps(request("roll", **critical("stale"))))
    assert [frame async for frame in stale.socket] == []
    await new.page.reload()
    assert [each["id"] for each in await played(await profile.client(await new.start()))] == ["before", "new"]


async def test_tabs_that_open_together_settle_on_one_engine_and_stores_share_nothing(profile):
    tabs = [await profile.tab(), await profile.tab(), await profile.tab("elsewhere")]
    await asyncio.gather(*(tab.start() for tab in tabs))
    for number, tab in enumerate(tabs):
        await tab.page.evaluate(APPLY, str(number))
        await tab.page.evaluate("roll => table.send('roll', roll)", critical(str(number)))
        await tab.until("table.waiting.length === 0")
    seen = [[each["id"] for each in await played(await profile.client(tab))] for tab in tabs]
    assert seen == [["0", "1"], ["0", "1"], ["2"]]
    assert len(tabs[0].page.workers) + len(tabs[1].page.workers) == 1
