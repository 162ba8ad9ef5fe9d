"""Making the journal's checkpoints between requests.

One takes as long as twenty rolls, and longer after a large event. Left to itself, the journal makes it inside
the write that fills its log. Then that event's reply waits for it, and other rolls wait for both.
"""

import asyncio

from pifia.world import Worlds

DELAY_SECONDS = 0.02
"""Time enough to play the rolls that came during that write."""
MAX_DELAYS = 10
"""Rolls are waiting already while a world is held, so it is put off again, this many times at most."""


class Checkpoints:
    def __init__(self, worlds: Worlds) -> None:
        self._worlds, self._journal = worlds, worlds.journal
        self._due: asyncio.TimerHandle | None = None
        self._journal.on_long_log = self._put_off

    def close(self) -> None:
        self._journal.on_long_log = None
        if self._due:
            self._due.cancel()
            self._journal.turn_over()

    def _put_off(self, delays: int = 0) -> None:
        self._due = asyncio.get_running_loop().call_later(DELAY_SECONDS, self._make, delays + 1)

    def _make(self, delays: int) -> None:
        if delays < MAX_DELAYS and any(world.lock.locked() for world in self._worlds.open.values()):
            self._put_off(delays)
        else:
            self._due = None
            self._journal.turn_over()
