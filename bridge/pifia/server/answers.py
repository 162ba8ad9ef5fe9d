"""From what a method gave back to the bytes of its reply."""

from collections.abc import Awaitable, Callable
from dataclasses import dataclass

from pydantic_core import PydanticSerializationError

from pifia.app.offloading import Gradual, Listing, Slow, Steps, T, advance
from pifia.pausing import pause
from pifia.server import rpc
from pifia.server.writing import write_and_empty, write_list
from pifia_schemas.base import Model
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
