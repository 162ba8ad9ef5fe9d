"""A world: one campaign's events, from the rules to the journal to its clients."""

import asyncio
import os
import random
import sys
from array import array
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from functools import partial
from typing import NoReturn, Protocol, TypeGuard

from pifia.deciding import Decision, decide
from pifia.rules.state import Record, Ruling, find
from pifia.store import Journal, WorldStore
from pifia.store.backlog import PORTION_BYTES, Offers, as_an_offer
from pifia_schemas.dice import Die, Formula
from pifia_schemas.effects import Question, Resolution
from pifia_schemas.errors import ConflictError, InvalidError, JournalError
from pifia_schemas.events import AnyEvent
from pifia_schemas.lang import Lang
from pifia_schemas.pack import Pack
from pifia_schemas.protocol import Ack
from pifia_schemas.remembered import as_json

Publish = Callable[[], Resolution]
"""Tells a world's clients of a committed event, and returns the sender's reply."""


def dice(seed: int | None = None) -> Die:
    """The system's random source, unless a seed asks for a repeatable one."""
    if seed is None:
        return partial(_random_face, array("Q"))
    source = random.Random(seed)
    return lambda sides: source.randrange(sides) + 1


def _random_face(stock: "array[int]", sides: int) -> int:
    if not stock:
        stock.frombytes(os.urandom(1024))
    # With 64 bits, the bias of taking a remainder is far too small for any test to find.
    return stock.pop() % sides + 1


class Client(Protocol):
    name: str | None
    applies: bool

    def notify(self, resolution: Resolution) -> None:
        """Must neither wait nor fail."""

    def set_role(self, *, applier: bool) -> None:
        """It has become the applier or stopped being it, other than by its own `hello`."""


class PacedClient(Client, Protocol):
    """A client that takes a long backlog at its own pace."""

    def catch_up(self, portions: Iterator[list[Resolution]] | Iterator[list[Question]]) -> None:
        """It must hear all of these before anything that happens from now on. Must neither wait nor fail.

        An empty portion means that the next is not ready yet.
        """


@dataclass
class Worlds:
    """What all worlds share, and those that have a client now."""

    journal: Journal
    pack: Pack
    die: Die
    on_resolution: Callable[[str, Resolution], None] = lambda world, resolution: None
    open: dict[str, "World"] = field(default_factory=dict)

    def throw(self, formula: Formula) -> tuple[list[int], int]:
        return formula.throw(self.die)

    def __getitem__(self, name: str) -> "World":
        return self.open.get(name) or World(self, name)


@dataclass(slots=True)
class _News:
    ruling: Ruling
    sender: Client | None
    applier: Client | None

    def as_told_to(self, client: Client | None) -> Resolution:
        return self.ruling.offer if client is not None and client is self.applier else self.ruling.resolution


class World:
    """No method here awaits, so each one finishes before another client's request starts."""

    def __init__(self, worlds: Worlds, name: str) -> None:
        self.name = name
        self.store = WorldStore(worlds.journal, name)
        self.clients: list[Client] = []
        self.lock = asyncio.Lock()
        """While it is held, clients' events and acks wait, and so does the rest of a backlog."""
        self.worlds = worlds
        self._handover_due = False
        self._backlog: Offers | None = None

    @property
    def applier(self) -> Client | None:
        for client in reversed(self.clients):
            if client.applies:
                return client
        return None

    @property
    def current(self) -> "World":
        """Once all its clients have left, newcomers get another object for the same world."""
        return self.worlds.open.get(self.name, self)

    def join(self, client: Client, room: int = PORTION_BYTES) -> list[Resolution]:
        """Returns what the client is offered on arrival: for a `PacedClient`, what fits in `room` bytes."""
        offers = []
        if client.applies:
            offers = self._offer_backlog(client, room)
            self._send_rest_of_backlog(client)
            if former := self.applier:
                former.set_role(applier=False)
        self.clients.append(client)
        self.worlds.open[self.name] = self
        return offers

    def leave(self, client: Client) -> None:
        was_applier = client is self.applier
        self.clients.remove(client)
        if was_applier:
            self._backlog = None
        if was_applier and (successor := self.applier):
            successor.set_role(applier=True)
            self._handover_due = True
        if not self.clients:
            del self.worlds.open[self.name]
        with suppress(JournalError):  # If the journal can't be written, the next event tries again.
            self._hand_over()

    def replay(self, client: Client | None, method: str, event_id: str) -> Resolution | None:
        """The first Resolution of an event that the world has seen."""
        self._hand_over()
        record = self.store.record(event_id)
        return self._replay(client, method, record) if record else None

    def _replay(self, client: Client | None, method: str, record: Record) -> Resolution:
        if record.resolution.method != method:
            raise ConflictError("errors.id_reused", field="event_id", method=record.resolution.method)
        # One that has never been offered is still on its way in the backlog, and must not jump the line.
        offering = record.pending and record.offered and client is not None and client is self.applier
        return (as_an_offer(record) if offering else record.resolution).model_copy(update={"replayed": True})

    def play(self, client: Client | None, event: AnyEvent, lang: Lang) -> Resolution:
        """Resolves an event, or replays one that it has seen. It is on the disk before anyone hears."""
        return self.play_as(client, event, partial(self._decide, event, lang))

    def play_as(self, client: Client | None, event: AnyEvent, decided: Callable[[], Decision]) -> Resolution:
        """`play`, for a caller that has its own way of running `decide`."""
        self._hand_over()
        with self.worlds.journal.transaction():
            if self.store.has_seen(event.event_id):
                return self._replay(client, event.method, find(self.store, event.event_id))
            news = self._write(client, decided())
        return self._publish(news)

    def stage(self, client: Client | None, event: AnyEvent, lang: Lang) -> Publish:
        """The part of `play` that goes inside a transaction. Call what it returns after the commit."""
        return partial(self._publish, self._write(client, self._decide(event, lang)))

    def commit_together(
        self, client: Client | None, events: Iterable[AnyEvent], lang: Lang, *, room: int
    ) -> list[Callable[[], Resolution]]:
        """Plays them in one transaction, until their results pass `room` bytes.

        Each has a function that ends as `play` would have. If the transaction fails there are none, and
        playing them one at a time says what is wrong.
        """
        written: list[_News] = []
        endings: list[Callable[[], Resolution]] = []
        try:
            self._hand_over()
            with self.worlds.journal.transaction():
                for event in events:
                    if room < 0:
                        break
                    if self.store.has_seen(event.event_id):
                        endings.append(partial(self.play, client, event, lang))
                        continue
                    try:
                        decision = self._decide(event, lang)
                    except Exception as refusal:
                        endings.append(partial(_raise, refusal))
                        continue
                    written.append(self._write(client, decision))
                    endings.append(partial(self._conclude, written[-1]))
                    room -= len(as_json(decision.ruling.resolution))
        except Exception:
            return []
        for news in written:  # All come before any `on_resolution`, which may play an event of its own.
            self._tell_others(news)
        return endings

    def _decide(self, event: AnyEvent, lang: Lang) -> Decision:
        return decide(self.store, self.worlds.pack, event, self.worlds.throw, lang)

    def _write(self, client: Client | None, decision: Decision) -> _News:
        event, ruling, rows, tracker = decision
        # A physical table's tokens are in the journal and change with the event, so nobody gets an offer.
        applier = self.applier if ruling.deliverable and not tracker else None
        self.store.write(event, ruling, offered=applier is not None, rows=rows)
        if tracker:
            from pifia.store import trackers  # Not at start-up: a tabletop's bridge may never need it.

            trackers.save(self.store.journal, self.name, tracker)
            if ruling.deliverable:
                self.store.mark_applied(ruling.resolution.id, {})
        return _News(ruling, client, applier)

    def _publish(self, news: _News) -> Resolution:
        self._tell_others(news)
        return self._conclude(news)

    def _tell_others(self, news: _News) -> None:
        for other in self.clients:
            if other is not news.sender:
                other.notify(news.as_told_to(other))

    def _conclude(self, news: _News) -> Resolution:
        self.worlds.on_resolution(self.name, news.ruling.resolution)
        return news.as_told_to(news.sender)

    def ack(self, ack: Ack) -> None:
        record = find(self.store, ack.resolution)
        if record.acked:
            return
        touched = {effect.token for effect in record.resolution.effects}
        for token, change in ack.hp.items():
            if change and token not in touched:
                raise InvalidError("errors.untouched_token", field=f"hp.{token}", id=token)
        self.store.mark_acked(ack.resolution, {t: change for t, change in ack.hp.items() if t in touched})

    def _offer_backlog(self, client: Client, room: int) -> list[Resolution]:
        """The first offers, which are all of them for a client that is not paced."""
        backlog = Offers(self.store)
        offers = backlog.take(room if is_paced(client) else sys.maxsize)
        self._backlog, self._handover_due = backlog, False
        return offers

    def _send_rest_of_backlog(self, client: Client) -> None:
        backlog = self._backlog
        if backlog is None or backlog.finished or not is_paced(client):
            return

        def portions() -> Iterator[list[Resolution]]:
            # It stops when another takes over, who starts again from the oldest.
            while self._backlog is backlog and not backlog.finished:
                yield [] if self.lock.locked() else backlog.next_portion()

        client.catch_up(portions())

    def _hand_over(self) -> None:
        if self._handover_due and (applier := self.applier):
            for offer in self._offer_backlog(applier, PORTION_BYTES):
                applier.notify(offer)
            self._send_rest_of_backlog(applier)


def is_paced(client: Client) -> TypeGuard[PacedClient]:
    return hasattr(client, "catch_up")


def _raise(error: Exception) -> NoReturn:
    raise error
