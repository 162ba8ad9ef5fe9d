"""Sending to one client, in order, without ever making another wait for it."""

import asyncio
from collections import deque
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import takewhile

from pifia.pausing import pause
from pifia.server.connection import Connection

BEHIND_BYTES = 4 * 2**20
GRACE_SECONDS = 3.0
_POLL_SECONDS = 0.01


@dataclass(eq=False)
class Place:
    """A place in the line. Nothing behind it leaves until it has its `messages`."""

    messages: list[bytes] | None = None
    stream: Iterator[list[bytes]] | None = None
    is_news: bool = False
    """It tells of events, whose order matters."""


class Outbox:
    """The line is nearly always empty. It forms behind a batch's reply, and behind a long backlog."""

    def __init__(self, connection: Connection) -> None:
        self._connection = connection
        self._line: deque[Place] = deque()
        self._bytes_in_line = 0
        self._streaming: asyncio.Task[None] | None = None
        self._deadline: asyncio.TimerHandle | None = None

    @property
    def behind(self) -> bool:
        return (
            not self._connection.is_closing()
            and self._connection.unread() + self._bytes_in_line > BEHIND_BYTES
        )

    @property
    def waits_for_a_reply(self) -> bool:
        return bool(self._line) and any(
            place.messages is None and place.stream is None for place in self._line
        )

    def send(self, message: bytes, *, is_news: bool = False) -> None:
        if self._line:
            self._line.append(place := Place(is_news=is_news))
            self.fill(place, [message])
        else:
            self.send_ahead(message)

    def has_news_behind(self, place: Place) -> bool:
        return any(later.is_news for later in takewhile(lambda each: each is not place, reversed(self._line)))

    def send_ahead(self, message: bytes) -> None:
        """For a message whose order doesn't matter. An empty one is no message."""
        if not message:
            return
        self._connection.send(message)
        self._watch()

    def send_after_backlog(self, message: bytes) -> None:
        """Ahead of any reply that is being waited for, but a client can count on having had its backlog."""
        streams = [index for index, place in enumerate(self._line) if place.stream and place.messages is None]
        if streams:
            self._line.insert(streams[-1] + 1, place := Place())
            self.fill(place, [message])
        else:
            self.send_ahead(message)

    def stream(self, portions: Iterator[list[bytes]]) -> None:
        """Asks for each portion only when the client has taken the one before, so it never falls behind."""
        self._line.append(Place(stream=portions, is_news=True))
        self._move_on()

    def keep_place(self) -> Place:
        self._line.append(Place())
        return self._line[-1]

    def fill(self, place: Place, messages: list[bytes]) -> None:
        place.messages = messages
        self._bytes_in_line += sum(map(len, messages))
        self._move_on()
        self._watch()

    async def give_way(self) -> None:
        """Lets other clients have a turn, and takes no more work from this one while it is behind."""
        await asyncio.sleep(0)
        while self.behind:  # noqa: ASYNC110 (rare, and ended by the deadline)
            await asyncio.sleep(_POLL_SECONDS)

    def abort(self) -> None:
        self._connection.abort()

    def _move_on(self) -> None:
        while self._line and (messages := self._line[0].messages) is not None:
            self._line.popleft()
            self._bytes_in_line -= sum(map(len, messages))
            for message in messages:
                self.send_ahead(message)
        if self._line and self._line[0].stream and not self._streaming:
            self._streaming = asyncio.create_task(self._pour(self._line[0], self._line[0].stream))

    async def _pour(self, place: Place, portions: Iterator[list[bytes]]) -> None:
        while not self._connection.is_closing():
            portion = [] if self._connection.unread() else next(portions, None)
            if portion is None:
                self._streaming = None
                self.fill(place, [])
                return
            if not portion:
                await asyncio.sleep(_POLL_SECONDS)
            for message in portion:
                await pause()
                self.send_ahead(message)

    def _watch(self) -> None:
        if self._deadline is None and self.behind:
            self._deadline = asyncio.get_running_loop().call_later(GRACE_SECONDS, self._drop_if_still_behind)

    def _drop_if_still_behind(self) -> None:
        self._deadline = None
        if (
            self.behind and self._connection.unread()
        ):  # With nothing unread, the wait is ours and not the client's.
            self.abort()
