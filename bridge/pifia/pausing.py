"""Letting other requests in, between two pieces of long work."""

import asyncio
import gc
import sys
from time import perf_counter

_IN_A_BROWSER = sys.platform == "emscripten"
_BUSY_SECONDS = 0.004
_IDLE_SECONDS = 0.003  # Pyodide runs anything shorter as if it were 0.

_ROUNDS = 5

_last_idle = 0.0


def quieten_the_collector() -> None:
    """For a shell that has finished starting. Nothing can run during a collection of garbage.

    A request's objects are freed when it ends, so the first generation is seldom worth a look. The second is
    looked at soon after it, before a long request has made it large.
    """
    gc.freeze()
    gc.set_threshold(20_000, 1, 50)


async def pause() -> None:
    """It also works with no event loop, in a coroutine that `call_now` steps through.

    A browser gets on with storing a roll only while Python has nothing waiting to run. So there, long work
    has to stand idle now and then.
    """
    global _last_idle
    if _IN_A_BROWSER and perf_counter() - _last_idle > _BUSY_SECONDS:
        await asyncio.sleep(_IDLE_SECONDS)
        _last_idle = perf_counter()
    else:
        await asyncio.sleep(0)


async def let_others_finish() -> None:
    """Between two long steps. A request takes several rounds of the loop to come from its socket."""
    for _ in range(_ROUNDS):
        await pause()


class Stint:
    """How long some work may go on before the requests that have come meanwhile get their turn."""

    def __init__(self, seconds: float) -> None:
        self._seconds, self._end = seconds, perf_counter() + seconds

    async def rest_if_over(self) -> None:
        if perf_counter() >= self._end:
            await let_others_finish()
            self._end = perf_counter() + self._seconds
