"""A session's connection, over a websocket."""

from websockets.asyncio.server import ServerConnection, broadcast
from websockets.exceptions import ConnectionClosed

from pifia.server.connection import CloseCode, ClosedError, Frame
from pifia.server.door import Door


class WebSocketConnection:
    def __init__(self, socket: ServerConnection, door: Door) -> None:
        self._socket, self._door = socket, door
        # Every reply asks both, so they go straight to the transport.
        self.unread = socket.transport.get_write_buffer_size
        self.is_closing = socket.transport.is_closing

    async def receive(self) -> Frame:
        try:
            return await self._socket.recv()
        except ConnectionClosed:
            raise ClosedError from None

    def send(self, message: bytes) -> None:
        broadcast([self._socket], message, text=True)  # Unlike the socket's own `send`, it never waits.

    def paired(self) -> None:
        self._door.paired(self._socket)

    async def wait_closed(self) -> None:
        await self._socket.wait_closed()

    async def close(self, code: CloseCode) -> None:
        await self._socket.close(code)

    def abort(self) -> None:
        self._socket.transport.abort()
