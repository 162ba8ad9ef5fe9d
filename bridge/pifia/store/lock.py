"""Holding a data folder against a second Pifia. The hold ends with the process, however that ends."""

import os
import sqlite3
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager, suppress
from pathlib import Path

from pifia_schemas.errors import ConflictError, InvalidError, reason


@contextmanager
def hold(folder: Path) -> Iterator[None]:
    with _lock_file(folder), _lock_folder(folder):
        yield


@contextmanager
def _lock_file(folder: Path) -> Iterator[None]:
    """SQLite's lock on an empty file works alike on every system, and every release of Pifia respects it."""
    file = folder / "lock"
    try:
        if not file.exists():
            file.touch()
        try:
            db = _exclusive(file)
        except sqlite3.Error as error:
            if error.sqlite_errorcode not in (sqlite3.SQLITE_NOTADB, sqlite3.SQLITE_CORRUPT):
                raise
            os.truncate(file, 0)  # SQLite got as far as reading it, so nobody holds it.
            db = _exclusive(file)
    except OSError as error:
        raise InvalidError("errors.data_unwritable", folder=folder, reason=reason(error)) from None
    except sqlite3.Error as error:
        if error.sqlite_errorcode == sqlite3.SQLITE_BUSY:
            raise ConflictError("errors.data_in_use", folder=folder) from None
        if os.access(folder, os.W_OK):
            raise InvalidError("errors.bad_lock", file=file, detail=str(error)) from None
        raise InvalidError("errors.data_unwritable", folder=folder, reason=str(error)) from None
    with closing(db):
        yield


def _exclusive(file: Path) -> sqlite3.Connection:
    db = sqlite3.connect(file, timeout=0.2, isolation_level=None)
    try:
        db.executescript("PRAGMA journal_mode = OFF; BEGIN EXCLUSIVE")
    except sqlite3.Error:
        db.close()
        raise
    return db


@contextmanager
def _lock_folder(folder: Path) -> Iterator[None]:
    """This one outlasts the deletion of `lock`. Windows has no such lock, but won't delete an open file."""
    with ExitStack() as stack:
        # Some network disks can't lock a folder either, and make do with the file.
        with suppress(ImportError, OSError):
            import fcntl

            descriptor = os.open(folder, os.O_RDONLY)
            stack.callback(os.close, descriptor)
            try:
                fcntl.flock(descriptor, fcntl.LOCK_EX | fcntl.LOCK_NB)
            except BlockingIOError:
                raise ConflictError("errors.data_in_use", folder=folder) from None
        yield
