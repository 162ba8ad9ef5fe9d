"""The journal's SQLite file: vetting it, opening it and its transactions."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from typing import Any, Self, TypeVar

from pydantic import ValidationError

from pifia_schemas.base import Model
from pifia_schemas.errors import JournalError

M = TypeVar("M", bound=Model)

APPLICATION_ID = int.from_bytes(b"PIFI")
MIGRATIONS = ["schema.sql"]
"""The script at index n takes a journal from format n to n + 1. Released scripts never change."""
FORMAT = len(MIGRATIONS)
_SMALLEST_PAGE = 512


class Journal:
    def __init__(self, connection: sqlite3.Connection, file: Path | None = None) -> None:
        self._db = connection
        self._file = file
        self._sealable = False

    @classmethod
    def in_memory(cls) -> Self:
        journal = cls(sqlite3.connect(":memory:", isolation_level=None))
        journal._migrate(0)
        return journal

    @classmethod
    def open(cls, file: Path) -> Self:
        """Creates or migrates it as needed. One that is damaged or too new is refused before any write."""
        version = _vet(file)
        with _explained(file):
            journal = cls(sqlite3.connect(file, isolation_level=None, timeout=1), file)
        try:
            with _explained(file):
                # macOS's plain fsync stops short of the disk; elsewhere fullfsync does nothing.
                for pragma in ("journal_mode = WAL", "synchronous = FULL", "fullfsync = ON"):
                    journal._db.execute(f"PRAGMA {pragma}")
            journal._migrate(version)
        except JournalError:
            journal.close()
            raise
        journal._sealable = True
        return journal

    @classmethod
    def read_only(cls, file: Path) -> Self:
        """Works while a bridge is writing to it."""
        _vet(file)
        with _explained(file):
            return cls(sqlite3.connect(f"{file.resolve().as_uri()}?mode=ro", uri=True), file)

    def close(self) -> None:
        with suppress(sqlite3.Error, OSError):
            self._db.close()
            if self._file and self._sealable:
                _seal(self._file).write_text(_fingerprint(self._file))

    def _migrate(self, version: int) -> None:
        for number, name in enumerate(MIGRATIONS[version:], version + 1):
            script = Path(__file__).with_name(name).read_text("utf-8")
            stamps = f"PRAGMA application_id = {APPLICATION_ID}; PRAGMA user_version = {number};"
            with _explained(self._file):
                self._db.executescript(f"BEGIN; {script} {stamps} COMMIT;")

    def rows(self, sql: str, *args: object) -> list[Any]:
        try:
            return self._db.execute(sql, args).fetchall()
        except sqlite3.Error as error:
            raise self._failure(error) from None

    def load(self, model: type[M], body: str) -> M:
        try:
            return model.model_validate_json(body)
        except ValidationError as error:
            raise self._failure(error) from None

    def _failure(self, error: Exception) -> JournalError:
        self._sealable = False
        return _failure(error, self._file)

    @contextmanager
    def transaction(self) -> Iterator[None]:
        """All of it is on the disk when the block ends, or none of it is."""
        self.rows("BEGIN IMMEDIATE")
        try:
            yield
            self.rows("COMMIT")
        finally:
            if self._db.in_transaction:
                self.rows("ROLLBACK")

    def worlds(self) -> list[str]:
        # One index look-up for each world, however many events they have.
        names: list[str] = []
        after = "SELECT min(world) FROM resolutions WHERE world > ?"
        while (name := self.rows(after, names[-1] if names else "")[0][0]) is not None:
            names.append(name)
        return names


def _failure(error: Exception, file: Path | None) -> JournalError:
    code = getattr(error, "sqlite_errorcode", sqlite3.SQLITE_CORRUPT) & 0xFF
    if code in (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB, sqlite3.SQLITE_ERROR):
        return JournalError("errors.journal_damaged", file=file)
    return JournalError("errors.journal_failed", detail=str(error))


@contextmanager
def _explained(file: Path | None) -> Iterator[None]:
    try:
        yield
    except (sqlite3.Error, UnicodeDecodeError) as error:
        raise _failure(error, file) from None


def _log(file: Path) -> Path:
    return file.with_name(f"{file.name}-wal")


def _seal(file: Path) -> Path:
    return file.with_name(f"{file.name}-checked")


def _fingerprint(file: Path) -> str:
    status = file.stat()
    return f"{status.st_size} {status.st_mtime_ns}"


def _vet(file: Path) -> int:
    """Returns the file's format, 0 for a new one, and writes nothing."""
    if not file.exists():
        return 0
    if 0 < file.stat().st_size < _SMALLEST_PAGE:  # SQLite would take it for an empty database.
        raise JournalError("errors.journal_damaged", file=file)
    # Reading every page would slow start-up as the journal grows, so a file that is exactly as
    # we closed it is trusted.
    sealed = False
    with suppress(OSError):
        sealed = not _log(file).exists() and _seal(file).read_bytes() == _fingerprint(file).encode()
    # Without a log to replay, `immutable` keeps SQLite from leaving its side files behind.
    uri = f"{file.resolve().as_uri()}?{'mode=ro' if _log(file).exists() else 'immutable=1'}"
    with _explained(file), closing(sqlite3.connect(uri, uri=True)) as db:
        owner, version = (db.execute(f"PRAGMA {n}").fetchone()[0] for n in ("application_id", "user_version"))
        if version > FORMAT:
            raise JournalError("errors.journal_newer", file=file)
        if version == 0 and not db.execute("SELECT 1 FROM sqlite_master").fetchone():
            return 0
        ours = owner == APPLICATION_ID and version > 0
        if not ours or not (sealed or db.execute("PRAGMA quick_check(1)").fetchone()[0] == "ok"):
            raise JournalError("errors.journal_damaged", file=file)
        return int(version)
