"""Reading and writing users' files, with failures that name the file and the cause."""

import os
import secrets
import shutil
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from pifia_schemas.errors import InvalidError, reason
from pifia_schemas.pack.sources import read_bytes, read_text, stamp

__all__ = ["exists", "is_draft", "read_bytes", "read_text", "replacing", "stamp", "sweep_drafts", "write"]

_DRAFT = ".pifia-*.tmp"
_ABANDONED_AFTER_SECONDS = 3600
_PAUSES_WHILE_IN_USE = (0.01, 0.05, 0.2) if sys.platform == "win32" else ()


def exists(file: Path) -> bool:
    return stamp(file) is not None


def write(file: Path, content: str | bytes, mode: int | None = None) -> None:
    """Replaces the file in one step, so a crash leaves the old content or the new.

    Of two writes at once, the last to finish wins. Without a `mode`, the file keeps its permissions.
    """
    with replacing(file, content, mode):
        pass


@contextmanager
def replacing(
    file: Path, content: str | bytes, mode: int | None = None, *, like: Path | None = None
) -> Iterator[None]:
    """`write`, with a block that runs just before the last step, and calls it off by raising.

    `like` is a file to take the permissions from, if not the one that is replaced.
    """
    draft = file.parent / _DRAFT.replace("*", secrets.token_hex(8))
    model = like or file
    inherits = mode is None and os.path.isfile(model)
    if mode is None:
        mode = 0o600 if inherits else 0o666
    try:
        file.parent.mkdir(parents=True, exist_ok=True)
        stream = open(draft, "xb", opener=lambda path, flags: os.open(path, flags, mode))  # noqa: SIM115
        try:
            with stream:
                if inherits:
                    _copy_permissions(model, draft)
                stream.write(content.encode() if isinstance(content, str) else content)
                stream.flush()
                os.fsync(stream.fileno())
            yield
            _replace(draft, file)
        finally:
            draft.unlink(missing_ok=True)
    except OSError as error:
        raise InvalidError("errors.cannot_write", file=file, reason=reason(error)) from None


def is_draft(file: Path) -> bool:
    """Whether it is the temporary file of a write, which may still be going on."""
    return file.match(_DRAFT)


def sweep_drafts(folder: Path) -> None:
    """Deletes what writes that were killed half-way left there."""
    for draft in folder.glob(_DRAFT):
        with suppress(OSError):
            if time.time() - draft.stat().st_mtime > _ABANDONED_AFTER_SECONDS:
                draft.unlink()


def _copy_permissions(model: Path, draft: Path) -> None:
    """As far as the system allows: only root may give a file away, and some drives have no permissions."""
    if sys.platform != "win32":
        with suppress(OSError):
            status = model.stat()
            os.chown(draft, -1, status.st_gid)
            os.chown(draft, status.st_uid, -1)
    with suppress(OSError):
        shutil.copystat(
            model, draft
        )  # Unlike `copymode`, it carries Linux's access lists, but also the date.
        os.utime(draft)


def _replace(draft: Path, file: Path) -> None:
    """Windows refuses for the moment in which somebody else reads the file, or replaces it."""
    for pause in _PAUSES_WHILE_IN_USE:
        with suppress(PermissionError):
            draft.replace(file)
            return
        time.sleep(pause)
    draft.replace(file)
