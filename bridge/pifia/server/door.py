"""Keeping connections from using up the files that the system lets a process open."""

import asyncio
import socket
import sys
from typing import Any

from websockets.asyncio.server import Server, ServerConnection

from pifia.server.buffering import BufferedConnection

MAX_CONNECTIONS = 2000
ACCEPT_AT_ONCE = 8
"""A connection is counted a few turns of the loop after it is accepted, so that many are never far ahead."""

_WAITING_OUTSIDE = 1024
# For the journal, packs, workers' pipes, and connections that are not yet counted or not yet closed.
_SPARE_FILES = 96


class Door:
    """When there is no room, the connection that has gone longest without pairing makes way."""

    def __init__(self) -> None:
        self._paired: set[ServerConnection] = set()
        self._strangers: dict[ServerConnection, None] = {}

    def connection(self, *args: Any, **kwargs: Any) -> ServerConnection:
        """For websockets' `create_connection`."""
        return _Counted(self, *args, **kwargs)

    def arrived(self, connection: ServerConnection) -> None:
        self._strangers[connection] = None
        while self._strangers and len(self._strangers) + len(self._paired) > _room():
            oldest = next(iter(self._strangers))
            del self._strangers[oldest]
            oldest.transport.abort()

    def paired(self, connection: ServerConnection) -> None:
        if connection in self._strangers:
            del self._strangers[connection]
            self._paired.add(connection)

    def left(self, connection: ServerConnection) -> None:
        self._strangers.pop(connection, None)
        self._paired.discard(connection)


class _Counted(BufferedConnection):
    def __init__(self, door: Door, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self._door = door

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        super().connection_made(transport)
        self._door.arrived(self)

    def connection_lost(self, exc: Exception | None) -> None:
        self._door.left(self)
        super().connection_lost(exc)


def lengthen_queue(server: Server) -> None:
    """asyncio has one number for how many it accepts at once and for how many the system keeps waiting."""
    for listening in server.sockets:
        borrowed = socket.socket(listening.family, listening.type, fileno=listening.fileno())
        try:
            borrowed.listen(_WAITING_OUTSIDE)
        finally:
            borrowed.detach()


def _room() -> int:
    if sys.platform == "win32":
        return MAX_CONNECTIONS
    import resource

    files, _ = resource.getrlimit(resource.RLIMIT_NOFILE)
    if files == resource.RLIM_INFINITY:
        return MAX_CONNECTIONS
    return min(MAX_CONNECTIONS, max(files - _SPARE_FILES, files // 4))
