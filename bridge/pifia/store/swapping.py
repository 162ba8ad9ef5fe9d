"""Putting one campaign in another's place, so that a crash at any point loses neither.

The new campaign is first made ready in `scratch`. From there on, everything is a rename:

1. Its work folder becomes `restoring`. Before this nothing has changed; after it, the restore will happen.
2. The data folder's campaign moves into `restoring/old`.
3. `restoring/old` moves to `backups`. Its absence says that step 2 is over.
4. What is in `restoring/new` moves into the data folder.

`finish` carries on from any point, and runs whenever Pifia takes hold of the folder.
"""

import os
from contextlib import suppress
from pathlib import Path

from pifia.store.backups import Backups
from pifia.store.layout import JOURNAL, PACKS, RESTORING, ROSTER, SETTINGS
from pifia_schemas.errors import ConflictError, reason

NEW, OLD = "new", "old"

_CAMPAIGN = (*(JOURNAL + ending for ending in ("", "-wal", "-shm", "-checked")), SETTINGS, ROSTER, PACKS)


def swap(folder: Path, work: Path) -> Path | None:
    """Puts the campaign in `work/new` in place. Returns where the old one is kept, if there was one."""
    restoring = folder / RESTORING
    (work / OLD).mkdir()
    sync_folders(work)
    work.rename(restoring)
    sync_folders(folder)
    try:
        kept = _move_old_out(folder)
    except OSError as error:
        # Windows won't move a file that another program has open.
        _move_all(restoring / OLD, folder)
        restoring.rename(work)
        raise ConflictError("errors.restore_blocked", file=error.filename, reason=reason(error)) from None
    finish(folder)
    return kept


def finish(folder: Path) -> bool:
    """Returns whether there was a restore to finish."""
    restoring = folder / RESTORING
    if not (restoring / NEW).is_dir():
        with suppress(OSError):
            restoring.rmdir()
        return False
    if (restoring / OLD).exists():
        _move_old_out(folder)
    _move_all(restoring / NEW, folder)
    (restoring / NEW).rmdir()
    restoring.rmdir()
    return True


def is_unfinished(folder: Path) -> bool:
    return os.path.isdir(folder / RESTORING / NEW)


def _move_old_out(folder: Path) -> Path | None:
    old = folder / RESTORING / OLD
    for name in _CAMPAIGN:
        if os.path.lexists(folder / name):
            (folder / name).rename(old / name)
    if not any(old.iterdir()):
        old.rmdir()
        return None
    sync_folders(old, folder)
    kept = old.rename(Backups(folder).new_path("before-restore"))
    sync_folders(kept.parent, old.parent)
    return kept


def _move_all(source: Path, target: Path) -> None:
    for item in list(source.iterdir()):
        item.replace(target / item.name)
    sync_folders(target)


def sync_folders(*folders: Path) -> None:
    """Makes renames outlast a power cut. Windows can't be asked to, and keeps them in order by itself."""
    for folder in folders:
        with suppress(OSError):
            descriptor = os.open(folder, os.O_RDONLY)
            try:
                os.fsync(descriptor)
            finally:
                os.close(descriptor)
