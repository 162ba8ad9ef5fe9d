"""How a batch's events are played. Its framing and its slow reads have tests of their own."""

import json

import pytest

from pifia.server import outbox, session
from pifia.store import Journal, WorldStore
from pifia.world import dice
from pifia_schemas.errors import JournalError
from pifia_schemas.events import HpEvent
from tests.support.game import ANA, ORC
from tests.support.waiting import until
from tests.support.wire import SECRET, critical, request

BLOW = {"targets": ["orc"], "damage": "1", "tokens": [ORC]}
FUMBLE = {"attack": "melee", "outcome": "fumble", "attacker": "ana", "target": "orc", "tokens": [ANA, ORC]}


def rolls(*event_ids):
    return [request("roll", event_id, **critical(event_id)) for event_id in event_ids]


def outcomes(replies):
    return [reply["result"]["seq"] if "result" in reply else reply["error"]["code"] for reply in replies]


@pytest.fixture
def statements(wire, monkeypatch):
    statements, rows = [], Journal.rows

    def noting(journal, sql, *args):
        statements.append(sql)
        return rows(journal, sql, *args)

    monkeypatch.setattr(Journal, "rows", noting)
    return statements


async def test_rolls_share_commits_and_come_out_as_they_would_alone(wire, statements):
    frames = [request("roll", event_id=str(number), **FUMBLE) for number in range(60)]
    told, commits = {}, {}
    for world in ("alone", "together"):
        wire.bridge.worlds.die = dice(3)
        client, watcher = await wire.client(world, applies=True), await wire.client(world)
        statements.clear()
        replies = (
            [await client.raw(each) for each in frames] if world == "alone" else await client.raw(frames)
        )
        commits[world] = statements.count("COMMIT")
        results = [reply["result"] for reply in replies] + await watcher.heard()
        told[world] = [result | {"at": None} for result in results], await client.call("scene")
    assert told["together"] == told["alone"]
    assert commits == {"alone": 60, "together": 3}


@pytest.mark.parametrize(
    ("odd_one", "outcome"),
    [
        (request("roll", **critical("a")), 1),
        (request("roll", **critical("odd", attack="sideways")), -32602),
        (request("roll", **critical("odd", row=10**6)), -32602),
        ("not a request", -32600),
    ],
)
async def test_a_repeat_or_a_refusal_among_them_spares_the_rest(wire, odd_one, outcome):
    replies = await (await wire.client()).raw([*rolls("a", "b"), odd_one, *rolls("c")])
    assert outcomes(replies) == [1, 2, outcome, 3]


async def test_a_write_that_fails_half_way_leaves_nothing_of_its_roll_and_doubles_no_other(wire, monkeypatch):
    write = WorldStore.write

    def failing(store, event, *args, **kwargs):
        write(store, event, *args, **kwargs)
        if event.event_id == "b":
            raise JournalError("errors.journal_failed", detail="disk full")

    monkeypatch.setattr(WorldStore, "write", failing)
    client, watcher = await wire.client(), await wire.client()
    assert outcomes(await client.raw(rolls("a", "b", "c"))) == [1, JournalError.code, 2]
    assert [told["id"] for told in await watcher.heard()] == ["a", "c"]
    assert [told["id"] for told in (await client.call("history"))["resolutions"]] == ["a", "c"]


async def test_a_programs_hook_and_its_own_roll_still_see_each_one(wire):
    client, calls = await wire.client(), []
    wire.bridge.before_request = lambda: calls.append("hook")
    await client.raw(rolls("a", "b"))
    assert calls == ["hook", "hook"]

    async def own_roll(caller, params):
        calls.append(params["event_id"])
        return caller.world.replay(None, "roll", "a")

    wire.bridge.services = {"roll": own_roll}
    assert outcomes(await client.raw(rolls("c", "d"))) == [1, 1]
    assert calls[2:] == ["hook", "c", "hook", "d"]


async def test_a_programs_listener_that_fails_costs_one_reply_and_no_offer(wire):
    def listener(world, resolution):
        assert resolution.id != "b"

    wire.bridge.worlds.on_resolution = listener
    client, applier = await wire.client(), await wire.client(applies=True)
    assert outcomes(await client.raw(rolls("a", "b", "c"))) == [1, -32603, 3]
    assert [told["id"] for told in await applier.heard()] == ["a", "b", "c"]


async def test_others_hear_of_them_before_an_event_that_a_programs_listener_plays(wire):
    def listener(world, resolution):
        if resolution.id == "a":
            wire.bridge.worlds[world].play(None, HpEvent(event_id="own", **BLOW), "en")

    wire.bridge.worlds.on_resolution = listener
    client, applier = await wire.client(), await wire.client(applies=True)
    await client.raw(rolls("a", "b"))
    assert [told["seq"] for told in await applier.heard()] == [1, 2, 3]


async def test_nothing_falls_between_its_rolls_though_some_are_repeats_or_refused(wire, monkeypatch):
    monkeypatch.setattr(session, "BACK_TO_BACK_SECONDS", 0)
    monkeypatch.setattr(session, "ROLLS_PER_COMMIT", 1)
    applier, other = await wire.client(applies=True), await wire.client()
    odd_ones = [*rolls("0"), request("roll", **critical("odd", row=10**6))]
    await applier.socket.send(json.dumps([*rolls("0"), *odd_ones, *rolls(*map(str, range(1, 98)))]))
    await other.receive()
    assert (await other.call("roll", **critical("later")))["seq"] == 99
    assert outcomes(await applier.receive()) == [1, 1, -32602, *range(2, 99)]


@pytest.mark.parametrize(("seconds", "gives_way"), [(0, True), (600, False)])
async def test_other_events_give_way_once_they_have_taken_long(wire, monkeypatch, seconds, gives_way):
    monkeypatch.setattr(session, "BACK_TO_BACK_SECONDS", seconds)
    wire.bridge.app.in_slices = None
    applier, other = await wire.client(applies=True), await wire.client()
    await applier.socket.send(json.dumps([request("hp", event_id=str(n), **BLOW) for n in range(100)]))
    await other.receive()
    seq = (await other.call("roll", **critical("between")))["seq"]
    heard = await applier.heard_through_a_batch() + await applier.heard()
    assert (seq < 101) == gives_way
    assert [told["seq"] for told in heard if not told["redelivered"]] == list(range(1, 102))
    assert [told["seq"] for told in heard if told["replayed"]] == (list(range(1, seq)) if gives_way else [])


async def test_offers_that_wait_behind_its_reply_do_not_keep_it_from_ending(wire, monkeypatch):
    monkeypatch.setattr(outbox, "BEHIND_BYTES", 100)
    applier = await wire.client(applies=True)
    silent = [{"jsonrpc": "2.0", "method": "hp", "params": {"event_id": name, **BLOW}} for name in "abc"]
    await applier.socket.send(json.dumps(silent))
    await until(lambda: wire.bridge.worlds["test"].store.last_seq() == 3)
    assert [told["id"] for told in await applier.heard()] == ["a", "b", "c"]


async def test_an_offer_that_wants_no_reply_keeps_its_place_among_them(wire):
    applier = await wire.client(applies=True)
    silent = {"jsonrpc": "2.0", "method": "roll", "params": critical("b")}
    await applier.socket.send(json.dumps([*rolls("a"), silent, *rolls("c")]))
    heard = [(told["seq"], told["redelivered"]) for told in await applier.heard_through_a_batch()]
    assert heard == [(1, False), (2, False), (1, True), (3, False)]


async def test_after_hello_the_welcome_comes_first_and_offers_come_in_order(wire, monkeypatch):
    monkeypatch.setattr(session, "BACK_TO_BACK_SECONDS", 0)
    other, applier = await wire.client(), await wire.stranger()
    await other.call("hp", event_id="waiting", **BLOW)
    hello = request("hello", protocol=1, secret=SECRET, world="test", applies=True)
    blows = [request("hp", event_id=str(number), **BLOW) for number in range(99)]
    await applier.socket.send(json.dumps([hello, *blows]))
    await other.receive()
    assert (await other.call("roll", **critical("between")))["seq"] < 101
    welcome, *replies = [reply["result"] for reply in await applier.receive()]
    heard = [*welcome["unapplied"], *replies, *await applier.heard()]
    assert [told["seq"] for told in heard if told["apply"]] == list(range(1, 102))
    assert not any(told["redelivered"] for told in heard)


async def test_one_that_becomes_the_applier_meanwhile_gets_the_older_offers_first(wire, monkeypatch):
    monkeypatch.setattr(session, "ROLLS_PER_COMMIT", 1)
    heir, leaver = await wire.client(applies=True), await wire.client(applies=True)
    await heir.socket.send(json.dumps(rolls(*map(str, range(100)))))
    await leaver.receive()
    leaver.socket.transport.abort()
    heard = await heir.heard_through_a_batch() + await heir.heard()
    assert list(dict.fromkeys(told["seq"] for told in heard if told["apply"])) == list(range(1, 101))
