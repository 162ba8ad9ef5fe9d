"""`InSlices` for a browser, which has no threads. WebAssembly's stack switching keeps the work's place."""

from collections.abc import Callable
from time import perf_counter

from pifia import pausing
from pifia.app.offloading import SLICE_SECONDS, Pause, T


async def in_slices(work: Callable[[Pause], T], before_each: Callable[[], None]) -> T:
    """A browser that can't switch stacks does the work at once."""
    from pyodide.ffi import can_run_sync, run_sync  # type: ignore[import-not-found]

    slice_ends = perf_counter() + SLICE_SECONDS

    def pause() -> None:
        nonlocal slice_ends
        if perf_counter() >= slice_ends and can_run_sync():
            run_sync(pausing.pause())
            before_each()
            slice_ends = perf_counter() + SLICE_SECONDS

    return work(pause)
