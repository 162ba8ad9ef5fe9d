"""The parameters and results of the methods that back a campaign up and restore it."""

from typing import Annotated, Literal, Self

from pydantic import Field, model_validator

from pifia_schemas.base import Model, ShortId
from pifia_schemas.errors import InvalidError

BackupKind = Literal["manual", "automatic", "before-upgrade", "before-restore"]

Offset = Annotated[int, Field(ge=0, le=2**53)]
UploadId = Annotated[str, Field(pattern=r"^[0-9a-f]{16}$")]


class Backup(Model):
    """`made` is in seconds since 1970. `size` is null for what a restore replaced, which is a folder."""

    name: str
    kind: BackupKind
    made: int
    size: int | None


class BackupList(Model):
    """Newest first."""

    folder: str
    backups: list[Backup]


class PieceQuery(Model):
    name: ShortId
    offset: Offset = 0


class Piece(Model):
    """The bytes from the offset on, or as many as fit. Past the end there are none."""

    base64: str


class UploadPiece(Model):
    """The first piece names no `upload`. `offset` is the number of bytes sent so far."""

    upload: UploadId | None = None
    offset: Offset = 0
    base64: str


class Upload(Model):
    upload: str


class Restore(Model):
    """An `upload`, or else the `name` of a backup in the data folder. An upload's `name` is for errors."""

    upload: UploadId | None = None
    name: ShortId | None = None

    @model_validator(mode="after")
    def _names_a_backup(self) -> Self:
        if self.upload is None and self.name is None:
            raise InvalidError("invalid.missing", field="name")
        return self


class Restored(Model):
    """`kept` is the folder that has the campaign that was replaced."""

    kept: str | None
