"""The journal's SQLite file: opening it, migrating it, and its transactions."""

import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any, Self, TypeVar

from pydantic import BaseModel, ValidationError

from pifia.store.vetting import APPLICATION_ID, explained, is_damage, look_at, require_writable, seal, vet
from pifia_schemas.errors import JournalError

M = TypeVar("M", bound=BaseModel)

MIGRATIONS = ["schema.sql", "format_2.sql"]
"""The script at index n takes a journal from format n to n + 1. Released scripts never change."""
FORMAT = len(MIGRATIONS)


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
        require_writable(file)
        version = vet(file, FORMAT)
        with explained(file):
            journal = cls(sqlite3.connect(file, isolation_level=None, timeout=1), file)
        try:
            with explained(file):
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
        vet(file, FORMAT)
        with explained(file):
            return cls(look_at(file), file)

    def close(self) -> None:
        with suppress(sqlite3.Error, OSError):
            self._db.close()
            if self._file and self._sealable:
                seal(self._file)

    def _migrate(self, version: int) -> None:
        for number, name in enumerate(MIGRATIONS[version:], version + 1):
            script = Path(__file__).with_name(name).read_text("utf-8")
            stamps = f"PRAGMA application_id = {APPLICATION_ID}; PRAGMA user_version = {number};"
            with explained(self._file):
                self._db.executescript(f"BEGIN; {script} {stamps} COMMIT;")

    @property
    def changes(self) -> int:
        """How many rows have been written since it was opened."""
        return self._db.total_changes

    def rows(self, sql: str, *args: object) -> list[Any]:
        try:
            return self._db.execute(sql, args).fetchall()
        except (sqlite3.Error, UnicodeDecodeError) as error:
            raise self._failure(error) from None

    def load(self, model: type[M], body: str) -> M:
        try:
            return model.model_validate_json(body)
        except ValidationError as error:
            raise self._failure(error) from None

    def _failure(self, error: Exception) -> JournalError:
        self._sealable = False
        if is_damage(error):
            return JournalError("errors.journal_broke", file=self._file)
        return JournalError("errors.journal_failed", detail=str(error))

    @contextmanager
    def transaction(self) -> Iterator[None]:
        """All of it is on the disk when the block ends, or none of it is."""
        self.rows("BEGIN")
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
