"""Several clients send batches, events and repeats all at once, and everything gives way wherever it can."""

import asyncio
import json
from random import Random

import pytest

from pifia.app import offloading, playing
from pifia.server import session
from tests.support.game import ANA, ORC
from tests.support.wire import critical, request

BOARD = {"tokens": [ANA, ORC]}
EVENTS = [
    *(("roll", critical("", row)) for row in (1, 5, 7, 10**6)),
    ("hp", {"targets": ["ana", "orc"], "damage": "2d6", **BOARD}),
    ("act", {"action": "inflict", "token": "orc", "condition": "disarmed", "seconds": 60}),
    ("turn", {"active": ["orc"], **BOARD}),
    ("pass_time", {"seconds": 30, **BOARD}),
    ("end_scene", {}),
    ("undo", {"resolution": "0.0"}),
]


async def send_some(client, name, random):
    sent = []
    for _ in range(8):
        size = random.choice([1, 3, 8])
        for _ in range(size):
            method, params = random.choice(EVENTS)
            new = request(method, **params | {"event_id": f"{name}.{len(sent)}"})
            sent.append(random.choice(sent) if sent and random.random() < 0.15 else new)
        await client.socket.send(json.dumps(sent[-size:] if size > 1 else sent[-1]))
    await client.socket.send(json.dumps(request("ack", "last", resolution="none")))


async def hear(client):
    """Every Resolution, up to the reply to its last request."""
    heard = []
    while True:
        frame = await client.receive()
        for message in frame if isinstance(frame, list) else [frame]:
            if message.get("id") == "last":
                return heard
            if "error" not in message:
                heard.append(message.get("result") or message["params"])


@pytest.mark.parametrize("seed", range(8))
async def test_each_hears_every_event_once_and_in_order(wire, monkeypatch, seed):
    random, faults = Random(seed), []
    monkeypatch.setattr(offloading, "SLICE_SECONDS", 0)
    monkeypatch.setattr(playing, "AT_ONCE_SECONDS", 0)
    monkeypatch.setattr(playing, "FEW_PAUSES", random.choice([0, 5]))
    monkeypatch.setattr(playing, "PATIENCE_SECONDS", random.choice([0, 1]))
    monkeypatch.setattr(session, "BACK_TO_BACK_SECONDS", 0)
    monkeypatch.setattr(session, "ROLLS_PER_COMMIT", random.choice([1, 25]))
    wire.bridge.on_fault = faults.append
    clients = [await wire.client(applies=number == 0) for number in range(4)]
    for number, client in enumerate(clients):
        await send_some(client, number, random)
    so_far = await asyncio.gather(*map(hear, clients))

    every_seq = list(range(1, wire.bridge.worlds["test"].store.last_seq() + 1))
    heard = [earlier + await client.heard() for earlier, client in zip(so_far, clients, strict=True)]
    for each in heard:
        assert [told["seq"] for told in each if not told["replayed"]] == every_seq
    offered = set()
    for offer in (told for told in heard[0] if told["apply"]):
        assert offer["redelivered"] == (offer["id"] in offered)
        offered.add(offer["id"])
    assert offered
    assert not faults
