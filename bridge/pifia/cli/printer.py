"""Printing that can't hold up a game.

A write to the terminal blocks while a Windows console has text selected, or when a pipe is full.
"""

import os
import queue
import sys
import threading
from contextlib import suppress

from pifia.cli.terminal import printable

_MOST_WAITING = 10_000


class Printer:
    def __init__(self) -> None:
        self._lines: queue.SimpleQueue[str | None] = queue.SimpleQueue()
        self._thread = threading.Thread(target=self._run, daemon=True)
        self._thread.start()

    def print(self, line: str) -> None:
        """Drops the line if the terminal is far behind. The journal has it anyway."""
        if self._lines.qsize() < _MOST_WAITING:
            self._lines.put(line)

    def finish(self) -> None:
        self._lines.put(None)
        self._thread.join(1)
        if self._thread.is_alive():
            os._exit(0)  # An ordinary exit would wait on the blocked stream for ever.

    def _run(self) -> None:
        with suppress(OSError):
            while (line := self._lines.get()) is not None:
                print(printable(line), flush=True)
            return
        # Nobody reads any more. Python's own last flush must not fail too.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
