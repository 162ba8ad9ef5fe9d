"""Lists of conditions and of events are put together in slices. Each test holds one after its first."""

import json
from types import SimpleNamespace

import pytest

from pifia.api import Game
from pifia.app import application, offloading
from pifia.server import answers, session
from pifia.store import DataFolder, WorldStore, late_reading
from tests.support.game import refused
from tests.support.waiting import until
from tests.support.wire import SECRET, critical, request

READS = [("scene", {}), ("state", {"token": "orc"}), ("tracker", {})]
READS += [("history", {}), ("feed", {}), ("log", {"style": "markdown"})]
FIGHTERS = [{"id": token, "name": token, "hp": 40, "max_hp": 40} for token in ("ana", "orc")]


@pytest.fixture
def gate(monkeypatch):
    """While it is `shut`, a reply gets no further than its first item."""
    gate = SimpleNamespace(shut=False, begun=False, slices=0)

    def held(steps):
        gate.begun, gate.slices = gate.shut, gate.slices + 1
        return None if gate.shut else offloading.advance(steps)

    monkeypatch.setattr(offloading, "SLICE_SECONDS", 0)
    monkeypatch.setattr(late_reading, "_PAGE", 2)
    monkeypatch.setattr(answers, "advance", held)
    return gate


@pytest.fixture
async def clients(wire):
    """Two at a physical table, where Ana and the orc have three conditions each."""
    reader, other = await wire.client(), await wire.client()
    await other.call("open_tracker", name="Table", starter=FIGHTERS)
    for number, token in enumerate(["orc", "ana"] * 3):
        inflict = {"action": "inflict", "token": token, "condition": "disarmed", "turns": number + 1}
        await other.call("act", event_id=f"put on {number}", **inflict)
    await reader.heard()
    return reader, other


async def hold(gate, client, frame):
    gate.shut = True
    await client.socket.send(json.dumps(frame))
    await until(lambda: gate.begun)


@pytest.mark.parametrize("in_a_batch", [False, True])
@pytest.mark.parametrize(("method", "params"), READS)
async def test_others_play_on_and_the_reply_shows_none_of_it(clients, gate, method, params, in_a_batch):
    reader, other = clients
    expected, asked = await reader.call(method, **params), request(method, "slow", **params)
    await hold(gate, reader, [asked] if in_a_batch else asked)
    await other.call("undo", event_id="undo", resolution="put on 4")
    await other.call("roll", **critical("roll"))
    await other.call("end_scene", event_id="end")
    await reader.socket.send(json.dumps(request("history", "later", limit=1)))
    assert await reader.call("ping") == {}
    gate.shut = False
    reply, *news, later = [await reader.receive() for _ in range(5)]
    assert (reply[0] if in_a_batch else reply)["result"] == expected
    assert ([each["params"]["id"] for each in news], later["id"]) == (["undo", "roll", "end"], "later")
    assert await reader.call(method, **params) != expected


@pytest.mark.parametrize(("method", "params"), READS)
async def test_it_is_the_same_in_slices_as_at_once(clients, monkeypatch, method, params):
    monkeypatch.setattr(offloading, "SLICE_SECONDS", 60)
    at_once = await clients[0].call(method, **params)
    monkeypatch.setattr(offloading, "SLICE_SECONDS", 0)
    assert await clients[0].call(method, **params) == at_once


async def test_in_a_batch_it_sees_the_events_before_it_and_does_not_hold_the_world(clients, gate):
    reader, other = clients
    undo = request("undo", event_id="undo", resolution="put on 0")
    await hold(gate, reader, [undo, request("state", token="orc"), request("end_scene", event_id="end")])
    assert (await other.call("roll", **critical("roll")))["seq"] == 9
    gate.shut = False
    (_, state, _), news = await reader.receive(), await reader.receive()
    assert ([each["turns"] for each in state["result"]["conditions"]], news["params"]["seq"]) == ([3, 5], 9)


async def test_a_batch_of_reads_comes_before_news_of_an_event_that_fell_inside_it(clients):
    reader, other = clients
    await reader.socket.send(json.dumps([request("scene")] * 100))
    await other.call("roll", **critical("inside"))
    replies, news = await reader.receive(), await reader.receive()
    assert (replies[0]["result"]["seq"], replies[-1]["result"]["seq"], news["params"]["seq"]) == (6, 7, 7)


async def test_a_ping_goes_ahead_of_it_but_not_of_the_backlog(wire, gate, monkeypatch):
    monkeypatch.setattr(application, "_OFFERS_ROOM", 0)
    other, applier = await wire.client(), await wire.stranger()
    for number in range(60):
        await other.call("act", event_id=str(number), action="inflict", token="orc", condition="disarmed")
    gate.shut = True
    hello = request("hello", protocol=1, secret=SECRET, world="test", applies=True)
    for frame in (hello, request("scene", "scene"), request("ping", "ping")):
        await applier.socket.send(json.dumps(frame))
    frames = [await applier.receive() for _ in range(62)]
    assert [frame.get("method") or frame["id"] for frame in frames] == [1, *["resolution"] * 60, "ping"]


async def test_a_batch_of_them_stops_once_its_replies_are_too_large(clients, gate, monkeypatch):
    monkeypatch.setattr(session, "MAX_BATCH_REPLY", 100)
    replies = await clients[0].raw([request("scene")] * 3)
    assert ["result" in reply for reply in replies] == [True, False, False]


async def test_the_work_stops_when_its_client_leaves(wire, clients, gate):
    reader, other = clients
    await hold(gate, reader, request("scene"))
    await reader.socket.close()
    await until(lambda: len(wire.bridge.peers) == 1)
    await other.call("ping")
    slices = gate.slices
    await other.call("ping")
    assert gate.slices == slices


def test_a_program_with_no_event_loop_gets_it_whole_and_leaves_nothing_behind(gate):
    with Game() as game:
        for number in range(5):
            game.call("act", event_id=str(number), action="inflict", token="orc", condition="disarmed")
        assert len(game.state("orc").conditions) == 5
        assert not game._caller.world.store.journal.late_readings


def test_a_reading_does_not_go_on_into_a_restored_campaign(tmp_path):
    with Game(data=tmp_path) as game:
        game.call("act", event_id="e", action="inflict", token="orc", condition="disarmed")
    folder = DataFolder(tmp_path)
    with folder.claim() as journal:
        conditions = WorldStore(journal, "python").conditions_as_of_now()
        journal.close()
        journal.reopen(folder.journal_file)
        with refused(503):
            next(conditions)
