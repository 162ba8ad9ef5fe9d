"""Sending to one client without ever making another wait for it."""

import asyncio
from collections.abc import Iterator
from contextlib import contextmanager

from websockets.asyncio.server import ServerConnection, broadcast

BEHIND_BYTES = 4 * 2**20
GRACE_SECONDS = 3.0


class Outbox:
    def __init__(self, connection: ServerConnection) -> None:
        self._connection = connection
        self._held: list[bytes] | None = None
        self._deadline: asyncio.TimerHandle | None = None

    @property
    def behind(self) -> bool:
        transport = self._connection.transport
        return not transport.is_closing() and transport.get_write_buffer_size() > BEHIND_BYTES

    def reply(self, message: bytes) -> None:
        broadcast([self._connection], message, text=True)  # Unlike `send`, it never waits.
        if self.behind and self._deadline is None:
            self._deadline = asyncio.get_running_loop().call_later(GRACE_SECONDS, self._drop_if_still_behind)

    def notify(self, message: bytes) -> None:
        if self._held is None:
            self.reply(message)
        else:
            self._held.append(message)

    @contextmanager
    def holding_notifications(self) -> Iterator[None]:
        """A batch's replies leave together, and a later `seq` must not overtake them."""
        held = self._held = []
        try:
            yield
        finally:
            self._held = None
            for message in held:
                self.reply(message)

    async def give_way(self) -> None:
        """Lets other clients have a turn, and takes no more work from this one while it is behind."""
        await asyncio.sleep(0)
        while self.behind:  # noqa: ASYNC110 (rare, and ended by the deadline)
            await asyncio.sleep(0.01)

    def _drop_if_still_behind(self) -> None:
        self._deadline = None
        if self.behind:
            self.abort()

    def abort(self) -> None:
        self._connection.transport.abort()
