"""The journal's SQLite file: opening it, migrating it, and its transactions."""

import math
import os
import secrets
import sqlite3
import time
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import AbstractContextManager, closing, contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Self, TypeVar
from weakref import WeakKeyDictionary

from pydantic import BaseModel, ValidationError

from pifia.store import pacing, wal
from pifia.store.vetting import (
    APPLICATION_ID,
    beside,
    explained,
    has_foreign_log,
    is_damage,
    look_at,
    require_writable,
    seal,
    vet,
)
from pifia_schemas.errors import JournalError

M = TypeVar("M", bound=BaseModel)

MIGRATIONS = ["schema.sql", "format_2.sql", "format_3.sql"]
"""The script at index n takes a journal from format n to n + 1. Released scripts never change."""
FORMAT = len(MIGRATIONS)

WorldKey = str | bytes
"""What a world's rows are kept under. See `format_3.sql`."""

# About a hundred events, or the thousand pages after which SQLite would make a checkpoint by itself.
_CHANGES_PER_LOG = 300
_BYTES_PER_CHANGE = 4096


class Journal:
    def __init__(self, connection: sqlite3.Connection, file: Path | None = None) -> None:
        self.log_set_aside: Path | None = None
        """Where opening it put a `-wal` that was another journal's."""
        self.epoch: str | None = None
        """Names this opening of the file. An event's id can only recur in another, after a restore."""
        self.late_readings = WeakKeyDictionary[object, dict[int, tuple[int, str]]]()
        """Each `LateReading` under way, with the old rows of the instances changed since it began."""
        self.revisions = Counter[str]()
        """By world: how often its events or its tracker have been changed since the file was opened."""
        self.marks = Counter[str]()
        """The same, for marking its events as offered or acked."""
        self.without_a_tracker = set[str]()
        """The worlds that have been found so. Every roll asks, and no rollback can make it untrue."""
        self.open_to_threads = False
        """Whether they may use it in turn. A connection that a program has made may not allow that."""
        self.on_long_log: Callable[[], None] | None = None
        """For a shell that picks its own moment to `turn_over`. Otherwise the write that fills it does so."""
        self._db = connection
        self._cursor = connection.cursor()
        self._file = file
        self._sealable = False
        self._turn_over_at = math.inf
        self._place: _Place | None = None
        self._keys: dict[str, WorldKey] | None = None

    @classmethod
    def in_memory(cls, version: int | None = None) -> Self:
        """An empty one, of the newest format unless `version` names another."""
        journal = cls._connect(None)
        journal._migrate(0, version)
        return journal

    @classmethod
    def open(cls, file: Path, before_migrating: Callable[[], object] = lambda: None) -> Self:
        """Creates or migrates it as needed. One that is damaged or too new is refused before any write."""
        require_writable(file)
        foreign_log = has_foreign_log(file)
        version = vet(file, len(MIGRATIONS), alone=foreign_log)
        set_aside = _set_log_aside(file) if foreign_log else None
        if 0 < version < len(MIGRATIONS):
            before_migrating()
        with explained(file):
            journal = cls._connect(file)
        try:
            journal._start_writing(file, version)
        except JournalError:
            journal.close()
            raise
        journal.log_set_aside = set_aside
        return journal

    @classmethod
    def read_only(cls, file: Path) -> Self:
        """Works while a bridge is writing to it."""
        foreign_log = has_foreign_log(file)
        vet(file, len(MIGRATIONS), alone=foreign_log)
        with explained(file):
            return cls(look_at(file, alone=foreign_log), file)

    @classmethod
    @contextmanager
    def snapshot(cls, file: Path) -> Iterator[Self]:
        """One moment of a journal that a running bridge has open, and so has vetted."""
        with explained(file):
            journal = cls(look_at(file), file)
        with closing(journal), journal.transaction():
            yield journal

    @classmethod
    def _connect(cls, file: Path | None) -> Self:
        db = sqlite3.connect(file or ":memory:", isolation_level=None, timeout=1, check_same_thread=False)
        journal = cls(db, file)
        journal.open_to_threads = True
        return journal

    def _start_writing(self, file: Path, version: int) -> None:
        with explained(file):
            # An event touches a page of each table and index, and small pages are quicker to write.
            self._db.execute("PRAGMA page_size = 1024")  # Only a new file takes it.
            # In KiB. Play touches few pages, however many exist.
            self._db.execute("PRAGMA cache_size = -500")
            # macOS's plain fsync stops short of the disk; elsewhere fullfsync does nothing.
            for pragma in ("journal_mode = WAL", "wal_autocheckpoint = 0", "fullfsync = ON"):
                self._db.execute(f"PRAGMA {pragma}")
            # Nobody has been promised anything yet, so only the checkpoints need wait for the disk.
            self._db.execute("PRAGMA synchronous = NORMAL")
            wal.turn_over(self._db)
            self._migrate(version)
            # This puts a new mark in the file itself, which sets it apart from every copy made so far.
            wal.turn_over(self._db)
            self._db.execute("PRAGMA synchronous = FULL")
        self.epoch = secrets.token_hex(6)
        self._sealable = True
        self._turn_over_at = self._db.total_changes + _CHANGES_PER_LOG
        self._place = _Place(file)

    def close(self) -> None:
        sound = self._sealable and self._place is not None and self._place.holds_it()
        self._sealable = False
        if sound:
            self.turn_over()  # A copy of today's log must not pass for the closed file's.
        with suppress(sqlite3.Error, OSError):
            self._cursor.close()
            self._db.close()
            if self._file and sound:
                seal(self._file)

    def reopen(self, file: Path) -> None:
        """After `close`, carries on with whatever journal is there by then. Every world holds this object."""
        vars(self).update(vars(Journal.open(file)), on_long_log=self.on_long_log)

    def _migrate(self, version: int, last: int | None = None) -> None:
        for number, name in enumerate(MIGRATIONS[version:last], version + 1):
            script = (Path(__file__).parent / name).read_text("utf-8")
            stamps = f"PRAGMA application_id = {APPLICATION_ID}; PRAGMA user_version = {number};"
            with explained(self._file):
                self._db.executescript(f"BEGIN; {script} {stamps} COMMIT;")

    @property
    def changes(self) -> int:
        """How many rows have been written since it was opened."""
        return self._db.total_changes

    def rows(self, sql: str, *args: object) -> list[Any]:
        try:
            rows = self._cursor.execute(sql, args).fetchall()
        except (sqlite3.Error, UnicodeDecodeError) as error:
            raise self._failure(error) from None
        if self._db.total_changes >= self._turn_over_at and not self._db.in_transaction:
            self._turn_over_at = math.inf
            (self.on_long_log or self.turn_over)()
        return rows

    def write_each(self, sql: str, rows: Iterable[Sequence[object]]) -> None:
        """Inside a transaction."""
        try:
            self._cursor.executemany(sql, rows)
        except sqlite3.Error as error:
            raise self._failure(error) from None

    def count_row(self, size: int) -> None:
        """A long one counts as several changes, or a few dozen would make a log that is slow to turn over."""
        self._turn_over_at -= size // _BYTES_PER_CHANGE

    def turn_over(self) -> None:
        """Makes a checkpoint, and starts a new log."""
        with suppress(sqlite3.Error):  # All that was committed is safe in the log, which can wait.
            self._turn_over_at = self._db.total_changes + _CHANGES_PER_LOG
            wal.turn_over(self._db)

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

    def transaction(self) -> AbstractContextManager[None]:
        """All of it is on the disk when the block ends, or none of it is."""
        if self._place and not self._place.holds_it():
            raise JournalError("errors.journal_gone", file=self._file)
        return _Transaction(self, self._db)

    def copy_to(self, file: Path) -> None:
        """Writes it whole to a new file. Inside a transaction, it is written as that sees it."""
        pages = pacing.STEP_BYTES // self.rows("PRAGMA page_size")[0][0]
        with file.open("xb") as same_file, explained(file), closing(sqlite3.connect(file)) as copy:
            copy.executescript("PRAGMA journal_mode = OFF; PRAGMA synchronous = OFF")
            self._db.backup(copy, pages=pages, progress=lambda *_: pacing.sync(same_file))

    def worlds(self) -> list[str]:
        """The names of those that have events."""
        # One index look-up for each world, however many events they have.
        keys: list[WorldKey] = []
        after = "SELECT min(world) FROM resolutions WHERE world > ?"
        while (key := self.rows(after, keys[-1] if keys else "")[0][0]) is not None:
            keys.append(key)
        names = {key: name for name, key in self._given_keys().items()}
        return sorted(name for key in keys if isinstance(name := names.get(key, key), str))

    def key_of(self, world: str) -> WorldKey:
        if self._keys is None:  # Every statement asks, so they are read only once.
            self._keys = self._given_keys()
        return self._keys.get(world, world)

    def name_worlds(self, names: dict[WorldKey, str]) -> None:
        self._keys = None
        self.revisions.update(names.values())
        with self.transaction():
            for key, name in names.items():
                self.rows("REPLACE INTO world_keys VALUES (?, ?)", key, name)

    def _given_keys(self) -> dict[str, WorldKey]:
        # A journal that is only being read may be of an older format.
        if not self.rows("SELECT 1 FROM sqlite_master WHERE name = 'world_keys'"):
            return {}
        return dict(self.rows("SELECT name, key FROM world_keys WHERE name IS NOT NULL"))


class _Place:
    """Where an open journal is. SQLite would go on writing to deleted files, and report success."""

    def __init__(self, file: Path) -> None:
        status, log = file.stat(), beside(file, "wal")
        self._name, self._identity = str(file), (status.st_dev, status.st_ino)
        self._log = str(log) if log.exists() else None

    def holds_it(self) -> bool:
        # The log gets no `stat`: after one, Linux updates its times on the next write, which slows each roll.
        if self._log and not os.access(self._log, os.F_OK):
            return False
        try:
            status = os.stat(self._name)  # noqa: PTH116 (every event asks, and a Path takes twice as long)
        except OSError:
            return False
        return (status.st_dev, status.st_ino) == self._identity


@dataclass(slots=True)
class _Transaction:
    journal: Journal
    db: sqlite3.Connection

    def __enter__(self) -> None:
        self.journal.rows("BEGIN")

    def __exit__(self, failure: type[BaseException] | None, *_: object) -> None:
        try:
            if failure is None:
                self.journal.rows("COMMIT")
        finally:
            if self.db.in_transaction:
                self.journal.rows("ROLLBACK")


def _set_log_aside(file: Path) -> Path:
    kept = beside(file, f"wal.{time.strftime('%Y-%m-%d-%H%M%S')}-{secrets.token_hex(2)}.stale")
    beside(file, "shm").unlink(missing_ok=True)  # Only an index of the log.
    return beside(file, "wal").rename(kept)
