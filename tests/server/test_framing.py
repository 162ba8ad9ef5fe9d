import json

import pytest
from hypothesis import given
from hypothesis import strategies as st
from websockets.exceptions import ConnectionClosed

from pifia.server import rpc
from pifia_schemas.errors import BadRequestError
from pifia_schemas.lang import Message
from pifia_schemas.pack import PackError
from tests.support.game import ANA, ORC
from tests.support.wire import critical, request


def nested(levels):
    return json.loads("[" * levels + "]" * levels)


async def test_a_critical_goes_in_and_its_effects_come_out(wire):
    client = await wire.client(lang="es")
    resolution = await client.call("roll", **critical("msg-1", 5, rolls={"turns": 3}))
    assert resolution | {"id": "msg-1", "seq": 1, "table": "melee-critical", "row": 5} == resolution
    hp, stun = resolution["effects"]
    assert hp | {"kind": "hp", "token": "orc", "amount": 5, "delta": -5, "before": 40, "after": 35} == hp
    assert (stun["op"], stun["turns"], stun["text"]) == ("add", 3, "Orc: Aturdimiento, 3 turnos.")


async def test_the_queries_answer(wire):
    client = await wire.client()
    await client.call("act", event_id="a", action="inflict", token="ana", condition="pinned")
    assert (await client.call("state", token="ana"))["can"] == {"move": False, "attack": True, "act": True}
    assert await client.call("movement", agility=9) == {
        "cells": 5,
        "cells_with_action": 2,
        "extrapolated": False,
    }
    assert await client.call("aim", aim=9, distance=5) == {"aim": 6}
    assert await client.call("support", token="ana", tokens=[ANA]) == {"bonus": 0, "supporters": []}


async def test_history_pages_by_seq_and_worlds_share_nothing(wire):
    client, elsewhere = await wire.client(), await wire.client("elsewhere")
    sent = [await client.call("roll", **critical(str(n))) for n in range(4)]
    assert await client.call("history", after=1, limit=2) == {"resolutions": sent[1:3]}
    assert await elsewhere.heard() == []
    own = await elsewhere.call("roll", **critical("3"))
    assert (own["seq"], own["replayed"]) == (1, False)


async def test_a_repeated_event_replays_whatever_its_other_parameters(wire):
    client = await wire.client()
    first = await client.call("roll", **critical("once"))
    again = await client.raw(request("roll", event_id="once", nonsense=1))
    assert again["result"] == first | {"replayed": True}
    assert await client.refusal("end_scene", event_id="once") == (409, "event_id")


@pytest.mark.parametrize(
    ("frame", "code"),
    [
        ("{", -32700),
        (b"{}", -32700),
        ('{"jsonrpc": "2.0", "id": 1, "method": "ping", "params": {"x": NaN}}', -32700),
        ('{"jsonrpc": "2.0", "id": 1, "method": "ping", "params": {"x": "\\ud800"}}', -32700),
        ('{"jsonrpc": "2.0", "id": 1e999, "method": "ping"}', -32600),
        pytest.param("[" * 400_000 + "]" * 400_000, -32700, id="far too deep"),
        ("7", -32600),
        ([], -32600),
        ([request("ping")] * 101, -32600),
        ({"id": 1, "method": "ping"}, -32600),
        (request("ping", True), -32600),
        (request(7), -32600),
        (request("ping", x=nested(31)), -32600),
        (request("ping", x=nested(30)), -32602),
        (request("dance"), -32601),
        (request("state") | {"params": ["ana"]}, -32602),
        (request("hello", protocol=1, secret="x", world="w"), 409),
    ],
)
async def test_a_bad_frame_gets_its_code_and_the_connection_stays(wire, frame, code):
    client = await wire.client()
    assert (await client.raw(frame))["error"]["code"] == code
    assert await client.call("ping") == {}


@pytest.mark.parametrize(
    ("change", "field"),
    [
        ({"tokens": [ANA, ORC | {"hp": "3"}]}, "tokens.1.hp"),
        ({"tokens": [ANA, ORC | {"hp": 1_000_001}]}, "tokens.1.hp"),
        ({"tokens": [ANA, ORC | {"size": 0}]}, "tokens.1.size"),
        ({"tokens": [ANA, ORC | {"attributes": {"agility": True}}]}, "tokens.1.attributes.agility"),
        ({"tokens": [ANA, ORC, ANA]}, "tokens.2.id"),
        ({"tokens": [ORC]}, "attacker"),
        ({"tokens": [ANA, ORC, *({"id": str(n)} for n in range(1999))]}, "tokens"),
        ({"weapon": {"damage": "1d8 fire"}}, "weapon.damage"),
        ({"event_id": "x" * 201}, "event_id"),
        ({"event_id": None}, "event_id"),
        ({"rolls": {"table": 7.0}}, "rolls.table"),
        ({"colour": "red"}, "colour"),
    ],
)
async def test_a_bad_parameter_is_named_and_changes_nothing(wire, change, field):
    client = await wire.client()
    assert await client.refusal("roll", **critical("e") | change) == (-32602, field)
    assert await client.call("history") == {"resolutions": []}


async def test_half_an_emoji_is_refused_under_its_own_id_and_spares_the_rest_of_its_batch(wire):
    client = await wire.client()
    halved = request("roll", 7, **critical("e", tokens=[ANA, ORC | {"name": "Orc \ud83d"}]))
    whole = request("roll", 8, **critical("e", tokens=[ANA, ORC | {"name": "Orc \N{SKULL}"}], weapon=None))
    alone, (refused, played) = await client.raw(halved), await client.raw([halved, whole])
    assert alone == refused
    assert (alone["id"], alone["error"]["code"]) == (7, -32700)
    assert alone["error"]["data"] == {"field": "tokens.1.name"}
    assert played["result"]["effects"][0]["token_name"] == "Orc \N{SKULL}"
    for message in (request("ping", "\udc80"), request("\ud83d", 9), request("ping", 10, **{"\ud83d": 1})):
        reply = await client.raw(message)
        assert (reply["id"], reply["error"]["code"]) == (message["id"], -32700)
    for frame in ('{"id": 1, "x": "\\ud83d", "y": NaN}', '["\\ud83d",' + "[" * 100_000):
        assert (await client.raw(frame))["error"]["code"] == -32700


async def test_null_means_absent(wire):
    client = await wire.client(lang=None, applies=None)
    orc = ORC | {"size": None, "tags": None, "attributes": {"agility": None}}
    event = critical("e", rolls={"turns": None}, tokens=[ANA, orc], weapon=None, visibility=None, table=None)
    assert (await client.call("roll", **event))["visibility"] == "public"


async def test_a_batch_is_answered_in_order_and_notifications_are_not_answered(wire):
    client = await wire.client()
    silent = {"jsonrpc": "2.0", "method": "roll", "params": critical("quiet")}
    await client.socket.send(json.dumps([silent, silent | {"method": "dance"}]))
    replies = await client.raw([request("history", "a"), 5, silent, request("ping", None)])
    assert [reply["id"] for reply in replies] == ["a", None, None]
    assert [len(replies[0]["result"]["resolutions"]), replies[1]["error"]["code"]] == [1, -32600]


async def test_each_limit_admits_what_is_just_under_it(wire):
    client = await wire.client()
    crowd = [ANA, ORC | {"hp": -1_000_000}, *({"id": str(n)} for n in range(1998))]
    assert await client.call("roll", **critical("x" * 200, tokens=crowd, weapon={"damage": "100d1000"}))
    assert len(await client.raw([request("ping")] * 100)) == 100
    assert "result" in await client.raw(json.dumps(request("ping")).ljust(2**20))


async def test_a_frame_over_the_limit_closes_with_1009(wire):
    client = await wire.client()
    with pytest.raises(ConnectionClosed) as closed:
        await client.raw(" " * (2**20 + 1))
    assert closed.value.rcvd.code == 1009


async def test_a_fault_of_ours_costs_one_request(wire):
    client, faults = await wire.client(), []
    wire.bridge.on_fault, wire.bridge.worlds.die = faults.append, lambda sides: 1 // 0
    assert await client.refusal("roll", **critical("e", 5)) == (-32603, None)
    assert "ZeroDivisionError" in faults[0]
    assert (await client.call("roll", **critical("e")))["seq"] == 1


@given(levels=st.integers(28, 36), key=st.text('[]{}"\\a'), value=st.text('[]{}"\\é'))
def test_brackets_in_strings_are_not_nesting(levels, key, value):
    content = value
    for _ in range(levels):
        content = {key: content, "other": value}
    if levels > 32:
        with pytest.raises(BadRequestError):
            rpc.decode(json.dumps(content))
    else:
        assert rpc.decode(json.dumps(content)) == content


@pytest.mark.parametrize("lang", ["en", "es"])
async def test_an_errors_cause_has_no_path_in_front(wire, lang):
    client = await wire.client(lang=lang)
    error = (await client.raw(request("roll", **critical("hit", 99))))["error"]
    assert error["message"] == f"rolls.table: {error['data']['cause']}"
    mistake = PackError("/home/mine.toml", [(("tables", "cuts"), Message("pack.newer_format"))])
    error = json.loads(rpc.error(1, mistake, lang))["error"]
    assert "mine.toml" in error["message"]
    assert error["data"]["cause"].startswith({"en": "Table cuts: ", "es": "Tabla cuts: "}[lang])
