"""Reading and writing users' files, with failures that name the file and the cause."""

import os
from pathlib import Path

from pifia_schemas.errors import InvalidError, reason
from pifia_schemas.pack.sources import read_bytes, read_text, stamp

__all__ = ["exists", "read_bytes", "read_text", "stamp", "write"]


def exists(file: Path) -> bool:
    return stamp(file) is not None


def write(file: Path, content: str | bytes, mode: int = 0o666) -> None:
    """Replaces the file in one step, so a crash leaves the old content or the new."""
    draft = file.parent / f".{file.name}.{os.getpid()}.tmp"
    try:
        file.parent.mkdir(parents=True, exist_ok=True)
        stream = open(draft, "wb", opener=lambda path, flags: os.open(path, flags, mode))  # noqa: SIM115
        try:
            with stream:
                stream.write(content.encode() if isinstance(content, str) else content)
                stream.flush()
                os.fsync(stream.fileno())
            draft.replace(file)
        finally:
            draft.unlink(missing_ok=True)
    except OSError as error:
        raise InvalidError("errors.cannot_write", file=file, reason=reason(error)) from None
