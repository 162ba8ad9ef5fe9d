"""Telling whose write-ahead log a `-wal` file is.

SQLite replays whatever log lies beside a database. If a GM copies an old journal over one that crashed, that
brings back the events that they wanted gone, or mixes the pages of two journals. So a journal carries a
random mark, which changes at every checkpoint, and each log begins by repeating the mark of the file that it
continues.

The mark is SQLite's schema cookie. It has a fixed place in the first page, it may be any number, and SQLite
changes it in the copies that it makes itself. The layouts are at https://sqlite.org/fileformat.html.
"""

import secrets
import sqlite3
import struct
from dataclasses import dataclass
from pathlib import Path

MAGIC = (b"\x37\x7f\x06\x82", b"\x37\x7f\x06\x83")

# A journal that was never marked has a small cookie: the number of changes to its schema.
_MARKS = range(2**24, 2**30)
_HEADER = struct.Struct(">8xI4x8s8x")  # The page size and the salt.
_FRAME = struct.Struct(">II8s8x40xI")  # The page's number, whether it commits, the salt, and page 1's cookie.
_FRAME_HEADER_SIZE = 24


def turn_over(db: sqlite3.Connection) -> None:
    """Moves the log into the journal's file, and begins the next one with the old mark and a new one."""
    db.execute("PRAGMA wal_checkpoint(PASSIVE)").fetchall()
    (mark,) = db.execute("PRAGMA schema_version").fetchone()
    db.execute(f"PRAGMA schema_version = {mark}")
    db.execute(f"PRAGMA schema_version = {secrets.choice(_MARKS)}")


@dataclass(frozen=True)
class Log:
    """What a `-wal` file says about its journal."""

    cookies: frozenset[int]
    marked: bool
    """Whether `turn_over` began it. Release 0.1 marked nothing."""

    def disowns(self, cookie: int) -> bool:
        """Whether it certainly does not continue a file that has this cookie."""
        if self.marked:
            return cookie not in self.cookies
        return cookie in _MARKS and bool(self.cookies) and max(self.cookies) < _MARKS.start


def read(file: Path) -> Log | None:
    """None if there is nothing in it to replay."""
    try:
        stream = file.open("rb")
    except FileNotFoundError:
        return None
    frames = []
    with stream:
        header = stream.read(_HEADER.size)
        if len(header) < _HEADER.size or not header.startswith(MAGIC):
            return None
        page_size, salt = _HEADER.unpack(header)
        while len(start := stream.read(_FRAME.size)) == _FRAME.size:
            page, commits, frame_salt, cookie = _FRAME.unpack(start)
            if frame_salt != salt:
                break  # The rest is left over from an earlier log.
            frames.append((page, commits, cookie))
            stream.seek(_HEADER.size + len(frames) * (_FRAME_HEADER_SIZE + page_size))
    if not frames:
        return None
    first_page, first_commits, _ = frames[0]
    cookies = frozenset(cookie for page, _, cookie in frames if page == 1)
    return Log(cookies, marked=first_page == 1 and bool(first_commits))
