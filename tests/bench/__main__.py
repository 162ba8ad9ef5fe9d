"""The benchmark: `python -m tests.bench`. The two sides of each ratio are measured turn about."""

import asyncio
import compileall
import subprocess
import sys
import tempfile
from contextlib import AsyncExitStack
from pathlib import Path
from statistics import median
from time import perf_counter

from tests.bench.harness import bridge, campaign, floor, frame, paired, roll, tokens
from tests.bench.odds import against_icepool
from tests.bench.stalls import stalls
from tests.bench.worker import in_a_browser

ROUNDS = 15
# websockets and pydantic load almost nothing until a name in them is used, so both readings are given.
IMPORTS = (
    "import asyncio, websockets, pydantic",
    "import asyncio, websockets.asyncio.server; from pydantic import BaseModel",
)


def report(measure, ours, base, unit="ms"):
    print(f"| {measure} | {ours:.2f} / {base:.2f} {unit} | {ours / base:.2f}× |", flush=True)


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
    print("| Measure | Pifia / base | Ratio |\n|---|---|---|")
    with bridge(folder / "busy") as ours, floor(folder / "floor") as base:
        report("Round trip, 8 tokens, against the floor", *await compare((ours, 8), (base, 8)))
        report("Round trip, 50 tokens, against the floor", *await compare((ours, 50), (base, 50)))
        rates = [(await throughput(ours), await throughput(base)) for _ in range(7)]
        report("Throughput, 50 clients in 50 worlds, against the floor", *medians(rates), "thousand/s")
        report("2,000 tokens against 200", *await compare((ours, 2000), (ours, 200), 8))

    campaign(folder / "long", 100_000)
    starts = [
        (*map(start_up, (folder / "long", folder / "empty")), *map(importing, IMPORTS)) for _ in range(ROUNDS)
    ]
    long, empty, bare, used = medians(starts)
    report("Start to listening, against importing the three packages", empty, bare)
    report("The same, against importing their server and `BaseModel`", empty, used)
    report("Start-up, 100,000 events against none", long, empty)
    with bridge(folder / "long") as full, bridge(folder / "empty") as fresh:
        hellos = [(await hello(full), await hello(fresh)) for _ in range(200)]
        report("`hello`, 100,000 events against none", *medians(hellos))
        report("Round trip, 100,000 events against none", *await compare((full, 8), (fresh, 8)))
    report("Odds of `8d6+4` on `melee-critical`, against icepool", *against_icepool())

    with bridge(folder / "memory") as ours:
        async with paired(ours) as socket:
            await round_trips(socket, tokens(8), 10_000)
        print(f"\nPeak memory after 10,000 events: {ours.megabytes():.1f} MB\n")

    await stalls(folder)
    await in_a_browser(folder / "browser")


if __name__ == "__main__":
    # As an installation has, and as the libraries have, even where Python is told to write no bytecode.
    for source in ("bridge", "schemas", "exporters"):
        compileall.compile_dir(Path(__file__).parents[2] / source, quiet=1)
    with tempfile.TemporaryDirectory() as scratch:
        asyncio.run(main(Path(scratch)))
