"""Printing that can't hold up a game.

A write to the terminal blocks while a Windows console has text selected, or when a pipe is full.
"""

import os
import sys
import threading
from collections import deque
from collections.abc import Callable

from pifia_schemas.text.plain import printable

_MOST_WAITING = 10_000
# Waking this thread for every line would take the interpreter from the game at its busiest moment.
_PAUSE_SECONDS = 0.1


class Printer:
    def __init__(self) -> None:
        # If the terminal is far behind, the oldest lines go. The journal has them anyway.
        self._lines: deque[Callable[[], str]] = deque(maxlen=_MOST_WAITING)
        self._finishing = threading.Event()
        self._thread = threading.Thread(target=self._run, daemon=True)
        self._thread.start()

    def print(self, line: Callable[[], str]) -> None:
        """The line is put into words later, once the reply has left."""
        self._lines.append(line)

    def finish(self) -> None:
        self._finishing.set()
        self._thread.join(1)
        if self._thread.is_alive():
            os._exit(0)  # An ordinary exit would wait on the blocked stream for ever.

    def _run(self) -> None:
        while not self._finishing.wait(_PAUSE_SECONDS):
            self._flush()
        self._flush()

    def _flush(self) -> None:
        if lines := [self._lines.popleft()() for _ in range(len(self._lines))]:
            print_if_read("\n".join(lines))


def print_if_read(text: str) -> None:
    """A terminal that has gone is no reason for the bridge to fail."""
    try:
        print(printable(text), flush=True)
    except OSError:
        # Python's own last flush must not fail too.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
