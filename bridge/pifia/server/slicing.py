"""Running plain code a slice at a time, between other requests.

The rules can't `await` from deep inside an event, so they get a thread, only to keep their place.
It never runs beside the event loop: each waits while the other has its turn, and nothing needs a lock.
"""

from collections.abc import Callable
from concurrent.futures import Future
from queue import SimpleQueue
from threading import Thread
from time import perf_counter
from typing import Generic

from pifia import pausing
from pifia.app import offloading
from pifia.app.offloading import Pause, T


async def in_slices(work: Callable[[Pause], T], before_each: Callable[[], None]) -> T:
    """See `InSlices`."""
    sliced = _Sliced(work)
    try:
        while not sliced.outcome.done():
            await pausing.pause()
            before_each()
            sliced.run_a_slice()
    finally:
        sliced.close()
    return sliced.outcome.result()


class _Unwanted(BaseException):
    """Unwinds work that gets no more slices."""


class _Sliced(Generic[T]):
    def __init__(self, work: Callable[[Pause], T]) -> None:
        self.outcome = Future[T]()
        self._turns = SimpleQueue[float | None]()
        """For the work: when its next slice ends, or None if it gets no more."""
        self._turns_back = SimpleQueue[None]()
        self._slice_ends = 0.0
        self._thread = Thread(target=self._run, args=[work], name=__name__, daemon=True)
        self._thread.start()

    def run_a_slice(self) -> None:
        self._turns.put(perf_counter() + offloading.SLICE_SECONDS)
        self._turns_back.get()

    def close(self) -> None:
        self._turns.put(None)
        self._thread.join()

    # In the thread

    def _run(self, work: Callable[[Pause], T]) -> None:
        try:
            self._wait_for_a_turn()
            self.outcome.set_result(work(self._pause))
        except _Unwanted:
            pass
        except BaseException as error:
            self.outcome.set_exception(error)
        self._turns_back.put(None)

    def _pause(self) -> None:
        if perf_counter() >= self._slice_ends:
            self._turns_back.put(None)
            self._wait_for_a_turn()

    def _wait_for_a_turn(self) -> None:
        slice_ends = self._turns.get()
        if slice_ends is None:
            raise _Unwanted
        self._slice_ends = slice_ends
