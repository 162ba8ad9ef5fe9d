"""Looking a journal over before anything is written to it."""

import os
import re
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path

from pifia_schemas.errors import JournalError
from pifia_schemas.lang import Message

APPLICATION_ID = int.from_bytes(b"PIFI")

_TABLES = {"resolutions", "instances", "cases", "questions"}
_SMALLEST_PAGE = 512
_LOG_MAGIC = (b"\x37\x7f\x06\x82", b"\x37\x7f\x06\x83")


def vet(file: Path, newest: int) -> int:
    """Returns the file's format, 0 for a new one."""
    if not file.exists():
        return 0
    damaged = JournalError("errors.journal_damaged", file=file)
    if _would_lose_data(file):
        raise damaged
    with explained(file), closing(look_at(file)) as db:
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


def require_writable(file: Path) -> None:
    """SQLite would quietly open it read-only, and leave read-only side files behind."""
    for path in (file.parent, file, _beside(file, "wal"), _beside(file, "shm")):
        if path.exists() and not os.access(path, os.W_OK):
            raise JournalError(
                "errors.data_unwritable", folder=path, reason=Message("errors.reason_forbidden")
            )


def look_at(file: Path) -> sqlite3.Connection:
    # Without a log to replay, `immutable` keeps SQLite from making its side files.
    mode = "mode=ro" if _beside(file, "wal").exists() else "immutable=1"
    # SQLite takes a Windows network share only as a path, not as the URI's host.
    uri = re.sub("^file://(?!/)", "file:////", file.resolve().as_uri())
    return sqlite3.connect(f"{uri}?{mode}", uri=True)


def seal(file: Path) -> None:
    """Notes the size and date of a cleanly closed file, so that the next start need not check every page."""
    _beside(file, "checked").write_bytes(_fingerprint(file))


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


def _would_lose_data(file: Path) -> bool:
    """SQLite would silently start afresh from a truncated file, and ignore a log whose header is damaged."""
    start = b""
    with suppress(FileNotFoundError), _beside(file, "wal").open("rb") as log:
        start = log.read(4)
    if start and start not in _LOG_MAGIC:
        return True
    size = file.stat().st_size
    return size < _SMALLEST_PAGE and bool(size or start or _beside(file, "checked").exists())


def _is_sealed(file: Path) -> bool:
    with suppress(OSError):
        return not _beside(file, "wal").exists() and _beside(file, "checked").read_bytes() == _fingerprint(
            file
        )
    return False


def _beside(file: Path, suffix: str) -> Path:
    return file.with_name(f"{file.name}-{suffix}")


def _fingerprint(file: Path) -> bytes:
    status = file.stat()
    return f"{status.st_size} {status.st_mtime_ns}".encode()
