"""The worst roll during each kind of slow work: `python -m tests.bench.stalls [WORD]`.

One client keeps rolling, while another in its world asks for the work. That one has a process of its own, so
that reading a large reply is not counted against a roll. `WORD` picks the kinds that have it in their name.

A long event is played in a world of its own. A third client rolls there, and its rolls count too.
"""

import asyncio
import gc
import json
import sys
import tempfile
from base64 import b64encode
from concurrent.futures import ProcessPoolExecutor
from contextlib import contextmanager
from functools import partial
from multiprocessing import get_context
from pathlib import Path
from statistics import median
from time import perf_counter, sleep
from uuid import uuid4

from websockets.sync.client import connect

from pifia_schemas.tracker import MAX_FIGHTERS
from tests.bench.harness import SECRET, bridge, campaign, frame, paired, roll, tokens
from tests.bench.hordes import HORDE, HORDE_EVENTS, gathering_a_horde, harmless_roll
from tests.support.packs import dense_pack, large_pack

BACKLOG = 20_000
EVENING = 500
RUNS = 3
AN_HOUR = "pass_time", {"seconds": 3600}
ODDS = {"table": "melee-critical", "damage": "4d100", "hp": 500, "attributes": {"constitution": 0}}
CSV = "".join(f"{n},The blade glances off buckle number {n}.\n" for n in range(1, 10_001))
UPLOAD = [{"name": "long.csv", "base64": b64encode(CSV.encode()).decode()}]


class Asker:
    """The client that asks for slow work. Its methods return once the work is done."""

    def __init__(self, socket, pack, run):
        self.socket, self.pack, self.run = socket, pack, run
        self.rolls = []
        """How long those took that were made beside a long event, in its world."""

    def send(self, message):
        self.socket.send(message)
        return self.reply()

    def reply(self):
        while (reply := self.socket.recv()).startswith('{"jsonrpc":"2.0","method"'):
            pass
        assert '"error":{"code"' not in reply[:100], reply
        return reply

    def call(self, method, **params):
        return self.send(frame(method, **params))

    def play(self, method, **params):
        event_id = uuid4().hex
        self.call(method, event_id=event_id, **params)
        return event_id

    def save(self, text):
        draft = self.pack.with_suffix(".draft")
        draft.write_text(text, "utf-8")
        draft.replace(self.pack)
        while '"method":"pack"' not in self.socket.recv()[:40]:
            pass

    def batch(self, *frames):
        self.send(f"[{','.join(frames)}]")

    def flood(self, *frames):
        for each in frames:
            self.socket.send(each)
        for _ in frames:
            self.reply()

    @contextmanager
    def another(self, world, **hello):
        with connect(
            f"ws://127.0.0.1:{self.socket.remote_address[1]}", proxy=None, max_size=None, max_queue=None
        ) as socket:
            other = Asker(socket, self.pack, self.run)
            other.call("hello", protocol=1, secret=SECRET, world=world, **hello)
            yield other

    def arrive(self, world="bench"):
        """The reply to a ping comes after all of the backlog."""
        with self.another(world, applies=True) as applier:
            applier.call("ping")

    def take_out(self):
        with self.another("evening") as tabletop:
            return json.loads(tabletop.call("take_out"))["result"]["base64"]

    def put_back(self):
        with self.another("left behind") as tabletop:
            tabletop.play("pass_time", seconds=1)  # So that each run has something to replace.
            tabletop.call("put_back", keeper="another", state=self.take_out())

    def fill_a_table(self):
        members = [{"name": f"Goblin {number}", "max_hp": 7} for number in range(MAX_FIGHTERS)]
        with self.another(f"table {self.run}") as console:
            console.call("open_tracker", name="Horde")
            console.call("add_fighters", id="horde", members=members)
            console.call("tracker")

    def play_among_rolls(self, world, method, *, rolling_for=0.3, applies=False, **params):
        event_id = uuid4().hex
        with self.another(world, applies=applies) as sender, self.another(world) as roller:
            sender.socket.send(frame(method, event_id=event_id, **params))
            end = perf_counter() + rolling_for
            while perf_counter() < end:
                sleep(0.01)
                fumble, started = frame("roll", **harmless_roll()), perf_counter()
                roller.send(fumble)
                self.rolls.append(1000 * (perf_counter() - started))
            sender.reply()
            sender.call("ack", resolution=event_id)
        return event_id

    def play_on_a_horde(self, method, params, *, size=MAX_FIGHTERS, rolling_for=0.3):
        """The event and its undo."""
        world = uuid4().hex
        with self.another(world) as console:
            for step, its_params in gathering_a_horde(size):
                console.call(step, **its_params)
        play = partial(self.play_among_rolls, world, rolling_for=rolling_for, applies=True)
        play("undo", resolution=play(method, **params))

    def read_of_a_horde(self):
        world = uuid4().hex
        with self.another(world) as console:
            for _ in range(100):
                console.play("hp", targets=HORDE, damage="2d6")
            console.call("feed")
            console.call("history")
            console.call("log", style="jsonl")
        self.arrive(world)

    def undo_an_old_blow(self):
        with self.another("left behind") as tabletop:
            oldest = json.loads(tabletop.call("history"))["result"]["resolutions"]
        blows = [
            r["id"] for r in oldest if r["method"] == "roll" and "hp" in (e["kind"] for e in r["effects"])
        ]
        self.play_among_rolls("left behind", "undo", resolution=blows[self.run])


def a_roll():
    return frame("roll", **roll(0, tokens(8)))


def a_blow():
    return frame("hp", event_id=uuid4().hex, targets=HORDE, damage="2d6")


WORK = {
    "Nothing": lambda asker: sleep(1),
    "Saving a small pack": lambda asker: asker.save(large_pack(100, f"Small {asker.run}")),
    "Saving a small pack with a mistake": lambda asker: asker.save(large_pack(100) + f"odd{asker.run} = 1"),
    "Saving a small pack of 160 formulas": lambda asker: asker.save(dense_pack(8, 20, f"Dense {asker.run}")),
    "Saving a 1.3 MB pack": lambda asker: asker.save(large_pack(name=f"Large {asker.run}")),
    "`edit_row` in it": lambda asker: asker.call(
        "edit_row", table="large", key="7", row={"text": f"Edit {asker.run}"}
    ),
    "`configure`": lambda asker: asker.call("configure", check=f"1d{20 + asker.run}"),
    "`pack`": lambda asker: asker.call("pack"),
    "`reference`": lambda asker: asker.call("reference"),
    "`table`": lambda asker: asker.call("table", table="large"),
    "`row`": lambda asker: asker.call("row", table="large", key="7"),
    "`odds`": lambda asker: asker.call("odds", **ODDS),
    "`rolltables`": lambda asker: asker.call("rolltables"),
    "`export`": lambda asker: asker.call("export", kind="foundry"),
    "Previewing an import of 10,000 rows": lambda asker: asker.call("import_tables", files=UPLOAD),
    "Saving that import": lambda asker: asker.call("import_tables", files=UPLOAD, save=True),
    "`history` of 1,000": lambda asker: asker.call("history", limit=1000),
    "`scene` with no condition ever ended": lambda asker: asker.call("scene"),
    "`state` of one of those tokens": lambda asker: asker.call("state", token="token-1"),
    "Searching the `feed`": lambda asker: asker.call("feed", search="stunned"),
    f"`take_out` after {EVENING} events": lambda asker: asker.take_out(),
    f"Adding and showing {MAX_FIGHTERS} fighters": lambda asker: asker.fill_a_table(),
    **{
        kind: lambda asker, event=event: asker.play_on_a_horde(*event) for kind, event in HORDE_EVENTS.items()
    },
    "The end of a horde's scene, where rolls never let up": lambda asker: asker.play_on_a_horde(
        "end_scene", {}, rolling_for=2
    ),
    "An hour passing for 500 tokens": lambda asker: asker.play_on_a_horde(*AN_HOUR, size=500),
    "An hour passing for 2,000 tokens": lambda asker: asker.play_on_a_horde(*AN_HOUR, size=2000),
    "An hour passing for 2,000 tokens, where rolls never let up": lambda asker: asker.play_on_a_horde(
        *AN_HOUR, size=2000, rolling_for=2.5
    ),
    f"Undoing a blow that is {BACKLOG:,} events old": lambda asker: asker.undo_an_old_blow(),
    "Reading 100 blows to a horde, in every way": lambda asker: asker.read_of_a_horde(),
    "`backup`": lambda asker: asker.call("backup"),
    "A batch of a roll and `odds`": lambda asker: asker.batch(a_roll(), frame("odds", **ODDS)),
    "A batch of 100 rolls": lambda asker: asker.batch(*(a_roll() for _ in range(100))),
    "A batch of 100 blows to a horde": lambda asker: asker.batch(*(a_blow() for _ in range(100))),
    "100 blows to a horde, sent without waiting": lambda asker: asker.flood(*(a_blow() for _ in range(100))),
    f"`hello` with over {BACKLOG:,} events unapplied": lambda asker: asker.arrive(),
    f"`put_back` of {EVENING} events over {BACKLOG:,}": lambda asker: asker.put_back(),
}


def ask(url, pack, kind, run):
    with connect(url, proxy=None, max_size=None, max_queue=None, compression=None) as socket:
        asker = Asker(socket, pack, run)
        asker.call("hello", protocol=1, secret=SECRET, world="bench", watch=True)
        started = perf_counter()
        WORK[kind](asker)
        seconds = perf_counter() - started
        sleep(0.1)  # What the bridge clears up afterwards counts too.
        return seconds, asker.rolls


async def rolls_until(done, socket):
    board, times = tokens(8), []
    while not times or not done.done():
        message = frame("roll", **roll(len(times), board))
        started = perf_counter()
        await socket.send(message)
        while (await socket.recv()).startswith('{"jsonrpc":"2.0","method"'):
            pass
        times.append(1000 * (perf_counter() - started))
        await asyncio.sleep(0.002)
    return times


async def stalls(folder, word=""):
    print("| While the bridge is busy with | The work | Median roll | Worst roll in each run |")
    print("|---|---|---|---|")
    pack, loop = folder / "large.toml", asyncio.get_running_loop()
    campaign(folder / "stalls", BACKLOG)
    campaign(folder / "stalls", BACKLOG, "left behind")
    campaign(folder / "stalls", EVENING, "evening")
    pack.write_text(large_pack(), "utf-8")
    with (
        bridge(folder / "stalls", "--pack", pack) as server,
        ProcessPoolExecutor(1, get_context("spawn")) as elsewhere,
    ):
        await loop.run_in_executor(elsewhere, tokens, 0)  # Starts it, with its imports.
        gc.freeze()  # A collection in this process would look like a slow roll.
        async with paired(server) as socket:
            for _ in range(20):  # A bridge's first rolls build its models.
                await socket.send(a_roll())
                await socket.recv()
            for kind in [kind for kind in WORK if word in kind]:
                seconds, runs = [], []
                for run in range(RUNS):
                    work = loop.run_in_executor(elsewhere, ask, server.url, pack, kind, run)
                    rolls = await rolls_until(work, socket)
                    took, rolls_in_its_world = await work
                    seconds.append(took)
                    runs.append(rolls + rolls_in_its_world)
                usual = median(time for run in runs for time in run)
                worst = ", ".join(f"{max(run):.0f}" for run in runs)
                print(f"| {kind} | {median(seconds):.2f} s | {usual:.1f} ms | {worst} ms |", flush=True)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        asyncio.run(stalls(Path(scratch), *sys.argv[1:2]))
