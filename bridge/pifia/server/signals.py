"""Being told to stop."""

import asyncio
import signal
import sys
import time
from collections.abc import Callable
from contextlib import suppress

# CTRL_CLOSE_EVENT, CTRL_LOGOFF_EVENT and CTRL_SHUTDOWN_EVENT.
_WINDOWS_CLOSING = (2, 5, 6)
_WINDOWS_PATIENCE_SECONDS = 20

_windows_handlers: list[object] = []
"""Windows calls them for as long as the process lives, so they must not be collected."""


def stop_signal() -> asyncio.Event:
    """An event that is set when the user or the system asks the process to end, or its terminal closes."""
    stop, loop = asyncio.Event(), asyncio.get_running_loop()

    def ask_to_stop(*_: object) -> None:
        with suppress(RuntimeError):  # The loop has closed, so it is stopping already.
            loop.call_soon_threadsafe(stop.set)

    try:
        loop.add_signal_handler(signal.SIGINT, stop.set)
    except NotImplementedError:  # Windows
        signal.signal(signal.SIGINT, ask_to_stop)
    # These outlast the loop, since a closing terminal may send a second while the journal is being closed.
    for name in ("SIGTERM", "SIGHUP", "SIGBREAK"):
        number = getattr(signal, name, None)
        under_nohup = name == "SIGHUP" and number and signal.getsignal(number) is signal.SIG_IGN
        if number and not under_nohup:
            signal.signal(number, ask_to_stop)
    if sys.platform == "win32":
        import ctypes

        handler = ctypes.WINFUNCTYPE(ctypes.c_int, ctypes.c_uint)(console_handler(ask_to_stop))
        _windows_handlers.append(handler)
        ctypes.windll.kernel32.SetConsoleCtrlHandler(handler, True)
    return stop


def console_handler(ask_to_stop: Callable[[], None]) -> Callable[[int], bool]:
    """What Windows calls, in a thread of its own, when something happens to the console's window."""

    def handle(event: int) -> bool:
        if event not in _WINDOWS_CLOSING:
            return False  # Ctrl+C and Ctrl+Break go on to Python's own handler.
        ask_to_stop()
        # Windows ends the process as soon as this returns, so it waits for the process to end by itself.
        time.sleep(_WINDOWS_PATIENCE_SECONDS)
        return True

    return handle
