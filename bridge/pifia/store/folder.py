"""The data folder: where it is, who holds it, and the pairing secret in it."""

import os
import secrets
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path

from pifia.store import files, layout, lock, swapping
from pifia.store.backups import Backups
from pifia.store.journal import Journal
from pifia.store.packs import PackFile
from pifia.store.settings import Settings
from pifia.store.tickets import Tickets
from pifia_schemas.base import MEGABYTE
from pifia_schemas.errors import ConflictError, InvalidError, NotFoundError, PifiaError, reason
from pifia_schemas.lang import Message

# No 0, O, 1 or I: the code is sometimes read aloud or copied by eye.
_ALPHABET = "23456789ABCDEFGHJKLMNPQRSTUVWXYZ"


class DataFolder:
    def __init__(self, path: Path | None = None) -> None:
        if path is None:
            from platformdirs import user_data_path

            path = user_data_path("pifia", appauthor=False)
        self.path = path
        self.journal_file = path / layout.JOURNAL
        self.secret_file = path / "secret"
        self.settings_file = path / layout.SETTINGS
        self.own_packs = path / layout.PACKS
        self.roster_file = path / layout.ROSTER
        self.backups = Backups(path)
        self.tickets = Tickets(self.backups.scratch / "tickets")
        self.notices: list[Message] = []
        """What had to be done to open it, which the GM should hear of."""
        self._last_secret: str | None = None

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
        with self.hold(), closing(Journal.open(self.journal_file, self._back_up_old_format)) as journal:
            if journal.log_set_aside:
                self.notices.append(Message("cli.log_set_aside", file=journal.log_set_aside))
            yield journal

    @contextmanager
    def hold(self) -> Iterator[None]:
        """Holds the folder without opening its journal, which may be damaged."""
        self._create()
        with lock.hold(self.path):
            if swapping.finish(self.path):
                self.notices.append(Message("cli.restore_finished", folder=self.backups.path))
            self.backups.clear_scratch()
            with suppress(OSError):  # Whoever noted a port has stopped.
                (self.path / "port").unlink()
            yield

    def replace_campaign(self, journal: Journal, work: Path) -> Path | None:
        """`swapping.swap`, for a folder that is claimed."""
        journal.close()
        try:
            return swapping.swap(self.path, work)
        finally:
            # Half-way there may be no journal, and opening it would start an empty one.
            if not swapping.is_unfinished(self.path):
                journal.reopen(self.journal_file)

    def set_campaign_aside(self) -> None:
        """Keeps it among the backups, as a restore would, and leaves none in its place."""
        with self.hold():
            work = self.backups.new_work_folder()
            (work / swapping.NEW).mkdir()
            swapping.swap(self.path, work)
            (self.path / layout.KEEPER).unlink(missing_ok=True)  # A tabletop's copy is now the newer.

    def _back_up_old_format(self) -> None:
        from pifia.store.carrying import keep_backup  # Slow to import, and seldom needed.

        try:
            file = keep_backup(self.path, "before-upgrade")
        except PifiaError as error:
            raise InvalidError("errors.upgrade_needs_backup", cause=error.message) from None
        self.notices.append(Message("cli.backed_up_before_upgrade", file=file))

    def read_journal(self) -> Journal:
        if swapping.is_unfinished(self.path):
            raise ConflictError("errors.restore_unfinished", folder=self.path)
        if not files.exists(self.journal_file):
            raise NotFoundError("errors.no_journal", folder=self.path)
        return Journal.read_only(self.journal_file)

    def _create(self) -> None:
        try:
            self.path.mkdir(mode=0o700, parents=True, exist_ok=True)
        except OSError as error:
            raise InvalidError("errors.data_unwritable", folder=self.path, reason=reason(error)) from None

    def secret(self) -> str:
        """`PIFIA_SECRET`, or else the stored secret, which is made on first use."""
        if (override := os.environ.get("PIFIA_SECRET")) is not None:
            if not override.strip():
                raise InvalidError("errors.empty_secret")
            return override
        if files.exists(self.secret_file):
            stored = files.read_text(self.secret_file, MEGABYTE)
            if stored.strip():
                self._last_secret = stored.strip()
                return self._last_secret
        elif self._last_secret and not files.exists(self.journal_file):
            # The whole folder has gone. A new code would disconnect everyone before they could be told.
            return self._last_secret
        return self.new_secret()

    def new_secret(self) -> str:
        self._create()
        secret = "-".join("".join(secrets.choice(_ALPHABET) for _ in range(5)) for _ in range(5))
        files.write(self.secret_file, f"{secret}\n", mode=0o600)
        self._last_secret = secret
        return secret
