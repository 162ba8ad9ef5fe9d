"""What a client is told on arrival, when that is more than one frame can hold."""

import asyncio
import json

import pytest
from websockets.asyncio.client import connect

from pifia.server import outbox
from pifia.store.backlog import Offers
from pifia_schemas.effects import Resolution
from pifia_schemas.errors import JournalError
from pifia_schemas.events import RollEvent
from tests.support.wire import SECRET, critical, request, schema

# With this on each event and on its question, a few hundred make megabytes.
BULK = {str(number): "ñ" * 500 for number in range(10)}


async def play(wire, count, **params):
    """Rolls that nobody has applied, each with an open question."""
    client = await wire.client()
    rolls = [request("roll", **critical(str(number), 3, **params)) for number in range(count)]
    for start in range(0, count, 20):
        await client.raw(rolls[start : start + 20])
    await client.socket.close()


def told(client, method):
    return [message["params"] for message in client.notifications if message["method"] == method]


@pytest.mark.parametrize(("count", "context"), [(1600, {}), (300, BULK)])
async def test_hello_fits_a_default_client_and_the_rest_follows_in_order(wire, monkeypatch, count, context):
    monkeypatch.setattr(outbox, "BEHIND_BYTES", 2**20)
    monkeypatch.setattr(outbox, "GRACE_SECONDS", 0)
    await play(wire, count, context=context)
    async with connect(f"ws://127.0.0.1:{wire.port}", proxy=None, max_size=2**20) as socket:
        await socket.send(json.dumps(request("hello", protocol=1, secret=SECRET, world="test", applies=True)))
        await socket.send(json.dumps(request("roll", "mine", **critical("mine"))))
        welcome, rest = json.loads(await socket.recv())["result"], []
        while "id" not in (message := json.loads(await socket.recv())):
            rest.append(message)
    offers = welcome["unapplied"] + [m["params"] for m in rest if m["method"] == "resolution"]
    questions = welcome["questions"] + [m["params"] for m in rest if m["method"] == "question"]
    assert [(o["seq"], o["apply"], o["redelivered"]) for o in offers] == [
        (seq, True, False) for seq in range(1, count + 1)
    ]
    assert questions == [offer["questions"][0] for offer in offers]
    assert (welcome["seq"], message["result"]["seq"]) == (count, count + 1)
    schema("question").validate(rest[-1]["params"])


async def slow_applier(wire):
    """It has said hello, and the bridge is waiting for it to read more."""
    client = await wire.stranger(max_queue=1)
    client.welcome = await client.call("hello", protocol=1, secret=SECRET, world="test", applies=True)
    return client


async def test_a_client_that_reads_slowly_is_waited_for_and_hears_new_events_last(wire, monkeypatch):
    monkeypatch.setattr(outbox, "BEHIND_BYTES", 2**20)
    monkeypatch.setattr(outbox, "GRACE_SECONDS", 0)
    await play(wire, 1000, context=BULK)
    slow, other = await slow_applier(wire), await wire.client("test")
    await other.call("roll", **critical("new"))
    await slow.socket.send(json.dumps(request("roll", **critical("999"))))
    seqs = [offer["seq"] for offer in slow.welcome["unapplied"]]
    while "id" not in (message := await slow.receive()):
        seqs += [message["params"]["seq"]] if message["method"] == "resolution" else []
    assert seqs == list(range(1, 1002))
    replay = message["result"]
    assert replay["replayed"]
    assert replay["redelivered"] or not replay["apply"]


async def test_an_heir_gets_a_long_backlog_after_its_role_and_before_anything_new(wire):
    heir, applier = await wire.client(applies=True, watch=True), await wire.client(applies=True)
    await play(wire, 100, context=BULK)
    await heir.heard()
    await applier.socket.close()
    assert (await heir.receive())["params"] == {"applier": True}
    assert (await heir.call("roll", **critical("new")))["seq"] == 101
    assert [(o["seq"], o["redelivered"]) for o in told(heir, "resolution")] == [
        (seq, True) for seq in range(1, 101)
    ]


def test_offers_count_as_made_only_once_they_are_fetched_and_stop_for_a_new_applier(game):
    class Paced:
        name, applies = None, True

        def catch_up(self, portions):
            self.portions = portions

        def set_role(self, *, applier):
            pass

    for number in range(30):
        game.world.play(None, RollEvent.model_validate(critical(str(number), 3, context=BULK)), "en")
    first, second = Paced(), Paced()
    sent = game.world.join(first) + next(first.portions)
    assert not game.world.replay(first, "roll", "29").apply
    again = game.world.join(second) + [offer for portion in second.portions for offer in portion]
    assert list(first.portions) == []
    assert 0 < len(sent) < 30
    assert [offer.redelivered for offer in again] == [True] * len(sent) + [False] * (30 - len(sent))


def test_a_portion_reads_only_one_event_more_than_it_holds(game, monkeypatch):
    for _ in range(20):
        game.inflict("disarmed")
    loaded, load = [], game.worlds.journal.load
    monkeypatch.setattr(game.worlds.journal, "load", lambda *row: loaded.append(row[0]) or load(*row))
    assert (len(Offers(game.world.store).take(0, at_least_one=True)), loaded.count(Resolution)) == (1, 2)


async def test_a_journal_that_fails_half_way_through_a_backlog_closes_the_connection(wire, monkeypatch):
    def fail(*_):
        raise JournalError("errors.journal_failed", detail="full")

    await play(wire, 100, context=BULK)
    faults = []
    wire.bridge.on_fault = faults.append
    monkeypatch.setattr("pifia.store.backlog.Backlog.next_portion", fail)
    client = await wire.stranger()
    await client.socket.send(json.dumps(request("hello", protocol=1, secret=SECRET, world="test")))
    await client.receive()
    await asyncio.wait_for(client.socket.wait_closed(), 60)
    assert "could not be saved" in faults[0]
