"""Backing up and restoring while the game goes on. A backup travels in pieces that fit a frame."""

from base64 import b64decode, b64encode
from pathlib import Path

from pifia.app.application import Caller
from pifia.app.methods import Handlers
from pifia.store import pacing
from pifia.store.backups import Kept
from pifia_schemas.backups import (
    Backup,
    BackupList,
    Piece,
    PieceQuery,
    Restore,
    Restored,
    Upload,
    UploadPiece,
)
from pifia_schemas.errors import ConflictError, InvalidError, NotFoundError, reason
from pifia_schemas.protocol import Empty

PIECE_BYTES = 2**18

_UPLOADED = "upload.zip"


async def backup(caller: Caller, _: Empty) -> Backup:
    from pifia.store.carrying import keep_backup

    folder = caller.app.workspace.folder
    file = await caller.app.offload(keep_backup, folder.path, "manual")
    return _described(folder.backups.find(file.name))


def backups(caller: Caller, _: Empty) -> BackupList:
    kept = caller.app.workspace.folder.backups
    return BackupList(folder=str(kept.path), backups=[_described(each) for each in kept.all()])


def _described(kept: Kept) -> Backup:
    size = kept.path.stat().st_size if kept.path.is_file() else None
    return Backup(name=kept.path.name, kind=kept.kind, made=int(kept.made.timestamp()), size=size)


def read_backup(caller: Caller, query: PieceQuery) -> Piece:
    file = caller.app.workspace.folder.backups.find(query.name).path
    try:
        with file.open("rb") as stream:
            stream.seek(min(query.offset, file.stat().st_size))
            return Piece(base64=b64encode(stream.read(PIECE_BYTES)).decode())
    except OSError as error:
        raise InvalidError("errors.cannot_read", field="name", file=file, reason=reason(error)) from None


def upload_backup(caller: Caller, piece: UploadPiece) -> Upload:
    try:
        content = b64decode(piece.base64, validate=True)
    except ValueError:
        raise InvalidError("invalid.other", field="base64") from None
    kept = caller.app.workspace.folder.backups
    try:
        file = _uploaded(caller, piece.upload) if piece.upload else kept.new_work_folder() / _UPLOADED
        with file.open("ab") as stream:
            if stream.tell() != piece.offset:
                raise ConflictError("errors.upload_lost", field="offset")
            stream.write(content)
            pacing.sync(stream)
    except OSError as error:
        raise InvalidError("errors.cannot_write", file=kept.scratch, reason=reason(error)) from None
    return Upload(upload=file.parent.name)


def _uploaded(caller: Caller, upload: str) -> Path:
    file = caller.app.workspace.folder.backups.scratch / upload / _UPLOADED
    if not file.is_file():
        raise NotFoundError("errors.upload_lost", field="upload")
    return file


async def restore(caller: Caller, wanted: Restore) -> Restored:
    from pifia.store.carrying import prepare_restore, prepare_upload

    app, folder = caller.app, caller.app.workspace.folder
    if wanted.upload:
        file = _uploaded(caller, wanted.upload)
        work = await app.offload(prepare_upload, folder.path, file, wanted.name or file.name)
    else:
        source = folder.backups.find(wanted.name or "").path
        work = await app.offload(prepare_restore, folder.path, source, source.name)
    kept = await app.replace_campaign(work, caller.client)
    return Restored(kept=str(kept) if kept else None)


HANDLERS: Handlers = {
    "backup": backup,
    "backups": backups,
    "read_backup": read_backup,
    "upload_backup": upload_backup,
    "restore": restore,
}
