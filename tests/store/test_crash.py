"""The real process, killed."""

import asyncio
import random
from contextlib import suppress
from itertools import count

from websockets.exceptions import ConnectionClosed

from tests.support.wire import Wire, critical, request


async def flood(client, prefix, replies):
    with suppress(ConnectionClosed):
        for number in count():
            event_id = f"{prefix}-{number}"
            turn = request("turn", event_id=event_id, active=["orc"])
            reply = await client.raw(
                request("roll", **critical(event_id, 2 + number % 11)) if number % 3 else turn
            )
            replies.append(reply["result"])


async def whole_history(client):
    history = []
    while page := (await client.raw(request("history", after=len(history), limit=1000)))["result"][
        "resolutions"
    ]:
        history += page
    return history


async def test_every_reply_that_left_survives_a_kill_at_any_moment(process):
    moments, replies = random.Random(7), []
    for life in range(6):
        async with Wire(process.start().port) as wire:
            floods = [
                asyncio.create_task(flood(await wire.client(), f"{life}-{n}", replies)) for n in range(3)
            ]
            enough = len(replies) + 5
            while len(replies) < enough:  # noqa: ASYNC110
                await asyncio.sleep(0.001)
            await asyncio.sleep(moments.uniform(0, 0.15))
            process.kill()
            # Under Wine a client is not always told that the other end has died.
            with suppress(TimeoutError):
                await asyncio.wait_for(asyncio.gather(*floods), 3)

    async with Wire(process.start().port) as wire:
        client = await wire.client()
        history = await whole_history(client)
        assert [resolution["seq"] for resolution in history] == list(range(1, len(history) + 1))
        assert [history[reply["seq"] - 1] for reply in replies] == replies

        timers = {}
        for effect in (e for r in history for e in r["effects"] if e["kind"] == "condition"):
            timers[effect["token"], effect["instance"]] = (
                None if effect["op"] == "remove" else (effect["turns"],)
            )
        state = await client.call("state", token="orc")
        expected = {instance: left for (token, instance), left in timers.items() if left and token == "orc"}
        assert {borne["instance"]: (borne["turns"],) for borne in state["conditions"]} == expected


async def test_state_questions_and_offers_survive_a_kill_and_an_edit_of_the_pack(process, tmp_path):
    async with Wire(process.start().port) as wire:
        client = await wire.client(applies=True)
        first = await client.call("roll", **critical("hit", 10, rolls={"turns": 2, "check": 2, "part": 1}))
        process.kill()

    pack = tmp_path / "pack.toml"
    pack.write_text('format = 1\nname = "Nothing in common"')
    async with Wire(process.start("--pack", pack).port) as wire:
        client = await wire.client(applies=True)
        assert client.welcome["unapplied"] == [first | {"redelivered": True}]
        assert client.welcome["questions"] == first["questions"]
        await client.call("answer", event_id="a", question=first["questions"][0]["id"], value=1)
        borne = (await client.call("state", token="orc"))["conditions"]
        assert [condition["text"] for condition in borne] == ["Stunned, 2 turns", "Maimed (eye)"]
