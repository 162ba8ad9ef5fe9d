"""Backing a campaign up and restoring it, outside a running game."""

import os
from pathlib import Path

from pifia.store import DataFolder, carrying, files, swapping
from pifia_schemas.errors import ConflictError, InvalidError
from pifia_schemas.lang import Message


def back_up(folder: DataFolder, file: Path) -> None:
    """It only reads the folder, so it works while a bridge is running."""
    place = Path(os.path.realpath(file))
    if files.exists(file) and place.is_relative_to(os.path.realpath(folder.path)) and place.suffix != ".zip":
        raise InvalidError("errors.backup_in_campaign", file=file)
    carrying.write_backup(folder.path, file)


def restore(folder: DataFolder, source: Path) -> Path | None:
    """Returns where the campaign that it replaced is kept, if there was one."""
    if not files.exists(source):
        raise InvalidError("errors.cannot_read", file=source, reason=Message("errors.reason_missing"))
    try:
        with folder.hold():
            return swapping.swap(folder.path, carrying.prepare_restore(folder.path, source, str(source)))
    except ConflictError as error:
        if error.message.key == "errors.data_in_use":
            raise ConflictError("errors.restore_in_use", folder=folder.path) from None
        raise
