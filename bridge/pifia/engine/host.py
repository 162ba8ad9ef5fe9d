"""What the worker's JavaScript does for its Python."""

from collections.abc import Awaitable
from typing import Protocol


class Bytes(Protocol):
    """A JavaScript Uint8Array."""

    def to_bytes(self) -> bytes: ...


class Job(Protocol):
    outcome: Awaitable[Bytes | None]
    """None if the worker crashed."""

    def cancel(self) -> None: ...


class Host(Protocol):
    def send(self, connection: str, frame: str) -> None:
        """The frame leaves once all that has been written so far is stored."""

    def close(self, connection: str, code: int) -> None:
        """It goes behind the frames that are waiting."""

    def offload(self, job: bytes, whole_campaign: bool) -> Job:
        """Another worker runs it on a copy of the packs, or of the whole folder. Its writes come back."""
