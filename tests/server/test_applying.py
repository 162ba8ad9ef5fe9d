import asyncio
import json

from pifia.server import outbox
from tests.support.game import ANA, ORC
from tests.support.wire import critical, request


def offers(resolutions):
    return [(r["id"], r["apply"], r["redelivered"]) for r in resolutions]


async def test_everyone_hears_and_only_the_newest_applier_is_offered(wire):
    old, new, watcher = await wire.client(applies=True), await wire.client(applies=True), await wire.client()
    assert offers([await old.call("roll", **critical("e"))]) == [("e", False, False)]
    assert offers(await new.heard()) == [("e", True, False)]
    assert offers(await watcher.heard()) == [("e", False, False)]
    assert await old.heard() == []
    assert offers((await new.call("history"))["resolutions"]) == [("e", False, False)]


async def test_a_resolution_with_no_effects_is_never_an_offer(wire):
    client = await wire.client(applies=True)
    assert not (await client.call("turn", event_id="t", active=["ana"]))["apply"]


async def test_offers_repeat_until_they_are_acked(wire):
    watcher = await wire.client()
    for event_id in "ab":
        await watcher.call("roll", **critical(event_id, 3))
    first = await wire.client(applies=True)
    assert offers(first.welcome["unapplied"]) == [("a", True, False), ("b", True, False)]
    assert offers([await first.call("roll", **critical("a"))]) == [("a", True, True)]
    assert await first.call("ack", resolution="a") == {}
    assert offers([await first.call("roll", **critical("a"))]) == [("a", False, False)]

    second = await wire.client(applies=True)
    assert offers(second.welcome["unapplied"]) == [("b", True, True)]
    late = (await wire.client()).welcome
    assert (late["unapplied"], [question["fact"] for question in late["questions"]]) == ([], ["severed"] * 2)


async def test_the_older_tab_takes_over_when_the_applier_goes(wire):
    old, new = await wire.client(applies=True), await wire.client(applies=True)
    await new.call("roll", **critical("e"))
    await old.heard()
    await new.socket.close()
    assert offers([(await old.receive())["params"]]) == [("e", True, True)]


async def test_a_client_that_watches_is_told_of_its_role_before_any_offer(wire):
    old, new = await wire.client(applies=True, watch=True), await wire.client(applies=True)
    await new.call("roll", **critical("e"))
    await new.socket.close()
    told = [await old.receive() for _ in range(4)]
    assert [(m["method"], m["params"].get("applier", m["params"].get("apply"))) for m in told] == [
        ("role", False),
        ("resolution", False),
        ("role", True),
        ("resolution", True),
    ]


async def test_a_bad_ack_is_refused(wire):
    client = await wire.client()
    await client.call("roll", **critical("e"))
    assert await client.refusal("ack", resolution="never") == (404, "resolution")
    assert await client.refusal("ack", resolution="e", hp={"ana": -1}) == (-32602, "hp.ana")


async def test_offers_arrive_in_seq_order_around_a_batch(wire):
    applier, other = await wire.client(applies=True), await wire.client()
    await applier.socket.send(json.dumps([request("roll", **critical(f"batch {n}")) for n in range(100)]))
    await other.call("roll", **critical("between"))
    frames = [await applier.receive() for _ in range(2)]
    arrived = [r for f in frames for r in ([f["params"]] if "params" in f else [m["result"] for m in f])]
    assert [resolution["seq"] for resolution in arrived] == list(range(1, 102))


async def test_a_batchs_replies_come_before_any_notification_of_a_later_event(wire):
    applier = await wire.client(applies=True)
    silent = {"jsonrpc": "2.0", "method": "roll", "params": critical("second")}
    await applier.socket.send(json.dumps([request("roll", **critical("first")), silent]))
    replies, notification = await applier.receive(), await applier.receive()
    assert (replies[0]["result"]["seq"], notification["params"]["seq"]) == (1, 2)


async def test_an_applier_that_wants_no_reply_still_gets_its_offer(wire):
    applier = await wire.client(applies=True)
    await applier.socket.send(json.dumps({"jsonrpc": "2.0", "method": "roll", "params": critical("e")}))
    assert offers(await applier.heard()) == [("e", True, False)]


async def test_a_client_that_stops_reading_is_closed_and_nobody_waits_for_it(wire, monkeypatch):
    monkeypatch.setattr(outbox, "BEHIND_BYTES", 50_000)
    monkeypatch.setattr(outbox, "GRACE_SECONDS", 0.2)
    deaf, talker = await wire.client(), await wire.client()
    deaf.socket.transport.pause_reading()
    wide = {"attacker": "a" * 5000, "tokens": [ANA | {"id": "a" * 5000}, ORC], "outcome": "fumble"}
    for number in range(20_000):
        assert "result" in await talker.raw(request("roll", **critical(str(number), 11, **wide)))
        if len(wire.bridge.worlds["test"].clients) == 1:
            break
    assert len(wire.bridge.worlds["test"].clients) == 1
    deaf.socket.transport.abort()
    await asyncio.sleep(0)
