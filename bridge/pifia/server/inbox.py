"""Reading one client's frames, even while one of its requests is taking a while."""

import asyncio
from collections import deque
from collections.abc import AsyncIterator, Callable, Iterator
from contextlib import asynccontextmanager, contextmanager, suppress

from pifia.server.connection import ClosedError, Connection, Frame

MAX_AHEAD = 100


class Inbox:
    """`answer_early` is shown each frame that has to wait, and says whether it has dealt with it."""

    def __init__(
        self,
        connection: Connection,
        answer_early: Callable[[Frame], bool],
        on_close: Callable[[], None],
    ) -> None:
        self._connection, self._answer_early, self._on_close = connection, answer_early, on_close
        self._ahead: deque[Frame] = deque()

    async def next(self) -> Frame:
        """Raises `ClosedError` only after the last frame that the client sent."""
        return self._ahead.popleft() if self._ahead else await self._connection.receive()

    @asynccontextmanager
    async def reading_ahead(self) -> AsyncIterator[None]:
        """A connection's end comes behind its frames, so only a reader notices that the client has left."""
        reader = asyncio.create_task(self._read_ahead())
        try:
            yield
        finally:
            reader.cancel()
            await asyncio.wait([reader])

    @contextmanager
    def watching_for_the_end(self) -> Iterator[None]:
        """It reads nothing, so it answers no frame early, and stops with no pause."""
        watcher = asyncio.create_task(self._wait_for_the_end())
        try:
            yield
        finally:
            watcher.cancel()

    async def _wait_for_the_end(self) -> None:
        await self._connection.wait_closed()
        self._on_close()

    async def _read_ahead(self) -> None:
        with suppress(ClosedError):
            while len(self._ahead) < MAX_AHEAD:
                frame = await self._connection.receive()
                if not self._answer_early(frame):
                    self._ahead.append(frame)
            await self._connection.wait_closed()
        self._on_close()
