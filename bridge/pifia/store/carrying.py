"""The slow parts of backing up and restoring. They take only paths, so they can run in another process."""

import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from pifia.store import archive, campaign, pacing, swapping
from pifia.store.backups import Backups
from pifia_schemas.backups import BackupKind
from pifia_schemas.errors import ConflictError, InvalidError, PifiaError, reason


def write_backup(folder: Path, file: Path, scratch: Path | None = None) -> None:
    """The file appears whole or not at all. `scratch` must be on its disk, and is its folder unless given."""
    if swapping.is_unfinished(folder):
        raise ConflictError("errors.restore_unfinished", folder=folder)
    with _writing(file):
        file.parent.mkdir(parents=True, exist_ok=True)
        work = Path(tempfile.mkdtemp(prefix=".pifia-", dir=scratch or file.parent))
        try:
            draft = work / "backup.zip"
            archive.write(work, campaign.copy(folder, work), draft)
            _sync_file(draft)
            draft.replace(file)
        finally:
            pacing.remove_folder(work)
    swapping.sync_folders(file.parent)


def keep_backup(folder: Path, kind: BackupKind) -> Path:
    """Adds one to the folder's own backups. The oldest of its kind goes once the new one is safe."""
    backups = Backups(folder)
    backups.clear_abandoned_work()
    with _writing(backups.path):
        file = backups.new_path(kind)
        backups.scratch.mkdir(mode=0o700, exist_ok=True)
    write_backup(folder, file, backups.scratch)
    backups.prune(kind)
    return file


def prepare_restore(folder: Path, source: Path, label: str) -> Path:
    """Unpacks and checks a backup, or a copy of a data folder. Returns the work folder that `swap` takes.

    `label` is what the GM calls the source.
    """
    backups = Backups(folder)
    backups.clear_abandoned_work()
    with _writing(backups.scratch):
        work = backups.new_work_folder()
    try:
        _unpack(source, work / swapping.NEW)
    except (PifiaError, OSError) as error:
        pacing.remove_folder(work)
        cause = error.message if isinstance(error, PifiaError) else _sentence(error)
        raise InvalidError("errors.cannot_restore", file=label, cause=cause) from None
    return work


def prepare_upload(folder: Path, file: Path, label: str) -> Path:
    """The same for a file in a work folder of its own, which is deleted whether or not the file passes."""
    try:
        return prepare_restore(folder, file, label)
    finally:
        pacing.remove_folder(file.parent)


def _unpack(source: Path, into: Path) -> None:
    into.mkdir()
    if source.is_dir():
        campaign.copy(source, into)
    else:
        archive.unpack(source, into)
    campaign.make_ready(into)
    for path in into.rglob("*"):
        if path.is_dir():
            swapping.sync_folders(path)
        else:
            _sync_file(path)
    swapping.sync_folders(into)


def _sentence(error: OSError) -> PifiaError:
    return PifiaError("errors.system", place=error.filename or "Pifia", reason=reason(error))


def _sync_file(file: Path) -> None:
    with file.open("r+b") as stream:
        pacing.sync(stream)


@contextmanager
def _writing(file: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise InvalidError("errors.cannot_write", file=file, reason=reason(error)) from None
