"""What is waiting for a client when it arrives, read a portion at a time, since there may be any amount."""

from abc import ABC, abstractmethod
from collections.abc import Iterator
from typing import Generic, TypeVar

from pydantic_core import to_json

from pifia.store.world import WorldStore
from pifia_schemas.effects import Question, Resolution

M = TypeVar("M", Resolution, Question)

PORTION_BYTES = 32 * 2**10
_ROWS_AT_ONCE = 50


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
        for place, item in self._left():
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

    def _left(self) -> Iterator[tuple[int, M]]:
        after = self._taken
        while True:
            rows = self._read(after)
            yield from rows
            if len(rows) < _ROWS_AT_ONCE:
                return
            after = rows[-1][0]

    @abstractmethod
    def _read(self, after: int) -> list[tuple[int, M]]:
        """The next few, each with its place in the order."""

    def _hand_out(self, portion: list[M], through: int) -> None:
        """Whatever must be on the disk before a portion leaves."""


class Offers(Backlog[Resolution]):
    def __init__(self, store: WorldStore) -> None:
        super().__init__(store, store.last_seq())

    def _read(self, after: int) -> list[tuple[int, Resolution]]:
        return [
            (r.resolution.seq, r.resolution.model_copy(update={"apply": True, "redelivered": r.offered}))
            for r in self._store.unapplied_between(after, self._last, _ROWS_AT_ONCE)
        ]

    def _hand_out(self, portion: list[Resolution], through: int) -> None:
        # After a crash, an offer that may have arrived must count as made.
        if not all(offer.redelivered for offer in portion):
            self._store.mark_offered_between(self._taken, through)


class Questions(Backlog[Question]):
    def __init__(self, store: WorldStore) -> None:
        super().__init__(store, store.last_question())

    def _read(self, after: int) -> list[tuple[int, Question]]:
        return self._store.questions_between(after, self._last, _ROWS_AT_ONCE)
