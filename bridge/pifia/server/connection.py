"""What a session needs of the line to its client, be that a websocket or a browser's messages."""

from enum import IntEnum
from typing import Protocol

MAX_FRAME = 2**20

Frame = str | bytes


class CloseCode(IntEnum):
    """The websocket standard's numbers, which every kind of connection uses."""

    ABNORMAL = 1006
    POLICY_VIOLATION = 1008
    TOO_BIG = 1009
    SERVICE_RESTART = 1012


class ClosedError(Exception):
    """The client has gone, and all that it sent has been read."""


class Connection(Protocol):
    async def receive(self) -> Frame:
        """Raises `ClosedError` after the last one."""

    def send(self, message: bytes) -> None:
        """It never waits, and does nothing once the connection is closing."""

    def unread(self) -> int:
        """How many bytes have been sent that the client has not yet taken."""

    def paired(self) -> None:
        """The client's `hello` has been accepted."""

    def is_closing(self) -> bool: ...

    async def wait_closed(self) -> None: ...

    async def close(self, code: CloseCode) -> None:
        """Ends it behind what has been sent."""

    def abort(self) -> None:
        """Ends it at once."""
