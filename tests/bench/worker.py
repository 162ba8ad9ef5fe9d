"""The engine in a browser, beside the companion. Alone: `python -m tests.bench.worker`.

Chromium's profile is on the disk, so a stored roll waits for the disk as the companion's does.
"""

import asyncio
import tempfile
from pathlib import Path
from statistics import median
from time import perf_counter

from pifia.app.campaigns import back_up
from pifia.engine.building import engine_files
from pifia.store import DataFolder
from pifia_exporters.bundles import zipped
from pifia_exporters.foundry.module import module_files
from pifia_schemas.tracker import MAX_FIGHTERS
from tests.bench.harness import bridge, campaign, frame, paired, roll, tokens
from tests.bench.hordes import HORDE_EVENTS, gathering_a_horde, harmless_roll
from tests.server.test_restoring import upload
from tests.shipping.worker.tabs import Profile, hosting, persistent

STARTS = 21
ROUNDS = 15
ROLLS = 200  # The journal makes a checkpoint every hundred or so, and each round must have its share.
LONG_CAMPAIGN = 10_000

# The very files that the engine starts from, so it has the compiled standard library too.
BARE_WORKER = b"""import { loadPyodide } from "./engine/pyodide.mjs";
postMessage((await loadPyodide()).runPython("1"));"""
BARE_START = """() => new Promise((resolve) => {
  const started = performance.now();
  new Worker("bare.mjs", { type: "module" }).onmessage = () => resolve(performance.now() - started);
})"""
FIRST_ROLL = """async (roll) => {
  const started = performance.now();
  window.table = link({ world: "bench" });
  engine.start();
  await engine.ready();
  await table.start();
  await table.call("roll", roll);
  return performance.now() - started;
}"""
# A browser's clock is coarse, so a round is timed whole.
MEAN_ROLL = """async (rolls) => {
  const started = performance.now();
  for (const roll of rolls) await table.call("roll", roll);
  return (performance.now() - started) / rolls.length;
}"""
# A standalone module asks for it after each event, on the link that it rolls on.
ROLLS_DURING_TAKE_OUT = """async (rolls) => {
  const timed = async (...request) => {
    const started = performance.now();
    await table.call(...request);
    return performance.now() - started;
  };
  await timed("take_out", {});
  const whole = await timed("take_out", {});
  const times = [];
  for (const [index, roll] of rolls.entries()) {
    const taken = table.call("take_out", {});
    await new Promise((resolve) => setTimeout(resolve, (whole * index) / rolls.length));
    times.push(await timed("roll", roll));
    await taken;
  }
  return [Math.max(...times), whole];
}"""

# The roller's link is a second one, as another tab's would be.
ROLLS_DURING_LONG_EVENTS = """async ([events, rolls]) => {
  const roller = link({ world: "bench" });
  await roller.start();
  const times = [];
  for (const [method, params] of events) {
    const sent = performance.now();
    const played = table.call(method, params);
    while (performance.now() < sent + 300) {
      await new Promise((resolve) => setTimeout(resolve, 10));
      const started = performance.now();
      await roller.call("roll", rolls.pop());
      times.push(performance.now() - started);
    }
    await played;
  }
  return Math.max(...times);
}"""


def some_rolls():
    return [roll(number, tokens(8)) for number in range(ROLLS)]


async def timed_in_a_new_tab(profile, store, script, argument=None):
    tab = await profile.tab(store)
    milliseconds = await tab.page.evaluate(script, argument)
    await tab.page.close()
    return milliseconds


async def companions_mean_roll(socket):
    messages = [frame("roll", **params) for params in some_rolls()]
    started = perf_counter()
    for message in messages:
        await socket.send(message)
        assert '"result"' in await socket.recv()
    return 1000 * (perf_counter() - started) / ROLLS


async def store_a_long_campaign(profile, folder):
    campaign(folder / "long", LONG_CAMPAIGN)
    back_up(DataFolder(folder / "long"), folder / "long.zip")
    tab = await (await profile.tab("long")).start()
    client = await profile.client(tab)
    client.patience = 600
    await client.call("restore", **await upload(client, (folder / "long.zip").read_bytes()))
    # Its automatic backup is due, and must not fall in the middle of the measuring.
    client = await profile.client(tab)
    async with asyncio.timeout(600):
        while not any(each["kind"] == "automatic" for each in (await client.call("backups"))["backups"]):  # noqa: ASYNC110
            await asyncio.sleep(1)
    await tab.page.close()


async def during_take_out(profile):
    tab = await profile.tab("evening")
    await tab.page.evaluate(FIRST_ROLL, some_rolls()[0])
    await tab.page.evaluate(MEAN_ROLL, some_rolls())
    worst, whole = await tab.page.evaluate(ROLLS_DURING_TAKE_OUT, some_rolls()[:20])
    print(f"| Worst roll during a `take_out` that lasts {whole:.0f} ms | {worst:.0f} ms | | 50 ms |")
    await tab.page.close()


async def during_long_events(profile):
    tab = await profile.tab("horde")
    await tab.page.evaluate(FIRST_ROLL, some_rolls()[0])
    for method, params in gathering_a_horde(MAX_FIGHTERS):
        await tab.page.evaluate("(request) => table.call(...request)", [method, params])
    events = []
    for method, params in HORDE_EVENTS.values():
        events += [(method, {"event_id": method, **params})]
        events += [("undo", {"event_id": f"undo {method}", "resolution": method})]
    rolls = [harmless_roll() for _ in range(40 * len(events))]
    worst = await tab.page.evaluate(ROLLS_DURING_LONG_EVENTS, [events, rolls])
    print(f"| Worst roll during a horde's long events and their undos | {worst:.0f} ms | | 50 ms |")
    await tab.page.close()


def report(measure, pairs, target=""):
    ours, base = map(median, zip(*pairs, strict=True))
    print(f"| {measure} | {ours:.2f} / {base:.2f} ms | {ours / base:.2f}× | {target} |", flush=True)


async def in_a_browser(folder):
    bundle = engine_files()
    print("\n| In a browser | Engine / base | Ratio | Target |\n|---|---|---|---|")
    with hosting(bundle | {"bare.mjs": BARE_WORKER}) as host, bridge(folder / "companion") as companion:
        host.types[".wasm"] = "application/wasm"  # A bare Pyodide starts with no other.
        async with persistent(folder / "profile") as context, Profile(context, host) as profile:

            async def first_roll(store):
                return await timed_in_a_new_tab(profile, store, FIRST_ROLL, some_rolls()[0])

            starts = [
                (await first_roll(f"new {n}"), await timed_in_a_new_tab(profile, "bare", BARE_START))
                for n in range(STARTS)
            ]
            report("First roll, against a bare Pyodide's start", starts, "2.5×")
            await during_take_out(profile)
            await during_long_events(profile)
            await store_a_long_campaign(profile, folder)
            starts = [(await first_roll("long"), await first_roll("new 0")) for _ in range(3)]
            report("First roll, 10,000 events against none", starts)

            short, long = await profile.tab("short"), await profile.tab("long")
            for tab in (short, long):
                await tab.page.evaluate(FIRST_ROLL, some_rolls()[0])
            async with paired(companion) as socket:
                rounds = [
                    (
                        await short.page.evaluate(MEAN_ROLL, some_rolls()),
                        await long.page.evaluate(MEAN_ROLL, some_rolls()),
                        await companions_mean_roll(socket),
                    )
                    for _ in range(ROUNDS)
                ]
            report("Stored roll, against the companion's", [(new, base) for new, _, base in rounds], "10×")
            report("Stored roll, 10,000 events against none", [(old, new) for new, old, _ in rounds], "1.25×")
    megabytes = len(zipped(module_files() | bundle)) / 1e6
    print(f"\nThe module's zip, with the engine: {megabytes:.1f} MB (target: under 16)")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        asyncio.run(in_a_browser(Path(scratch)))
