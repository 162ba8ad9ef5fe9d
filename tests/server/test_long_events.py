"""Here every event counts as long, and a gate holds one in the middle of being decided."""

import asyncio
import json
import sqlite3
import threading
from contextlib import closing
from types import SimpleNamespace

import pytest

from pifia.app import App, application, offloading, playing
from pifia.app.playing import FEW_PAUSES
from pifia.pausing import let_others_finish
from pifia.rules import pace
from pifia.server import Bridge, listen, slicing
from pifia.server.pairing import Pairing
from pifia.store import DataFolder, Journal
from pifia.world import Worlds, dice
from pifia_schemas.events import HpEvent
from tests.support.game import ANA, CLASSIC, ORC, house_rules
from tests.support.waiting import until
from tests.support.wire import SECRET, Wire, critical, request

FIGHTERS = [{"id": token, "name": token, "hp": 40, "max_hp": 40} for token in ("ana", "orc")]
FIREBALL = {"targets": ["ana", "orc"], "damage": "4d6", "tokens": [ANA, ORC]}
DISARM = {"action": "inflict", "token": "orc", "condition": "disarmed"}


@pytest.fixture(autouse=True)
def gate(monkeypatch):
    """While it is `shut`, the next event to reach its fourth slice gets no further. Others pass."""
    gate = SimpleNamespace(shut=False, held=None, tries=0, at_each_slice=lambda: None)
    run_a_slice = slicing._Sliced.run_a_slice

    def counted(sliced):
        sliced.slices = getattr(sliced, "slices", 0) + 1
        if gate.shut and gate.held is None and sliced.slices == 4:
            gate.held = asyncio.current_task()
        mine = gate.held is asyncio.current_task()
        gate.tries += mine and sliced.slices == 1
        if not (gate.shut and mine):
            run_a_slice(sliced)
            gate.at_each_slice()

    monkeypatch.setattr(slicing._Sliced, "run_a_slice", counted)
    monkeypatch.setattr(offloading, "SLICE_SECONDS", 0)
    monkeypatch.setattr(pace, "_FEW", 0)
    monkeypatch.setattr(playing, "AT_ONCE_SECONDS", 0)
    monkeypatch.setattr(playing, "FEW_PAUSES", 0)
    monkeypatch.setattr(playing, "FEW_TOKENS", 0)
    monkeypatch.setattr(playing, "PATIENCE_SECONDS", 600)
    return gate


async def hold(gate, client, frame):
    gate.shut = True
    await client.socket.send(json.dumps(frame))
    await until(lambda: gate.held)


async def release(gate, client):
    """The news that the client gets before its reply, by id, and the reply."""
    gate.shut, news = False, []
    while "method" in (frame := await client.receive()):
        news.append(frame["params"].get("id"))
    return news, frame


def has_slicing_threads():
    return any(thread.name == slicing.__name__ for thread in threading.enumerate())


async def an_evening(wire, world, *, at_a_table):
    wire.bridge.worlds.die, client = dice(7), await wire.client(world)
    if at_a_table:
        await client.call("open_tracker", name="Table", starter=FIGHTERS)
    board, told = {"tokens": [ANA, ORC]}, []
    for method, params in [
        ("roll", critical("roll", 5)),
        ("act", {**DISARM, "seconds": 60}),
        ("hp", FIREBALL),
        ("turn", {"active": ["ana", "orc"], **board}),
        ("pass_time", {"seconds": 600, "rest": {"resting": ["orc"], "healing": "2d8"}, **board}),
        ("end_scene", {}),
        *(("undo", {"resolution": undone}) for undone in ("end_scene", "hp", "roll")),
    ]:
        event_id = params.get("resolution", "") + method
        told.append(await client.call(method, **{**params, "event_id": event_id}) | {"at": None})
    return told, await client.call("scene"), at_a_table and (await client.call("tracker"))["fighters"]


@pytest.mark.parametrize("at_a_table", [False, True])
@pytest.mark.parametrize("pauses_at_once", [0, 5, 12])
async def test_it_comes_out_the_same_in_slices_as_at_once(wire, monkeypatch, at_a_table, pauses_at_once):
    monkeypatch.setattr(playing, "FEW_PAUSES", pauses_at_once)
    in_slices = await an_evening(wire, "one", at_a_table=at_a_table)
    wire.bridge.app.in_slices = None
    assert await an_evening(wire, "another", at_a_table=at_a_table) == in_slices


async def test_a_roll_is_never_long_just_because_the_machine_was_slow(wire, monkeypatch):
    monkeypatch.setattr(playing, "FEW_PAUSES", FEW_PAUSES)
    monkeypatch.delattr(slicing, "_Sliced")
    assert (await (await wire.client()).call("roll", **critical("roll", 5)))["seq"] == 1


async def test_another_world_plays_on_and_does_not_disturb_it(wire, gate):
    sender, other = await wire.client(), await wire.client("elsewhere")
    await hold(gate, sender, request("hp", event_id="long", **FIREBALL))
    await other.call("roll", **critical("roll"))
    _, reply = await release(gate, sender)
    assert (reply["result"]["seq"], gate.tries) == (1, 0)


async def test_a_roll_in_its_own_world_goes_first_and_it_takes_that_into_account(wire, gate):
    sender, other = await wire.client(applies=True), await wire.client()
    await sender.call("act", event_id="before", **DISARM, turns=2)
    await hold(gate, sender, request("end_scene", event_id="long"))
    await sender.socket.send(json.dumps(request("ping", "later")))
    assert (await other.call("roll", **critical("stun", 5)))["seq"] == 2
    news, reply = await release(gate, sender)
    ended = [effect["condition"] for effect in reply["result"]["effects"]]
    assert (news, reply["result"]["seq"], ended) == (["stun"], 3, ["disarmed", "stunned"])
    assert (await sender.receive())["id"] == "later"


async def test_starting_again_does_not_throw_its_dice_again(wire, gate, monkeypatch):
    faces = iter([1, 2, 3, 4])
    wire.bridge.worlds.die = lambda sides: next(faces)
    sender, other = await wire.client(), await wire.client()
    monkeypatch.setattr(playing, "FEW_PAUSES", 4)
    await hold(gate, sender, request("hp", event_id="long", **FIREBALL))
    assert next(faces, None) is None
    await other.call("act", event_id="meanwhile", **DISARM)
    _, reply = await release(gate, sender)
    assert (reply["result"]["rolls"][0]["dice"], gate.tries) == ([1, 2, 3, 4], 1)


async def test_an_ack_that_comes_meanwhile_counts(wire, gate):
    sender, applier = await wire.client(), await wire.client(applies=True)
    for event_id, hp, damage in (("first", 40, "10"), ("second", 30, "50")):
        await applier.call("hp", event_id=event_id, targets=["orc"], damage=damage, tokens=[ORC | {"hp": hp}])
    await applier.call("ack", resolution="first")
    await hold(gate, sender, request("undo", event_id="long", resolution="first"))
    await applier.call("ack", resolution="second", hp={"orc": -5})  # So it would not have died anyway.
    _, reply = await release(gate, sender)
    assert ([effect["delta"] for effect in reply["result"]["effects"]], gate.tries) == ([10], 1)


async def test_an_edit_of_the_table_that_comes_meanwhile_is_kept(wire, gate):
    sender, other = await wire.client(), await wire.client()
    await other.call("open_tracker", name="Table", starter=FIGHTERS)
    await hold(gate, sender, request("hp", event_id="long", targets=["ana", "orc"], damage="5"))
    await other.call("edit_fighter", id="orc", name="Grok")
    await release(gate, sender)
    fighters = (await other.call("tracker"))["fighters"]
    assert sorted((fighter["name"], fighter["hp"]) for fighter in fighters) == [("Grok", 35), ("ana", 35)]


async def test_the_same_event_from_a_second_tab_is_played_once(wire, gate):
    sender, other = await wire.client(), await wire.client()
    await other.call("hp", event_id="blow", **FIREBALL)
    await hold(gate, sender, request("undo", event_id="twice", resolution="blow"))
    first = await other.call("undo", event_id="twice", resolution="blow")
    _, reply = await release(gate, sender)
    assert reply["result"] == first | {"replayed": True}


async def test_it_is_refused_if_what_came_meanwhile_rules_it_out(wire, gate):
    sender, other = await wire.client(), await wire.client()
    await other.call("hp", event_id="blow", **FIREBALL)
    await hold(gate, sender, request("undo", event_id="long", resolution="blow"))
    await other.call("undo", event_id="quick", resolution="blow")
    _, reply = await release(gate, sender)
    assert (reply["error"]["code"], (await other.call("scene"))["seq"]) == (409, 2)
    assert not has_slicing_threads()


async def test_once_its_patience_is_gone_its_worlds_events_wait_and_no_others(wire, gate, monkeypatch):
    monkeypatch.setattr(playing, "PATIENCE_SECONDS", 0)
    sender, other, stranger = await wire.client(), await wire.client(), await wire.client("elsewhere")
    await hold(gate, sender, request("hp", event_id="long", **FIREBALL))
    await other.call("roll", **critical("passes"))
    await until(wire.bridge.worlds["test"].lock.locked)
    await other.socket.send(json.dumps(request("roll", **critical("waits"))))
    await stranger.call("roll", **critical("elsewhere"))
    news, reply = await release(gate, sender)
    assert (news, reply["result"]["seq"]) == (["passes"], 2)
    assert (await release(gate, other))[1]["result"]["seq"] == 3


async def test_it_is_played_in_the_end_even_if_changes_never_let_up(wire, gate, monkeypatch):
    monkeypatch.setattr(playing, "PATIENCE_SECONDS", 0)
    client = await wire.client()
    await client.call("hp", event_id="blow", **FIREBALL)
    gate.at_each_slice = lambda: wire.bridge.worlds["test"].store.mark_offered_between(0, 0)
    assert (await client.call("undo", event_id="long", resolution="blow"))["seq"] == 2


async def test_offers_and_acks_disturb_nothing_but_an_undo(wire, gate):
    sender = await wire.client()
    await sender.call("roll", **critical("roll"))
    await hold(gate, sender, request("hp", event_id="long", **FIREBALL))
    await (await wire.client(applies=True)).call("ack", resolution="roll")
    _, reply = await release(gate, sender)
    assert (reply["result"]["seq"], gate.tries) == (2, 0)


async def test_acks_and_a_backlog_wait_for_an_undo_whose_patience_is_gone(wire, gate, monkeypatch):
    monkeypatch.setattr(playing, "PATIENCE_SECONDS", 0)
    monkeypatch.setattr(application, "_OFFERS_ROOM", 0)
    sender, other, world = await wire.client(), await wire.client(), wire.bridge.worlds["test"]
    await sender.call("hp", event_id="blow", **FIREBALL)
    await hold(gate, sender, request("undo", event_id="long", resolution="blow"))
    await other.call("roll", **critical("passes"))
    await until(lambda: world.lock.locked() and gate.tries)
    revision, applier = world.store.revision, await wire.client(applies=True)
    await other.socket.send(json.dumps(request("ack", resolution="passes")))
    await (await wire.client("elsewhere")).call("roll", **critical("elsewhere"))
    assert world.store.revision == revision
    await release(gate, sender)
    await release(gate, other)
    assert world.store.record("passes").acked
    assert (await applier.heard())[-1]["id"] == "long"


@pytest.mark.parametrize(
    ("before", "expected"),
    [
        ([], [("between", 1, False), ("long", 2, False)]),
        (["first"], [("first", 1, False), ("between", 2, False), ("first", 1, True), ("long", 3, False)]),
    ],
)
async def test_in_a_batch_it_gives_way_too_and_all_is_heard_in_order(
    wire, gate, monkeypatch, before, expected
):
    monkeypatch.setattr(playing, "FEW_TOKENS", 2)
    batcher, other = await wire.client(applies=True), await wire.client()
    rolls = [request("roll", **critical(event_id)) for event_id in before]
    await hold(gate, batcher, [*rolls, request("hp", event_id="long", **FIREBALL)])
    await other.call("roll", **critical("between"))
    gate.shut = False
    heard = await batcher.heard_through_a_batch()
    assert [(told["id"], told["seq"], told["redelivered"]) for told in heard] == expected


async def test_one_that_is_decided_while_its_world_is_held_waits(wire, gate):
    sender = await wire.client()
    await hold(gate, sender, request("hp", event_id="long", **FIREBALL))
    world = wire.bridge.worlds["test"]
    async with world.lock:
        gate.shut = False
        await until(lambda: not has_slicing_threads())
        await let_others_finish()
        assert world.store.last_seq() == 0
    assert (await sender.receive())["result"]["seq"] == 1


async def test_it_is_played_though_its_sender_leaves_and_a_newcomer_is_offered_it(wire, gate):
    sender = await wire.client()
    await hold(gate, sender, request("hp", event_id="long", **FIREBALL))
    await sender.socket.close()
    await until(lambda: not wire.bridge.worlds.open)
    applier = await wire.client(applies=True)
    gate.shut = False
    offer = (await applier.receive())["params"]
    assert (offer["id"], offer["apply"]) == ("long", True)


async def test_it_is_not_refused_for_what_holds_only_while_its_world_is_held(wire, gate):
    sender, other = await wire.client(), await wire.client()
    await other.call("open_tracker", name="Table", starter=FIGHTERS)
    await hold(gate, sender, request("hp", event_id="long", targets=["ana", "orc"], healing="1"))
    world = wire.bridge.worlds["test"]
    async with world.lock:
        world.play(None, HpEvent(event_id="kill", targets=["orc"], dead=True), "en")
        gate.shut = False
        await until(lambda: gate.tries and not has_slicing_threads())
        world.play(None, HpEvent(event_id="revive", targets=["orc"], dead=False), "en")
    _, reply = await release(gate, sender)
    assert reply["result"]["seq"] == 3


async def test_it_goes_by_the_pack_that_is_in_play_when_it_ends(wire, gate):
    sender = await wire.client()
    await hold(gate, sender, request("roll", **critical("long", 5)))
    wire.bridge.worlds.pack = house_rules('tables.melee-critical.rows.5 = { text = "Edited." }')
    _, reply = await release(gate, sender)
    assert "Edited." in reply["result"]["text"]


async def test_an_applier_that_leaves_during_its_own_is_not_offered_later_rolls(wire, gate):
    successor, leaver = await wire.client(applies=True), await wire.client(applies=True)
    await hold(gate, leaver, request("hp", event_id="long", **FIREBALL))
    await leaver.socket.close()
    await until(lambda: len(wire.bridge.peers) == 1)
    rolled = await successor.call("roll", **critical("roll"))
    gate.shut = False
    offer = (await successor.receive())["params"]
    assert [(told["apply"], told["redelivered"]) for told in (rolled, offer)] == [(True, False)] * 2


async def test_a_programs_own_connection_and_dice_are_used_as_they_were(tmp_path):
    class Loaded(Worlds):
        def throw(self, formula):
            return formula.throw(lambda sides: sides)

    Journal.open(tmp_path / "journal").close()
    for journal in (
        Journal.in_memory(),
        Journal(sqlite3.connect(tmp_path / "journal", isolation_level=None)),
    ):
        with closing(journal):
            bridge = Bridge(Loaded(journal, CLASSIC, dice(1)), Pairing(lambda: SECRET), "en")
            async with listen(bridge, 0) as port, Wire(port, bridge) as wire:
                told = await (await wire.client()).call("hp", event_id="long", **FIREBALL)
        assert told["rolls"][0]["total"] == 24


async def test_clients_still_hear_it_after_a_program_has_replaced_the_worlds(wire):
    sender, applier = await wire.client(), await wire.client(applies=True)
    wire.bridge.worlds = Worlds(wire.bridge.worlds.journal, CLASSIC, dice(2))
    await sender.call("hp", event_id="long", **FIREBALL)
    assert [told["id"] for told in await applier.heard()] == ["long"]


async def test_it_does_not_go_on_into_a_restored_campaign(tmp_path, gate):
    with App.open(DataFolder(tmp_path), "en") as app:
        bridge = Bridge.serving(app, Pairing(lambda: SECRET))
        async with listen(bridge, 0) as port, Wire(port, bridge) as wire:
            sender, other = await wire.client(), await wire.client()
            backup = await other.call("backup")
            await hold(gate, sender, request("hp", event_id="long", **FIREBALL))
            await other.call("restore", name=backup["name"])
            gate.shut = False
            await until(lambda: not bridge.peers)
            assert (await wire.client()).welcome["seq"] == 0


async def test_work_that_is_cancelled_is_unwound_and_leaves_no_thread(gate):
    unwound = []

    def endless(pause):
        try:
            while True:
                pause()
        finally:
            unwound.append(True)

    gate.shut = True
    task = asyncio.create_task(slicing.in_slices(endless, lambda: None))
    await until(lambda: gate.held)
    task.cancel()
    await asyncio.wait([task])
    assert (unwound, has_slicing_threads()) == ([True], False)


async def test_an_applier_that_leaves_while_its_ack_waits_stops_being_the_applier(wire):
    leaver = await wire.client(applies=True)
    await leaver.call("roll", **critical("roll"))
    world = wire.bridge.worlds["test"]
    async with world.lock:
        await leaver.socket.send(json.dumps(request("ack", resolution="roll")))
        await leaver.socket.close()
        await until(lambda: world.applier is None)
    await until(lambda: world.store.record("roll").acked)
