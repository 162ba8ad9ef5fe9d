"""One-time tickets, which the console trades for the pairing code.

An address that Pifia opens shows in the browser's command line, where any user of the computer can read it.
A ticket there is worthless a moment later. Tickets are files, so that a second `pifia` can issue one for the
first: whoever can write to the data folder could read the code anyway.
"""

import secrets
import time
from contextlib import suppress
from hashlib import sha256
from pathlib import Path

LIFE_SECONDS = 300


class Tickets:
    def __init__(self, folder: Path) -> None:
        self._folder = folder

    def issue(self) -> str | None:
        """None if the folder can't be written. The console then asks for the code."""
        ticket = secrets.token_urlsafe(24)
        try:
            self._folder.mkdir(mode=0o700, parents=True, exist_ok=True)
            self._file(ticket).touch()
        except OSError:
            return None
        return ticket

    def redeem(self, ticket: str) -> bool:
        file = self._file(ticket)
        with suppress(OSError):
            age = time.time() - file.stat().st_mtime
            file.unlink()
            return age < LIFE_SECONDS
        return False

    def _file(self, ticket: str) -> Path:
        # A hash, so that a listing gives no ticket away and no ticket can name another file.
        return self._folder / sha256(ticket.encode(errors="replace")).hexdigest()
