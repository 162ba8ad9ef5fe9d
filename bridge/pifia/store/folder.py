"""The data folder: where it is, who holds it, and the pairing secret in it."""

import os
import secrets
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path

from pifia.store import files
from pifia.store.journal import Journal
from pifia.store.packs import PackFile
from pifia.store.settings import Settings
from pifia_schemas.base import MEGABYTE
from pifia_schemas.errors import ConflictError, InvalidError, NotFoundError, reason

# No 0, O, 1 or I: the code is sometimes read aloud or copied by eye.
_ALPHABET = "23456789ABCDEFGHJKLMNPQRSTUVWXYZ"


class DataFolder:
    def __init__(self, path: Path | None = None) -> None:
        if path is None:
            from platformdirs import user_data_path

            path = user_data_path("pifia", appauthor=False)
        self.path = path
        self.journal_file = path / "journal.sqlite"
        self.secret_file = path / "secret"
        self.settings_file = path / "settings.json"
        self.own_packs = path / "packs"
        self.roster_file = path / "roster.json"

    def settings(self) -> Settings:
        return Settings.load(self.settings_file)

    def pack_file(self, choice: str | None) -> PackFile:
        """The pack that was asked for, or else the one picked in the console, with the GM's changes."""
        return PackFile(choice or self.settings().pack, self.own_packs)

    def note_port(self, port: int) -> None:
        """So that starting Pifia a second time can find the first."""
        with suppress(OSError):
            (self.path / "port").write_text(str(port))

    def noted_port(self) -> int | None:
        with suppress(OSError, ValueError):
            return int((self.path / "port").read_text())
        return None

    @contextmanager
    def claim(self) -> Iterator[Journal]:
        """Holds the folder against a second bridge, and opens its journal."""
        self._create()
        with self._lock(), closing(Journal.open(self.journal_file)) as journal:
            yield journal

    def read_journal(self) -> Journal:
        if not files.exists(self.journal_file):
            raise NotFoundError("errors.no_journal", folder=self.path)
        return Journal.read_only(self.journal_file)

    def _create(self) -> None:
        try:
            self.path.mkdir(mode=0o700, parents=True, exist_ok=True)
        except OSError as error:
            raise InvalidError("errors.data_unwritable", folder=self.path, reason=reason(error)) from None

    @contextmanager
    def _lock(self) -> Iterator[None]:
        # SQLite's file lock works alike on every system, and dies with the process however that ends.
        file = self.path / "lock"
        try:
            if not file.exists():
                file.touch()
            db = sqlite3.connect(file, timeout=0.2, isolation_level=None)
        except (OSError, sqlite3.Error) as error:
            cause = reason(error) if isinstance(error, OSError) else str(error)
            raise InvalidError("errors.data_unwritable", folder=self.path, reason=cause) from None
        with closing(db):
            try:
                db.executescript("PRAGMA journal_mode = OFF; BEGIN EXCLUSIVE")
            except sqlite3.Error as error:
                if error.sqlite_errorcode == sqlite3.SQLITE_BUSY:
                    raise ConflictError("errors.data_in_use", folder=self.path) from None
                raise InvalidError("errors.data_unwritable", folder=self.path, reason=str(error)) from None
            yield

    def secret(self) -> str:
        """`PIFIA_SECRET`, or else the stored secret, which is made on first use."""
        if (override := os.environ.get("PIFIA_SECRET")) is not None:
            if not override.strip():
                raise InvalidError("errors.empty_secret")
            return override
        if files.exists(self.secret_file):
            stored = files.read_text(self.secret_file, MEGABYTE)
            if stored.strip():
                return stored.strip()
        return self.new_secret()

    def new_secret(self) -> str:
        self._create()
        secret = "-".join("".join(secrets.choice(_ALPHABET) for _ in range(5)) for _ in range(5))
        files.write(self.secret_file, f"{secret}\n", mode=0o600)
        return secret
