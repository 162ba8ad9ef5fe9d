"""A websocket client that checks all that it sends and gets against the committed JSON Schemas."""

import asyncio
import json
from contextlib import AsyncExitStack
from functools import cache
from itertools import count

from jsonschema import Draft202012Validator
from websockets.asyncio.client import connect

from pifia_schemas.events import EVENTS
from pifia_schemas.json_schemas import FOLDER
from tests.support.game import ANA, ORC

SECRET = "a test secret"


@cache
def schema(name):
    return Draft202012Validator(json.loads((FOLDER / f"{name}.json").read_text("utf-8")))


def result_schema(method):
    return schema("resolution" if method in EVENTS else f"{method}.result")


def request(method, request_id=1, **params):
    return {"jsonrpc": "2.0", "id": request_id, "method": method, "params": params}


def critical(event_id, row=7, **params):
    """The parameters of a melee critical by Ana on the orc, for 5 damage."""
    rolls = {"table": row, "damage": 5, **params.pop("rolls", {})}
    event = {"event_id": event_id, "attack": "melee", "outcome": "critical", "rolls": rolls}
    return {**event, "attacker": "ana", "target": "orc", "tokens": [ANA, ORC], **params}


class Client:
    patience = 20

    def __init__(self, socket):
        self.socket = socket
        self.notifications = []
        self.welcome = None
        self._ids = count(1)

    async def receive(self):
        return json.loads(await asyncio.wait_for(self.socket.recv(), self.patience))

    async def raw(self, frame):
        await self.socket.send(frame if isinstance(frame, str | bytes) else json.dumps(frame))
        while isinstance(reply := await self.receive(), dict) and "method" in reply:
            if reply["method"] == "resolution":
                schema("resolution").validate(reply["params"])
            self.notifications.append(reply)
        return reply

    async def call(self, method, /, **params):
        reply = await self.raw({**request(method, next(self._ids)), "params": params})
        assert "error" not in reply, reply
        schema(f"{method}.params").validate(params)
        result_schema(method).validate(reply["result"])
        return reply["result"]

    async def refusal(self, method, /, **params):
        error = (await self.raw({**request(method), "params": params}))["error"]
        return error["code"], error.get("data", {}).get("field")

    async def heard(self):
        """The resolutions that it has been notified of since the last call."""
        await self.call("ping")
        heard, self.notifications = self.notifications, []
        return [message["params"] for message in heard if message["method"] == "resolution"]

    async def heard_through_a_batch(self):
        """Every Resolution up to the end of the batch's reply."""
        heard = []
        while isinstance(frame := await self.receive(), dict):
            heard.append(frame["params"])
        return heard + [reply["result"] for reply in frame]


class Wire(AsyncExitStack):
    def __init__(self, port, bridge=None):
        super().__init__()
        self.port, self.bridge = port, bridge

    async def stranger(self, **options):
        url = f"ws://127.0.0.1:{self.port}"
        return Client(
            await self.enter_async_context(
                connect(url, proxy=None, max_size=None, close_timeout=0.2, **options)
            )
        )

    async def client(self, world="test", secret=SECRET, **hello):
        client = await self.stranger()
        client.welcome = await client.call("hello", protocol=1, secret=secret, world=world, **hello)
        return client
