"""Data folders with some play in them."""

import json
import os
import sqlite3
from contextlib import closing

from websockets.sync.client import connect

from pifia.api import Game
from tests.support.wire import SECRET, Wire, critical, request


def play(data, up_to):
    """Rolls until the world's `seq` is that."""
    with Game(data=data, world="test") as game:
        for number in range(game.call("scene").seq, up_to):
            game.call("roll", **critical(f"roll {number}"))


def seq(data):
    with Game(data=data, world="test") as game:
        return game.call("scene").seq


async def play_live(process, up_to=0):
    """The same through a running bridge. Returns the `seq` that it reaches."""
    async with Wire(process.port) as wire:
        client = await wire.client()
        for number in range((await client.call("scene"))["seq"], up_to):
            assert "result" in await client.raw(request("roll", **critical(f"roll {number}")))
        return (await client.call("scene"))["seq"]


def contents(folder):
    return {str(file.relative_to(folder)): file.read_bytes() for file in folder.rglob("*") if file.is_file()}


def execute(file, sql):
    with closing(sqlite3.connect(file)) as db:
        db.executescript(sql)


def noise(size):
    """A comment for a pack, which no zip can shrink much."""
    return f"# {os.urandom(size).hex()}\n"


def ask(process, method, **params):
    """One request to a running bridge, from a test that has no event loop of its own."""
    with connect(f"ws://127.0.0.1:{process.port}", proxy=None) as socket:
        for message in (request("hello", protocol=1, secret=SECRET, world="test"), request(method, **params)):
            socket.send(json.dumps(message))
            reply = json.loads(socket.recv(60))
        return reply["result"]
