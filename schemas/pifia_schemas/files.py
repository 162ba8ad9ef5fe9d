"""Reading and writing users' files, however their editors saved them."""

import codecs
import errno
import os
from pathlib import Path

from pifia_schemas.errors import InvalidError
from pifia_schemas.lang import Message

MEGABYTE = 1_000_000

_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF8, "utf-8-sig"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
_SPANISH = set("áéíóúüñÁÉÍÓÚÑ¿¡«»ºª–—“”…\N{LEFT SINGLE QUOTATION MARK}’")
_WESTERN = _SPANISH | set("àâäçèêëîïôöùûßÜ×÷°±½¼¾·•†€©®™\N{NO-BREAK SPACE}")
_REASONS = {
    errno.ENOENT: "missing",
    errno.EACCES: "forbidden",
    errno.EPERM: "forbidden",
    errno.EROFS: "forbidden",
    errno.EISDIR: "folder",
    errno.ENOTDIR: "not_a_folder",
    errno.EEXIST: "not_a_folder",
    errno.ENOSPC: "full",
}


def reason(error: OSError) -> Message | str:
    """Why the system refused, in the user's language where it is a usual cause."""
    if known := _REASONS.get(error.errno or 0):
        return Message(f"errors.reason_{known}")
    return error.strerror or str(error)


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


def stamp(file: Path) -> tuple[int, int, int] | None:
    """Changes whenever the file is saved."""
    try:
        status = file.stat()
    except OSError:
        return None
    return status.st_mtime_ns, status.st_size, status.st_ino


def exists(file: Path) -> bool:
    return stamp(file) is not None


def decode(data: bytes, name: object) -> str:
    """By its byte order mark, else as UTF-8, else as older programs save Spanish and English."""
    for encoding in _encodings(data):
        try:
            text = data.decode(encoding)
        except UnicodeDecodeError:
            continue
        if "\0" not in text:
            return text.replace("\r\n", "\n").replace("\r", "\n")
    raise InvalidError("errors.not_text", file=name)


def _encodings(data: bytes) -> list[str]:
    if marked := [encoding for mark, encoding in _MARKS if data.startswith(mark)]:
        return marked[:1]
    # With no mark, UTF-16 shows in the zero that goes with nearly every letter.
    for encoding, high_bytes in (("utf-16-le", data[1:400:2]), ("utf-16-be", data[:400:2])):
        if high_bytes.count(0) > 0.7 * len(high_bytes):
            return [encoding]
    # Excel also saves for the old Mac and for DOS. Those win only where Windows's reading is gibberish.
    accents = bytes(byte for byte in set(data) if byte > 127)
    if set(accents.decode("cp1252", "replace")) <= _WESTERN:
        return ["utf-8", "cp1252"]
    return [
        "utf-8",
        *(old for old in ("mac_roman", "cp850") if set(accents.decode(old)) <= _SPANISH),
        "cp1252",
    ]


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
