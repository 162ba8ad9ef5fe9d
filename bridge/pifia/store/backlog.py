"""What is waiting for a client when it arrives, read a portion at a time, since there may be any amount."""

from abc import ABC, abstractmethod
from collections.abc import Iterator
from typing import Generic, TypeVar

from pydantic_core import to_json

from pifia.rules.state import Record
from pifia.store.world import WorldStore
from pifia_schemas.effects import Question, Resolution

M = TypeVar("M", Resolution, Question)

PORTION_BYTES = 32 * 2**10


class Backlog(ABC, Generic[M]):
    """It ends at what the journal held when it was made. What is settled before its turn is left out."""

    def __init__(self, store: WorldStore, last: int) -> None:
        self._store, self._last = store, last
        self._taken = 0
        self.finished = False

    def take(self, room: int, *, at_least_one: bool = False) -> list[M]:
        """The oldest that are left, as many as fit in that many bytes of JSON."""
        portion: list[M] = []
        through, finished = self._taken, True
        while found := self._next(after=through):
            place, item = found
            room -= len(to_json(item)) + 1
            if room < 0 and (portion or not at_least_one):
                finished = False
                break
            portion.append(item)
            through = place
        self._hand_out(portion, through)
        self._taken, self.finished = through, finished
        return portion

    def next_portion(self) -> list[M]:
        return self.take(PORTION_BYTES, at_least_one=True)

    def portions(self) -> Iterator[list[M]]:
        while not self.finished:
            yield self.next_portion()

    @abstractmethod
    def _next(self, after: int) -> tuple[int, M] | None:
        """With its place in the order. They are read one at a time, since one may fill a portion."""

    def _hand_out(self, portion: list[M], through: int) -> None:
        """Whatever must be on the disk before a portion leaves."""


class Offers(Backlog[Resolution]):
    def __init__(self, store: WorldStore) -> None:
        super().__init__(store, store.last_seq())

    def _next(self, after: int) -> tuple[int, Resolution] | None:
        record = self._store.next_unapplied(after, self._last)
        return (record.resolution.seq, as_an_offer(record)) if record else None

    def _hand_out(self, portion: list[Resolution], through: int) -> None:
        # After a crash, an offer that may have arrived must count as made.
        if not all(offer.redelivered for offer in portion):
            self._store.mark_offered_between(self._taken, through)


class Questions(Backlog[Question]):
    def __init__(self, store: WorldStore) -> None:
        super().__init__(store, store.last_question())

    def _next(self, after: int) -> tuple[int, Question] | None:
        return self._store.next_question(after, self._last)


def as_an_offer(record: Record) -> Resolution:
    return record.resolution.model_copy(update={"apply": True, "redelivered": record.offered})
