"""The benchmark: `python -m tests.bench`. Each figure is a ratio of two things measured turn about."""

import asyncio
import compileall
import subprocess
import sys
import tempfile
from contextlib import AsyncExitStack
from pathlib import Path
from statistics import median
from time import perf_counter

from pifia.store import DataFolder
from pifia.world import Worlds, dice
from pifia_schemas.events import AnswerEvent, RollEvent
from pifia_schemas.pack import load_pack
from tests.bench.harness import bridge, floor, frame, paired, roll, tokens

ROUNDS = 15
# websockets and pydantic load almost nothing until a name in them is used, so both readings are given.
IMPORTS = (
    "import asyncio, websockets, pydantic",
    "import asyncio, websockets.asyncio.server; from pydantic import BaseModel",
)


def report(measure, ours, base, target, unit="ms"):
    sign, limit = target.split()
    met = ours / base <= float(limit) if sign == "≤" else ours / base >= float(limit)
    cells = [
        measure,
        f"{ours:.2f} / {base:.2f} {unit}",
        f"{ours / base:.2f}×",
        f"{target}×",
        "yes" if met else "no",
    ]
    print(f"| {' | '.join(cells)} |")


async def round_trips(socket, board, count):
    times = []
    for message in [frame("roll", **roll(number, board)) for number in range(count)]:
        started = perf_counter()
        await socket.send(message)
        reply = await socket.recv()
        times.append(1000 * (perf_counter() - started))
        assert reply.startswith('{"jsonrpc":"2.0","id":1,"result"') or reply == message, reply
    return times


async def compare(first, second, count=100):
    """The median round trip to each of two (server, number of tokens)."""
    times = ([], [])
    # Two clients of one world would hear each other's rolls.
    second_world = "other" if first[0] is second[0] else "bench"
    async with paired(first[0]) as one, paired(second[0], second_world) as other:
        for _ in range(ROUNDS):
            times[0].extend(await round_trips(one, tokens(first[1]), count))
            times[1].extend(await round_trips(other, tokens(second[1]), count))
    return map(median, times)


async def throughput(server):
    async def work(socket, messages):
        for message in messages:
            await socket.send(message)
            assert '"error"' not in await socket.recv()

    async with AsyncExitStack() as stack:
        sockets = [await stack.enter_async_context(paired(server, f"world {n}")) for n in range(50)]
        jobs = [work(socket, [frame("roll", **roll(n, tokens(8))) for n in range(20)]) for socket in sockets]
        started = perf_counter()
        await asyncio.gather(*jobs)
        return 1 / (perf_counter() - started)


async def hello(server):
    started = perf_counter()
    async with paired(server):
        return 1000 * (perf_counter() - started)


def long_campaign(data):
    """Real events through the real engine. Questions are answered, but no condition is ever ended."""
    with DataFolder(data).claim() as journal:
        journal.rows("PRAGMA synchronous = OFF")
        world, board, number = Worlds(journal, load_pack(), dice(1))["bench"], tokens(8), 0
        while world.store.last_seq() < 100_000:
            number += 1
            for question in world.play(None, RollEvent.model_validate(roll(number, board)), "en").questions:
                world.play(None, AnswerEvent(event_id=question.id, question=question.id, value=True), "en")


def start_up(data):
    with bridge(data) as server:
        return 1000 * server.seconds_to_listen


def importing(imports):
    started = perf_counter()
    with subprocess.Popen(
        [sys.executable, "-c", f"{imports}; print(flush=True)"], stdout=subprocess.PIPE
    ) as child:
        child.stdout.readline()
        return 1000 * (perf_counter() - started)


def medians(pairs):
    return map(median, zip(*pairs, strict=True))


async def main(folder):
    print("| Measure | Pifia / base | Ratio | Target | Met |\n|---|---|---|---|---|")
    with bridge(folder / "busy") as ours, floor(folder / "floor") as base:
        report("Round trip, 8 tokens, against the floor", *await compare((ours, 8), (base, 8)), "≤ 2")
        report("Round trip, 50 tokens, against the floor", *await compare((ours, 50), (base, 50)), "≤ 2.5")
        rates = [(await throughput(ours), await throughput(base)) for _ in range(7)]
        report(
            "Throughput, 50 clients in 50 worlds, against the floor", *medians(rates), "≥ 0.5", "thousand/s"
        )
        report("2,000 tokens against 200", *await compare((ours, 2000), (ours, 200), 8), "≤ 12")

    long_campaign(folder / "long")
    starts = [
        (*map(start_up, (folder / "long", folder / "empty")), *map(importing, IMPORTS)) for _ in range(ROUNDS)
    ]
    long, empty, bare, used = medians(starts)
    report("Start to listening, against importing the three packages", empty, bare, "≤ 2")
    report("The same, against importing their server and `BaseModel`", empty, used, "≤ 2")
    report("Start-up, 100,000 events against none", long, empty, "≤ 1.25")
    with bridge(folder / "long") as full, bridge(folder / "empty") as fresh:
        hellos = [(await hello(full), await hello(fresh)) for _ in range(200)]
        report("`hello`, 100,000 events against none", *medians(hellos), "≤ 1.25")
        report("Round trip, 100,000 events against none", *await compare((full, 8), (fresh, 8)), "≤ 1.25")

    with bridge(folder / "memory") as ours:
        async with paired(ours) as socket:
            await round_trips(socket, tokens(8), 10_000)
        report("Peak memory after 10,000 events, against 80 MB", ours.megabytes(), 80, "≤ 1", "MB")


# As an installation has, and as the libraries have, even where Python is told to write no bytecode.
for source in ("bridge", "schemas", "exporters"):
    compileall.compile_dir(Path(__file__).parents[2] / source, quiet=1)
with tempfile.TemporaryDirectory() as scratch:
    asyncio.run(main(Path(scratch)))
