"""One connection, from `hello` to its end.

Its requests take their turns in the order sent. One that only reads, and is slow, ends its turn as soon as it
has noted what to read, and is answered later. One that writes keeps its turn until it has written, and a
`Gradual` read until it is answered. Other connections go on meanwhile.
"""

import asyncio
from collections.abc import Callable, Coroutine, Iterator
from contextlib import suppress
from functools import partial
from itertools import groupby
from time import perf_counter
from typing import Any

from pifia.app.methods import Outcome
from pifia.app.offloading import SLICE_SECONDS, Slow
from pifia.app.registry import REGISTRY, Prepared, may_wait, prepare
from pifia.pausing import Stint, let_others_finish, pause
from pifia.server import rpc
from pifia.server.answers import Answer, Unfinished, work_out
from pifia.server.batches import Batch, Roll, leading_rolls
from pifia.server.bridge import Bridge, BridgeCaller
from pifia.server.connection import CloseCode, ClosedError, Connection, Frame
from pifia.server.inbox import Inbox
from pifia.server.outbox import Outbox
from pifia.world import World
from pifia_schemas.base import Model
from pifia_schemas.effects import Question, Resolution
from pifia_schemas.errors import BadRequestError, ConflictError, JournalError, PifiaError, UnpairedError
from pifia_schemas.events import EVENTS
from pifia_schemas.protocol import Empty, Hello, Role, Secret, Ticket, Welcome, read_params

HELLO_SECONDS = 10.0
# A hundred full pages of history would otherwise be built in memory as one frame.
MAX_BATCH_REPLY = 16 * 2**20
MAX_READS_WAITING = 100
BACK_TO_BACK_SECONDS = 0.015
ROLLS_PER_COMMIT = 25
_READY = Resolution | Outcome
"""A Resolution is a Model too, but `isinstance` is slow to find that out."""


class Session:
    def __init__(self, bridge: Bridge, connection: Connection) -> None:
        self.bridge = bridge
        self.inbox = Inbox(connection, self._answer_if_ping, self.leave)
        self.outbox = Outbox(connection)
        self.lang = bridge.lang
        self.applies = False
        self.watches = False
        self.secret = ""
        self.dismissed = False
        self.name: str | None = None
        self.world: World | None = None
        self._connection = connection
        self._has_left = False
        self._caller: BridgeCaller | None = None
        self._in_hand: Prepared | None = None
        """Kept until its reply has left, because freeing a large board takes a while."""
        self._reads: set[asyncio.Task[None]] = set()
        self._reading = asyncio.Lock()
        """One slow read at a time, so that their replies keep their order among themselves."""

    async def attend(self) -> None:
        """Answers the client until one side ends the connection."""
        try:
            async with asyncio.timeout(HELLO_SECONDS):
                first = await self.inbox.next()
            await self.handle(first)
            # Before hello any error closes the connection, so one frame settles it.
            while self.world and not self.dismissed:
                await self.outbox.give_way()
                frame = await self.inbox.next()
                started = perf_counter()
                await self.handle(frame)
                if perf_counter() - started > SLICE_SECONDS:
                    await let_others_finish()
            await self._connection.close(
                CloseCode.SERVICE_RESTART if self.dismissed else CloseCode.POLICY_VIOLATION
            )
        except TimeoutError:
            await self._connection.close(CloseCode.POLICY_VIOLATION)
        except ClosedError:
            pass
        finally:
            self.leave()

    # What its world and the bridge tell it

    def notify(self, resolution: Resolution) -> None:
        self.outbox.send(rpc.notification("resolution", resolution), is_news=True)

    def catch_up(self, portions: Iterator[list[Resolution]] | Iterator[list[Question]]) -> None:
        self.outbox.stream(self._as_notifications(portions))

    def set_role(self, *, applier: bool) -> None:
        self.tell("role", Role(applier=applier))

    def tell(self, method: str, params: Model) -> None:
        if self.watches:
            self.outbox.send(rpc.notification(method, params))

    def drop(self) -> None:
        self.outbox.abort()

    def leave(self) -> None:
        """Its reads stop here. What it asked to change is still changed, since it may not have waited."""
        if self.world and not self._has_left:
            self._has_left = True
            for read in self._reads:
                read.cancel()
            self.bridge.peers.remove(self)
            self.world.leave(self)

    def _as_notifications(
        self, portions: Iterator[list[Resolution]] | Iterator[list[Question]]
    ) -> Iterator[list[bytes]]:
        try:
            for portion in portions:
                yield [rpc.notification(type(item).__name__.lower(), item) for item in portion]
        except Exception as error:
            # Later offers must not overtake these, so the client has to start again with `hello`.
            self._explain(error)
            self.drop()

    # Frames

    async def handle(self, frame: Frame) -> None:
        if self.outbox.waits_for_a_reply and self._answer_if_ping(frame):
            return
        try:
            content = rpc.decode(frame)
        except PifiaError as error:
            self.outbox.send(rpc.error(None, error, self.lang))
            return
        for message in content if isinstance(content, list) else [content]:
            if REGISTRY.must_load(rpc.method_of(message)):
                await self.bridge.load_methods()
        if isinstance(content, list):
            await self._handle_batch(content)
        elif self.world is None:
            place = self.outbox.keep_place()  # The reply to `hello` goes before its backlog.
            self.outbox.fill(place, [(await self._take_turn(content)).reply(self.lang)])
        else:
            await self._handle_one(content)
        self._in_hand = None
        if len(self._reads) >= MAX_READS_WAITING:
            async with self.inbox.reading_ahead():
                await asyncio.wait(self._reads, return_when=asyncio.FIRST_COMPLETED)

    def _answer_if_ping(self, frame: Frame) -> bool:
        """A ping never waits behind slow work, or a client would take a busy bridge for a frozen one."""
        with suppress(PifiaError):
            if isinstance(frame, str) and '"ping"' in frame[:200]:
                request = rpc.read(rpc.decode(frame))
                if request.method == "ping" and request.wants_reply and not request.params:
                    self.outbox.send_after_backlog(rpc.result(request.id, Empty()))
                    return True
        return False

    async def _handle_one(self, message: Any) -> None:
        if self._current_world().lock.locked():
            await self._wait_for_the_world(message)
        answer = await self._take_turn(message)
        if isinstance(answer.outcome, Slow) and answer.outcome.brief:
            await self._finish(answer)
        reply = answer.reply(self.lang)
        if reply or answer.is_ready:
            self.outbox.send(reply)
        elif answer.keeps_its_turn:
            place = self.outbox.keep_place()
            await self._wait_for(self._finish(answer))
            self.outbox.fill(place, [answer.reply(self.lang)])
        else:
            self._start_reading(self._finish_one(answer))

    async def _finish_one(self, answer: Answer) -> None:
        async with self._reading:
            await self._finish(answer)
        self.outbox.send_ahead(answer.reply(self.lang))

    async def _handle_batch(self, messages: list[Any]) -> None:
        batch = Batch(self.outbox, opens_with_hello=self.world is None)
        only_reads = self.world and not any(_is_event(each) or self._may_wait(each) for each in messages)
        if self.world is None or only_reads:
            batch.keep_place()
        if self.world is None:
            batch.add(await self._take_turn(messages.pop(0)), self.lang)
        if self.world:
            await self._take_turns(batch, messages)
        if not batch.unready():
            batch.send()
            return
        if only_reads:  # It is answered late, like the slow read in it.
            batch.leave_place([])
        self._start_reading(self._finish_batch(batch))

    async def _take_turns(self, batch: Batch, messages: list[Any]) -> None:
        """Back to back, for as long as others can be kept waiting."""
        rolls = []
        for roll in leading_rolls(self.bridge, self._current_world(), messages):
            rolls.append(roll)
            if not batch.opens_with_hello:  # Its place is taken already, so nobody can go ahead of it.
                await pause()
        stint = Stint(BACK_TO_BACK_SECONDS)
        played = await self._play_together(batch, rolls) if rolls else 0
        # A long read must be over before a slow write begins, which might replace what it is reading.
        for _, stretch in groupby(messages[played:], self._may_wait):
            for message in stretch:
                await stint.rest_if_over()
                await self._wait_for_the_world(message)
                batch.add(await self._take_turn(message, refuse=batch.size > MAX_BATCH_REPLY), self.lang)
                if _is_event(message):
                    batch.keep_place()
            if in_turn := [answer for answer in batch.unready() if answer.keeps_its_turn]:
                await self._wait_for(self._finish_all(batch, in_turn))

    async def _play_together(self, batch: Batch, rolls: list[Roll]) -> int:
        """Returns how many it has dealt with. They share commits, so that even a full batch is soon over."""
        played = 0
        async with self._current_world().lock:
            batch.keep_place()
            while not self.dismissed and (some := rolls[played : played + ROLLS_PER_COMMIT]):
                events, room = [roll.event for roll in some], MAX_BATCH_REPLY - batch.size
                committed = self._current_world().commit_together(self, events, self.lang, room=room)
                for roll, ending in zip(some, committed, strict=False):
                    batch.add(self._answer(roll.request, self._outcome_of(ending)), self.lang)
                played += len(committed)
                if len(committed) < ROLLS_PER_COMMIT:
                    break
                await let_others_finish()
        return played

    def _outcome_of(self, ending: Callable[[], Resolution]) -> Resolution | PifiaError:
        try:
            return ending()
        except Exception as error:
            return self._explain(error)

    async def _finish_batch(self, batch: Batch) -> None:
        async with self._reading:
            await self._finish_all(batch, batch.unready())
        batch.send()

    async def _finish_all(self, batch: Batch, answers: list[Answer]) -> None:
        for answer in answers:
            if batch.size > MAX_BATCH_REPLY:
                answer.outcome = BadRequestError("errors.batch_full")
            await self._finish(answer)
            batch.add(answer, self.lang)
            await pause()

    def _may_wait(self, message: Any) -> bool:
        method = rpc.method_of(message)
        return method in self.bridge.services or may_wait(method)

    async def _wait_for_the_world(self, message: Any) -> None:
        """A short event is played before anybody else can take the lock, and a long one asks again."""
        lock = self._current_world().lock
        if lock.locked() and (_is_event(message) or rpc.method_of(message) == "ack"):
            with self.inbox.watching_for_the_end():
                async with lock:
                    pass

    def _current_world(self) -> World:
        assert self.world is not None
        return self.bridge.worlds[self.world.name] if self._has_left else self.world

    def _current_caller(self) -> BridgeCaller:
        if self._caller is None or self._has_left:
            self._caller = BridgeCaller(self.bridge.app, self._current_world(), self, self.lang, self.bridge)
        return self._caller

    # Requests

    async def _take_turn(self, message: Any, *, refuse: bool = False) -> Answer:
        try:
            request = rpc.read(message)
        except PifiaError as error:
            return Answer(rpc.id_of(message), True, error)
        outcome: Outcome | PifiaError
        try:
            if refuse:
                raise BadRequestError("errors.batch_full")
            outcome = await self._call(request)
        except Exception as error:  # A fault of ours must cost one request, not the game.
            outcome = self._explain(error)
        return self._answer(request, outcome)

    def _answer(self, request: rpc.Request, outcome: Outcome | PifiaError) -> Answer:
        if not request.wants_reply and isinstance(outcome, Resolution) and outcome.apply:
            self.notify(outcome)  # The journal has it as offered, so the applier must hear of it.
        return Answer(request.id, request.wants_reply, outcome)

    async def _call(self, request: rpc.Request) -> Outcome:
        if self.dismissed:
            raise JournalError("errors.just_restored")
        if request.method == "pair":
            return Secret(secret=self.bridge.pairing.trade(read_params(Ticket, request.params).ticket))
        if self.world is None:
            if request.method != "hello":
                raise UnpairedError("errors.hello_first")
            return await self._hello(read_params(Hello, request.params))
        if request.method == "hello":
            raise ConflictError("errors.hello_again")
        self.bridge.before_request()
        caller = self._current_caller()
        if service := self.bridge.services.get(request.method):
            self._in_hand = partial(service, caller, request.params)
        else:
            self._in_hand = prepare(caller, request.method, request.params)
        begun = self._in_hand()
        if isinstance(begun, _READY):
            return begun
        if request.method in EVENTS:  # Not even a ping passes it, and its reply must leave with no pause.
            with self.inbox.watching_for_the_end():
                return await begun
        async with self.inbox.reading_ahead():
            return await begun

    async def _hello(self, hello: Hello) -> Welcome:
        self.lang, self.applies = hello.lang or self.lang, hello.applies
        self.name, self.watches = hello.name, hello.watch
        await self.bridge.pairing.check(hello.secret)
        self.world, welcome = self.bridge.app.join(self, hello.world)
        self.secret = hello.secret
        self.bridge.peers.add(self)
        self._connection.paired()
        return welcome.model_copy(update={"shell": self.bridge.shell})

    def _start_reading(self, reading: Coroutine[None, None, None]) -> asyncio.Task[None]:
        task = asyncio.create_task(reading)
        self._reads.add(task)
        task.add_done_callback(self._reads.discard)
        if self._has_left:
            task.cancel()
        return task

    async def _wait_for(self, reading: Coroutine[None, None, None]) -> None:
        """The client's next request waits, but a ping is answered, and the reading stops if it leaves."""
        async with self.inbox.reading_ahead():
            await asyncio.wait([self._start_reading(reading)])

    async def _finish(self, answer: Answer) -> None:
        if isinstance(answer.outcome, Unfinished):
            try:
                answer.outcome = await work_out(answer.outcome, self.bridge.read_in_worker)
            except Exception as error:
                answer.outcome = self._explain(error)

    def _explain(self, error: Exception) -> PifiaError:
        failure = (
            error if isinstance(error, PifiaError) else PifiaError("errors.internal", detail=repr(error))
        )
        if failure is not error or isinstance(failure, JournalError):
            self.bridge.on_fault(failure.say(self.bridge.lang))
        return failure


def _is_event(message: Any) -> bool:
    return rpc.method_of(message) in EVENTS
