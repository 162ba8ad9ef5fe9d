"""The files that make up a campaign: copying them out of a data folder, and checking some that come in."""

import os
import re
import shutil
from collections.abc import Iterator
from contextlib import closing
from pathlib import Path

from pifia.store import files, opened_packs, trackers
from pifia.store.journal import Journal
from pifia.store.layout import JOURNAL, PACKS, ROSTER, SETTINGS
from pifia.store.settings import Settings
from pifia.store.vetting import is_sound
from pifia.store.world import WorldStore
from pifia_schemas.base import MEGABYTE
from pifia_schemas.errors import InvalidError, JournalError, NotFoundError, PifiaError
from pifia_schemas.pack.loading import DEFAULT, built_in

MAX_ROSTER_BYTES = 2 * MEGABYTE

# What some system would take for a folder, a drive or a device, or would quietly drop from a name.
_UNSAFE = re.compile(r"[\\:\x00-\x1f]|^\.|[. ]$|^$|^(con|prn|aux|nul|com\d|lpt\d) *(\.|$)", re.IGNORECASE)
_SHAPE = """SELECT item.type, item.name, item.tbl_name, field.name
            FROM sqlite_master AS item LEFT JOIN pragma_table_info(item.name) AS field
            WHERE item.name NOT GLOB 'sqlite_stat*'"""


def is_member(name: str) -> bool:
    """Whether a campaign may have a file of this name. Folders are parted by `/`."""
    top, *rest = name.split("/")
    if rest:
        return top == PACKS and not any(_UNSAFE.search(part) for part in rest)
    return top in (JOURNAL, SETTINGS, ROSTER)


def copy(folder: Path, into: Path) -> list[str]:
    """Copies a campaign as it is at one moment, even while a bridge plays it. Returns the files' names."""
    if not files.exists(folder / JOURNAL):
        raise NotFoundError("errors.no_journal", folder=folder)
    with closing(Journal.read_only(folder / JOURNAL)) as journal, journal.transaction():
        # The first read fixes the moment. The roster is copied next, so that its HP are of that moment too.
        journal.worlds()
        names = list(_small_files(folder))
        for name in names:
            (into / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copyfile(folder / name, into / name)
        journal.copy_to(into / JOURNAL)
    if not is_sound(into / JOURNAL, alone=True):
        raise JournalError("errors.journal_damaged", file=folder / JOURNAL)
    return [JOURNAL, *names]


def _small_files(folder: Path) -> Iterator[str]:
    yield from (name for name in (ROSTER, SETTINGS) if os.path.isfile(folder / name))
    for file in sorted((folder / PACKS).rglob("*")):
        name = file.relative_to(folder).as_posix()
        # Hidden files are an editor's or the system's.
        if "/." in name or not os.path.isfile(file):
            continue
        if not is_member(name):
            raise InvalidError("errors.backup_odd_name", file=file)
        yield name


def make_ready(folder: Path) -> None:
    """Checks a campaign that came from elsewhere, and leaves it ready to open at once.

    A pack with a mistake passes. It is the GM's to mend, and must not keep them from their journal.
    """
    _check_journal(folder / JOURNAL)
    try:
        settings = Settings.load(folder / SETTINGS)
    except PifiaError:
        raise InvalidError("errors.backup_bad_part", name=SETTINGS) from None
    if settings.pack not in (*built_in(), *opened_packs.choices(folder / PACKS)):
        # A path would have the console's edits written to a file of the backup's choosing.
        settings.model_copy(update={"pack": DEFAULT}).save(folder / SETTINGS)
    try:
        if files.exists(folder / ROSTER):
            files.read_text(folder / ROSTER, MAX_ROSTER_BYTES)
    except PifiaError:
        raise InvalidError("errors.backup_bad_part", name=ROSTER) from None


def _check_journal(file: Path) -> None:
    damaged = InvalidError("errors.backup_bad_part", name=JOURNAL)
    try:
        with closing(Journal.read_only(file)) as journal:
            ((version,),) = journal.rows("PRAGMA user_version")
            # A trigger or a view would run inside the bridge.
            with closing(Journal.in_memory(version)) as model:
                if not version or set(journal.rows(_SHAPE)) != set(model.rows(_SHAPE)):
                    raise damaged
        if not is_sound(file, alone=True):
            raise damaged
        with closing(Journal.open(file)) as journal:
            for world in journal.worlds():
                _read_all(WorldStore(journal, world))
            for campaign in trackers.campaigns(journal):
                trackers.load(journal, campaign.world)
            list(trackers.library(journal))
    except JournalError as error:
        if error.message.key == "errors.journal_newer":
            raise InvalidError("errors.backup_newer") from None
        if error.message.key in ("errors.journal_damaged", "errors.journal_broke"):
            raise damaged from None
        raise


def _read_all(store: WorldStore) -> None:
    store.turn()
    store.conditions()
    store.questions()
    for _ in store.whole_history():
        pass
