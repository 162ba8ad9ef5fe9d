"""One connection, from `hello` to its end."""

import asyncio
from contextlib import AbstractAsyncContextManager, nullcontext, suppress
from typing import Any

from websockets.asyncio.server import ServerConnection
from websockets.exceptions import ConnectionClosed
from websockets.frames import CloseCode

from pifia.app import call
from pifia.server import rpc
from pifia.server.bridge import Bridge, BridgeCaller
from pifia.server.outbox import Outbox
from pifia.world import World
from pifia_schemas.base import Model
from pifia_schemas.effects import Resolution
from pifia_schemas.errors import BadRequestError, ConflictError, JournalError, PifiaError, UnpairedError
from pifia_schemas.events import EVENTS
from pifia_schemas.protocol import Hello, Role, Welcome, read_params

HELLO_SECONDS = 10.0
# A hundred full pages of history would otherwise be built in memory as one frame.
MAX_BATCH_REPLY = 16 * 2**20


async def attend(bridge: Bridge, connection: ServerConnection) -> None:
    session = Session(bridge, Outbox(connection))
    try:
        with suppress(TimeoutError):
            async with asyncio.timeout(HELLO_SECONDS):
                await session.handle(await connection.recv())
        # Before hello any error closes the connection, so one frame settles it.
        while session.world:
            await session.outbox.give_way()
            await session.handle(await connection.recv())
        await connection.close(CloseCode.POLICY_VIOLATION)
    except ConnectionClosed:
        pass
    finally:
        if session.world:
            bridge.peers.remove(session)
            session.world.leave(session)


class Session:
    def __init__(self, bridge: Bridge, outbox: Outbox) -> None:
        self.bridge = bridge
        self.outbox = outbox
        self.lang = bridge.lang
        self.applies = False
        self.watches = False
        self.secret = ""
        self.name: str | None = None
        self.world: World | None = None

    def notify(self, resolution: Resolution) -> None:
        self.outbox.notify(rpc.notification("resolution", resolution))

    def set_role(self, *, applier: bool) -> None:
        self.tell("role", Role(applier=applier))

    def tell(self, method: str, params: Model) -> None:
        if self.watches:
            self.outbox.notify(rpc.notification(method, params))

    def drop(self) -> None:
        self.outbox.abort()

    async def handle(self, frame: str | bytes) -> None:
        try:
            content = rpc.decode(frame)
        except PifiaError as error:
            self.outbox.reply(rpc.error(None, error, self.lang))
            return
        if isinstance(content, list):
            await self._handle_batch(content)
            return
        async with self._lock_for([content]):
            if reply := await self._answer(content):
                self.outbox.reply(reply)

    async def _handle_batch(self, messages: list[Any]) -> None:
        replies = []
        with self.outbox.holding_notifications():
            if self.world is None:
                replies.append(await self._answer(messages.pop(0)))
            async with self._lock_for(messages):
                for message in messages if self.world else []:
                    full = sum(len(reply or b"") for reply in replies) > MAX_BATCH_REPLY
                    replies.append(await self._answer(message, refuse=full))
                    await self.outbox.give_way()
                if any(replies):
                    self.outbox.reply(rpc.batch(list(filter(None, replies))))

    def _lock_for(self, messages: list[Any]) -> AbstractAsyncContextManager[object]:
        """Events hold their world's lock until the reply leaves, so that all clients hear them in order."""
        has_events = any(isinstance(m, dict) and str(m.get("method")) in EVENTS for m in messages)
        return self.world.lock if self.world and has_events else nullcontext()

    async def _answer(self, message: Any, *, refuse: bool = False) -> bytes | None:
        request = None
        try:
            request = rpc.read(message)
            if refuse:
                raise BadRequestError("errors.batch_full")
            result = await self._call(request)
            reply = rpc.result(request.id, result)
            if not request.wants_reply and isinstance(result, Resolution) and result.apply:
                self.notify(result)  # The journal has it as offered, so the applier must hear of it.
        except Exception as error:  # A fault of ours must cost one request, not the game.
            reply = rpc.error(rpc.id_of(message), self._explain(error), self.lang)
        return reply if request is None or request.wants_reply else None

    def _explain(self, error: Exception) -> PifiaError:
        failure = (
            error if isinstance(error, PifiaError) else PifiaError("errors.internal", detail=repr(error))
        )
        if failure is not error or isinstance(failure, JournalError):
            self.bridge.on_fault(failure.say(self.bridge.lang))
        return failure

    async def _call(self, request: rpc.Request) -> Model:
        if self.world is None:
            if request.method != "hello":
                raise UnpairedError("errors.hello_first")
            return await self._hello(read_params(Hello, request.params))
        if request.method == "hello":
            raise ConflictError("errors.hello_again")
        self.bridge.before_request()
        caller = BridgeCaller(self.bridge.app, self.world, self, self.lang, self.bridge)
        if request.method in self.bridge.services:
            return await self.bridge.services[request.method](caller, request.params)
        return await call(caller, request.method, request.params)

    async def _hello(self, hello: Hello) -> Welcome:
        self.lang, self.applies = hello.lang or self.lang, hello.applies
        self.name, self.watches = hello.name, hello.watch
        await self.bridge.pairing.check(hello.secret)
        self.world, welcome = self.bridge.app.join(self, hello.world)
        self.secret = hello.secret
        self.bridge.peers.add(self)
        return welcome
