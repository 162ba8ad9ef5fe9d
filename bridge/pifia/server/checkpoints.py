"""Making the journal's checkpoints between requests.

One takes as long as twenty rolls, and longer after a large event. Left to itself, the journal makes it inside
the write that fills its log. Then that event's reply waits for it, and other rolls wait for both.
"""

import asyncio

from pifia.world import Worlds

DELAY_SECONDS = 0.02
"""Time enough to play the rolls that came during that write."""
MAX_DELAYS = 10
"""It is put off again while rolls may be waiting for something else, but the log must not grow for ever."""

_LATE_SECONDS = 0.005


class Checkpoints:
    def __init__(self, worlds: Worlds) -> None:
        self._worlds, self._journal = worlds, worlds.journal
        self._loop = asyncio.get_running_loop()
        self._due: asyncio.TimerHandle | None = None
        self._journal.on_long_log = self._put_off

    def close(self) -> None:
        self._journal.on_long_log = None
        if self._due:
            self._due.cancel()
            self._journal.turn_over()

    def _put_off(self, delays: int = 0) -> None:
        when = self._loop.time() + DELAY_SECONDS
        self._due = self._loop.call_at(when, self._make, when, delays + 1)

    def _make(self, when: float, delays: int) -> None:
        after_a_long_step = self._loop.time() > when + _LATE_SECONDS
        is_held = any(world.lock.locked() for world in self._worlds.open.values())
        if (after_a_long_step or is_held) and delays < MAX_DELAYS:
            self._put_off(delays)
        else:
            self._due = None
            self._journal.turn_over()
