"""Reading from a socket into a buffer that is kept."""

import asyncio
from typing import Any

from websockets.asyncio.server import ServerConnection

_BUFFER_BYTES = 16 * 2**10


class BufferedConnection(ServerConnection, asyncio.BufferedProtocol):
    """asyncio otherwise asks the system for 256 KiB of fresh memory on every read, and gives it back."""

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self._buffer = memoryview(bytearray(_BUFFER_BYTES))

    def get_buffer(self, sizehint: int) -> memoryview:
        return self._buffer

    def buffer_updated(self, nbytes: int) -> None:
        self.data_received(self._buffer[:nbytes].tobytes())

    def connection_lost(self, exc: Exception | None) -> None:
        super().connection_lost(exc)
        del self._buffer  # The connection itself may wait a long time for the garbage collector.
