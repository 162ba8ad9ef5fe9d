"""Looking a journal over before anything is written to it."""

import os
import re
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path

from pifia.store import wal
from pifia_schemas.errors import JournalError
from pifia_schemas.lang import Message

APPLICATION_ID = int.from_bytes(b"PIFI")

_TABLES = {"resolutions", "instances", "cases", "questions"}
_SMALLEST_PAGE = 512


def vet(file: Path, newest: int, *, alone: bool = False) -> int:
    """Returns the file's format, 0 for a new one. `alone` leaves its log out."""
    if not file.exists():
        return 0
    damaged = JournalError("errors.journal_damaged", file=file)
    if _would_lose_data(file):
        raise damaged
    with explained(file), closing(look_at(file, alone=alone)) as db:
        owner, version = (db.execute(f"PRAGMA {n}").fetchone()[0] for n in ("application_id", "user_version"))
        if version > newest:
            raise JournalError("errors.journal_newer", file=file)
        names = {name for (name,) in db.execute("SELECT name FROM sqlite_master")}
        if version == 0 and not names:
            return 0
        if owner != APPLICATION_ID or version < 1 or not names >= _TABLES:
            raise damaged
        if not _is_sealed(file) and db.execute("PRAGMA quick_check(1)").fetchone()[0] != "ok":
            raise damaged
        return int(version)


def has_foreign_log(file: Path) -> bool:
    """Whether the `-wal` beside it was written for another journal. In any doubt, it was not."""
    log = wal.read(beside(file, "wal"))
    if log is None:
        return False
    if not file.exists():
        return True
    # A file that can't be read alone may be one that a crash caught in a checkpoint, and needs its log.
    cookie = _pragma(file, "schema_version", alone=True)
    if not isinstance(cookie, int):
        return False
    suspect = log.disowns(cookie) or (not log.marked and not is_sound(file, alone=False))
    # A log that has changed meanwhile is a running bridge's.
    return suspect and is_sound(file, alone=True) and wal.read(beside(file, "wal")) == log


def is_sound(file: Path, *, alone: bool) -> bool:
    """Reads every page, and compares every index with its table."""
    return _pragma(file, "integrity_check(1)", alone=alone) == "ok"


def _pragma(file: Path, name: str, *, alone: bool) -> object:
    """None if the file is too damaged to say."""
    with explained(file):
        try:
            with closing(look_at(file, alone=alone)) as db:
                return db.execute(f"PRAGMA {name}").fetchone()[0]
        except (sqlite3.Error, UnicodeDecodeError) as error:
            if is_damage(error):
                return None
            raise


def require_writable(file: Path) -> None:
    """SQLite would quietly open it read-only, and leave read-only side files behind."""
    for path in (file.parent, file, beside(file, "wal"), beside(file, "shm")):
        if path.exists() and not os.access(path, os.W_OK):
            raise JournalError(
                "errors.data_unwritable", folder=path, reason=Message("errors.reason_forbidden")
            )


def look_at(file: Path, *, alone: bool = False) -> sqlite3.Connection:
    # `immutable` keeps SQLite from replaying a log, and from making its side files where there is none.
    mode = "mode=ro" if beside(file, "wal").exists() and not alone else "immutable=1"
    # SQLite takes a Windows network share only as a path, not as the URI's host.
    uri = re.sub("^file://(?!/)", "file:////", file.resolve().as_uri())
    return sqlite3.connect(f"{uri}?{mode}", uri=True, isolation_level=None)


def seal(file: Path) -> None:
    """Notes the size and date of a cleanly closed file, so that the next start need not check every page."""
    beside(file, "checked").write_bytes(_fingerprint(file))


def is_damage(error: Exception) -> bool:
    code = getattr(error, "sqlite_errorcode", sqlite3.SQLITE_CORRUPT) & 0xFF
    return code in (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB, sqlite3.SQLITE_ERROR)


@contextmanager
def explained(file: Path | None) -> Iterator[None]:
    try:
        yield
    except (sqlite3.Error, UnicodeDecodeError) as error:
        key = "errors.journal_damaged" if is_damage(error) else "errors.journal_unopened"
        raise JournalError(key, file=file, detail=str(error)) from None


def beside(file: Path, suffix: str) -> Path:
    return file.with_name(f"{file.name}-{suffix}")


def _would_lose_data(file: Path) -> bool:
    """SQLite would silently start afresh from a truncated file, and ignore a log whose header is damaged."""
    start = b""
    with suppress(FileNotFoundError), beside(file, "wal").open("rb") as log:
        start = log.read(4)
    if start and start not in wal.MAGIC:
        return True
    size = file.stat().st_size
    return size < _SMALLEST_PAGE and bool(size or start or beside(file, "checked").exists())


def _is_sealed(file: Path) -> bool:
    with suppress(OSError):
        return not beside(file, "wal").exists() and beside(file, "checked").read_bytes() == _fingerprint(file)
    return False


def _fingerprint(file: Path) -> bytes:
    status = file.stat()
    return f"{status.st_size} {status.st_mtime_ns}".encode()
