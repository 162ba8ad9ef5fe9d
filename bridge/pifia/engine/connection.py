"""A session's connection to a page."""

import asyncio

from pifia.engine.host import Host
from pifia.server.connection import MAX_FRAME, CloseCode, ClosedError, Frame


class PageConnection:
    def __init__(self, host: Host, name: str) -> None:
        self._host, self._name = host, name
        self._frames: asyncio.Queue[Frame | None] = asyncio.Queue()
        self._closed = asyncio.Event()

    def arrive(self, data: bytes, *, is_text: bool) -> None:
        """The page has sent a frame."""
        if len(data) > MAX_FRAME:
            self._close(CloseCode.TOO_BIG)
        elif not self.is_closing():
            self._frames.put_nowait(data.decode() if is_text else data)

    def end(self) -> None:
        """The page has left. What it sent before is still read."""
        self._closed.set()
        self._frames.put_nowait(None)

    async def receive(self) -> Frame:
        frame = await self._frames.get()
        if frame is None:
            self._frames.put_nowait(None)  # For the next reader.
            raise ClosedError
        return frame

    def send(self, message: bytes) -> None:
        if not self.is_closing():
            self._host.send(self._name, message.decode())

    def unread(self) -> int:
        """The browser takes any amount. A page that stops reading is noticed by its silence."""
        return 0

    def paired(self) -> None:
        """Pages take up no room that strangers could crowd them out of."""

    def is_closing(self) -> bool:
        return self._closed.is_set()

    async def wait_closed(self) -> None:
        await self._closed.wait()

    async def close(self, code: CloseCode) -> None:
        self._close(code)

    def abort(self) -> None:
        self._close(CloseCode.ABNORMAL)

    def _close(self, code: CloseCode) -> None:
        if not self.is_closing():
            self._host.close(self._name, code.value)
            self.end()
