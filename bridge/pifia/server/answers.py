"""From what a method gave back to the bytes of its reply, alone or in a batch."""

from collections.abc import Awaitable, Callable
from dataclasses import dataclass

from pydantic_core import PydanticSerializationError

from pifia.app.offloading import Gradual, Listing, Slow, Steps, T, advance
from pifia.pausing import pause
from pifia.server import rpc
from pifia.server.outbox import Outbox, Place
from pifia.server.writing import write_and_empty, write_list
from pifia.store import WorldStore
from pifia_schemas.base import Model
from pifia_schemas.effects import Resolution
from pifia_schemas.errors import PifiaError
from pifia_schemas.lang import Lang

Unfinished = Slow | Listing | Gradual


@dataclass(eq=False)
class Answer:
    """A request that has had its turn. If its outcome is `Unfinished`, only reading is left."""

    id: rpc.RequestId
    wants_reply: bool
    outcome: Model | PifiaError | Unfinished | bytes

    @property
    def is_ready(self) -> bool:
        return not self.wants_reply or not isinstance(self.outcome, Unfinished)

    @property
    def keeps_its_turn(self) -> bool:
        return self.wants_reply and isinstance(self.outcome, Gradual) and self.outcome.in_its_turn

    def reply(self, lang: Lang) -> bytes:
        """Empty for a notification, and for an answer that is not ready."""
        if not self.wants_reply or isinstance(self.outcome, Unfinished):
            return b""
        if isinstance(self.outcome, PifiaError):
            return rpc.error(self.id, self.outcome, lang)
        try:
            return rpc.result(self.id, self.outcome)
        except PydanticSerializationError as error:  # Such as a file's name that is not Unicode.
            return rpc.error(self.id, PifiaError("errors.internal", detail=repr(error)), lang)


async def work_out(outcome: Unfinished, in_worker: Callable[[Slow], Awaitable[bytes]]) -> bytes:
    """The result, as JSON."""
    if isinstance(outcome, Slow):
        return outcome.as_json() if outcome.brief else await in_worker(outcome)
    if isinstance(outcome, Gradual):
        return await _to_the_end(write_and_empty(await _to_the_end(outcome.steps)))
    return await _to_the_end(write_list(outcome.field, outcome.items))


async def _to_the_end(steps: Steps[T]) -> T:
    result = None
    while result is None:
        await pause()
        result = advance(steps)
    return result


class Batch:
    """A batch's replies. They leave together, and whatever happens after its events must reach it after."""

    def __init__(self, outbox: Outbox) -> None:
        self._outbox = outbox
        self._replies: dict[Answer, bytes] = {}
        self._place: Place | None = None
        self._last_seq = 0

    @property
    def size(self) -> int:
        return sum(map(len, self._replies.values()))

    def add(self, answer: Answer, lang: Lang) -> None:
        """Adding an answer again, once it is ready, keeps its place."""
        self._replies[answer] = answer.reply(lang)
        if isinstance(answer.outcome, Resolution) and not answer.outcome.replayed:
            self._last_seq = answer.outcome.seq

    def unready(self) -> list[Answer]:
        return [answer for answer in self._replies if not answer.is_ready]

    def keep_place(self) -> None:
        self._place = self._outbox.keep_place()

    def give_up_place(self) -> None:
        if self._place:
            self._outbox.fill(self._place, [])
        self._place = None

    def before_events(self, store: WorldStore, lang: Lang) -> None:
        """Another client's event may have come since this batch's last, while it waited for a write.

        One frame can't go on both sides of that event. So the batch's earlier events are told at once, as
        notifications, and its replies repeat them as replays.
        """
        if self._place is None:
            self.keep_place()
        elif self._last_seq and self._last_seq != store.last_seq():
            early = []
            for answer in self._replies:
                told = answer.outcome
                if answer.wants_reply and isinstance(told, Resolution) and not told.replayed:
                    early.append(rpc.notification("resolution", told))
                    answer.outcome = told.model_copy(update={"replayed": True, "redelivered": told.apply})
                    self._replies[answer] = answer.reply(lang)
            self._outbox.fill(self._place, early)
            self.keep_place()

    def send(self) -> None:
        replies = list(filter(None, self._replies.values()))
        self._outbox.fill(self._place or self._outbox.keep_place(), [rpc.batch(replies)] if replies else [])
