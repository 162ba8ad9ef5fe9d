"""Reading files for `load_pack`. Nothing else in this package touches a user's disk."""

import os
from pathlib import Path

from pifia_schemas.base import MEGABYTE
from pifia_schemas.decoding import decode
from pifia_schemas.errors import InvalidError, reason


def read_bytes(file: Path, limit: int) -> bytes:
    try:
        with file.open("rb") as stream:
            data = stream.read(limit + 1)
    except OSError as error:
        raise InvalidError("errors.cannot_read", file=file, reason=reason(error)) from None
    if len(data) > limit:
        raise InvalidError("errors.file_too_large", file=file, limit=limit // MEGABYTE)
    return data


def read_text(file: Path, limit: int) -> str:
    return decode(read_bytes(file, limit), file)


def stamp(file: Path | str) -> tuple[int, int, int] | None:
    """Changes whenever the file is saved."""
    # Every request asks this of a file that most GMs never make, and a `stat` that fails is slow.
    if not os.access(file, os.F_OK):
        return None
    try:
        status = os.stat(file)  # noqa: PTH116 (it may be a str)
    except OSError:
        return None
    return status.st_mtime_ns, status.st_size, status.st_ino
