"""Opening the console."""

import os
import threading
from sys import platform
from urllib.parse import quote

from pifia.server import HOST


def console_url(port: int, secret: str | None) -> str:
    """The secret goes in the fragment, which a browser never sends."""
    return f"http://{HOST}:{port}/" + (f"#secret={quote(secret, errors='replace')}" if secret else "")


def ticket_url(port: int, ticket: str | None) -> str:
    """The address for a command line or a log, where the secret must not be."""
    return console_url(port, None) + (f"#ticket={ticket}" if ticket else "")


def open_in_browser(url: str) -> threading.Thread:
    """In a thread, because some browsers hold their caller until they close."""

    def open_it() -> None:
        # With no desktop, Python would start a text browser on top of our own output.
        if platform != "linux" or any(map(os.environ.get, ("DISPLAY", "WAYLAND_DISPLAY", "BROWSER"))):
            import webbrowser

            webbrowser.open(url)

    thread = threading.Thread(target=open_it, daemon=True)
    thread.start()
    return thread
