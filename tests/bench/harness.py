"""Servers and clients for the benchmark and the soak."""

import json
import os
import re
import subprocess
import sys
import threading
import time
import uuid
from contextlib import asynccontextmanager, contextmanager
from dataclasses import dataclass
from pathlib import Path

from websockets.asyncio.client import connect

from pifia.store import DataFolder
from pifia.world import Worlds, dice
from pifia_schemas.events import AnswerEvent, RollEvent
from pifia_schemas.pack import load_pack

SECRET = "benchmark"
KINDS = [(attack, outcome) for attack in ("melee", "ranged") for outcome in ("critical", "fumble")]


@dataclass
class Server:
    url: str
    pid: int
    seconds_to_listen: float

    def megabytes(self, field="VmHWM"):
        """Peak memory, or with VmRSS the present. Only Linux tells."""
        status = Path(f"/proc/{self.pid}/status")
        found = status.exists() and re.search(rf"{field}:\s+(\d+)", status.read_text())
        return int(found[1]) * 1024 / 1e6 if found else float("nan")


@contextmanager
def running(*args):
    started = time.perf_counter()
    environment = os.environ | {"PIFIA_SECRET": SECRET}
    with subprocess.Popen(
        [sys.executable, *map(str, args)], stdout=subprocess.PIPE, env=environment
    ) as child:
        url = re.search(rb"ws://[\d.:]+", child.stdout.readline())[0].decode()
        server = Server(url, child.pid, time.perf_counter() - started)
        # As a terminal would, something reads all that it prints.
        reader = threading.Thread(target=lambda: [None for _ in iter(child.stdout.read1, b"")])
        reader.start()
        try:
            yield server
        finally:
            child.terminate()
            reader.join()


def bridge(data, *options):
    return running("-m", "pifia", "serve", "--no-browser", "--port", 0, "--data", data, *options)


def floor(file):
    return running(Path(__file__).with_name("floor.py"), file)


def frame(method, **params):
    return json.dumps({"jsonrpc": "2.0", "id": 1, "method": method, "params": params})


def tokens(count):
    attributes = {"agility": 9, "constitution": 4, "defensive_armor": 2}
    return [
        {"id": f"token-{n}", "name": f"Token {n}", "hp": 300, "max_hp": 300, "side": "ab"[n % 2]}
        | {"x": n % 20 + 0.5, "y": n // 20 + 0.5, "hands_full": False, "attributes": attributes}
        for n in range(count)
    ]


def roll(number, board):
    """The parameters of a roll on each table in turn, with the bridge's own dice."""
    attack, outcome = KINDS[number % 4]
    pair = {"attacker": board[number % 7]["id"], "target": board[number % 7 + 1]["id"]}
    weapon = {"name": "Sword", "damage": "1d8+2", "magical": False, "thrown": False}
    return {
        "event_id": uuid.uuid4().hex,
        "attack": attack,
        "outcome": outcome,
        "weapon": weapon,
        "tokens": board,
    } | pair


def campaign(data, events, name="bench"):
    """Real events through the real engine. Questions are answered, but no condition is ever ended."""
    with DataFolder(data).claim() as journal:
        journal.rows("PRAGMA synchronous = OFF")
        world, board, number = Worlds(journal, load_pack(), dice(1))[name], tokens(8), 0
        while world.store.last_seq() < events:
            number += 1
            for question in world.play(None, RollEvent.model_validate(roll(number, board)), "en").questions:
                world.play(None, AnswerEvent(event_id=question.id, question=question.id, value=True), "en")


@asynccontextmanager
async def paired(server, world="bench", **hello):
    async with connect(server.url, compression=None, proxy=None, max_size=None) as socket:
        await socket.send(frame("hello", protocol=1, secret=SECRET, world=world, **hello))
        socket.welcome = await socket.recv()
        yield socket
