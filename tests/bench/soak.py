"""The soak: `python -m tests.bench.soak [MINUTES]`. Tabletops play while their connections keep dropping."""

import asyncio
import json
import random
import sys
import tempfile
import time
from collections import Counter
from contextlib import suppress
from pathlib import Path

from websockets.exceptions import ConnectionClosed

from tests.bench.harness import bridge, frame, paired, roll, tokens

WORLDS = 8


class Tabletop:
    """Sends each event until it has a reply, and applies each offer unless it has a receipt."""

    def __init__(self, server, world):
        self.server, self.world, self.chance = server, world, random.Random(world)
        self.unanswered, self.sent, self.receipts = [], set(), set()
        self.counts = Counter()

    async def call(self, socket, method, params, flaky):
        luck = self.chance.random() if flaky else 1
        if luck >= 0.01:  # Half of the drops lose the request, and half only its reply.
            await socket.send(frame(method, **params))
        if luck < 0.02:
            self.counts["drops"] += 1
            socket.transport.abort()
            raise ConnectionAbortedError
        while "method" in (reply := json.loads(await socket.recv())):
            pass
        return reply["result"]

    async def apply(self, socket, offer, flaky):
        if offer["id"] in self.receipts:
            self.counts["redelivered" if offer["redelivered"] else "offered twice as new"] += 1
        self.receipts.add(offer["id"])
        await self.call(socket, "ack", {"resolution": offer["id"]}, flaky)

    def next_event(self):
        number, board = len(self.sent), tokens(8)
        event = roll(number, board)
        turn = {"event_id": event["event_id"], "active": [board[number % 8]["id"]]}
        self.sent.add(event["event_id"])
        if number % 200 == 199:
            return "end_scene", {"event_id": event["event_id"]}
        return ("turn", turn) if number % 3 == 2 else ("roll", event)

    async def session(self, until):
        """Returns whether it got to the end with nothing left over."""
        flaky = time.monotonic() < until
        with suppress(ConnectionError, ConnectionClosed):
            async with paired(self.server, self.world, applies=True) as socket:
                for offer in json.loads(socket.welcome)["result"]["unapplied"]:
                    await self.apply(socket, offer, flaky)
                while self.unanswered or time.monotonic() < until:
                    self.unanswered = self.unanswered or [self.next_event()]
                    result = await self.call(socket, *self.unanswered[0], flaky)
                    self.unanswered.pop()
                    if result["apply"]:
                        await self.apply(socket, result, flaky)
                    await asyncio.sleep(0.1)
                return True
        return False

    async def play(self, until):
        while not await self.session(until):
            pass
        history = []
        async with paired(self.server, self.world) as socket:
            while page := (await self.call(socket, "history", {"after": len(history)}, False))["resolutions"]:
                history += page
        ids = [resolution["id"] for resolution in history]
        self.counts["events"] = len(self.sent)
        self.counts["events lost"] = len(self.sent - set(ids))
        self.counts["events doubled"] = len(ids) - len(set(ids))
        self.counts["effects lost"] = sum(
            bool(r["effects"]) and r["id"] not in self.receipts for r in history
        )
        self.counts["offered twice as new"] += 0
        return self.counts


async def main(server, minutes):
    until = time.monotonic() + 60 * minutes
    games = asyncio.gather(*(Tabletop(server, f"world {n}").play(until) for n in range(WORLDS)))
    memory = []
    for _ in range(10):
        await asyncio.sleep(6 * minutes)
        memory.append(f"{server.megabytes('VmRSS'):.1f}")
    totals = Counter()
    for counts in await games:
        totals.update(counts)
    print(dict(totals))
    print("MB at each tenth of the run:", ", ".join(memory))


with tempfile.TemporaryDirectory() as scratch, bridge(Path(scratch)) as running:
    asyncio.run(main(running, float(sys.argv[1]) if len(sys.argv) > 1 else 10))
