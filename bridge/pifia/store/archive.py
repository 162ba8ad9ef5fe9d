"""The backup file: a zip of a campaign's files, with a manifest that lists them."""

import shutil
import zlib
from pathlib import Path
from typing import IO
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile, ZipInfo

from pydantic import BaseModel, ValidationError

from pifia.store import campaign, pacing
from pifia.store.layout import JOURNAL
from pifia_schemas import __version__
from pifia_schemas.base import MEGABYTE
from pifia_schemas.errors import InvalidError

FORMAT = 1
MANIFEST = "pifia-backup.json"
MAX_FILES = 2000
MAX_BESIDE_JOURNAL = 200 * MEGABYTE
# A real journal shrinks to about a tenth. Small files may shrink as much as they like.
MAX_RATIO = 100
ANY_RATIO_UP_TO = 20 * MEGABYTE

_ENCRYPTED = 1
_DAMAGE = (BadZipFile, zlib.error, EOFError, NotImplementedError, UnicodeDecodeError, OverflowError)


class Manifest(BaseModel):
    """Other fields are ignored, so that a newer backup can be told from a damaged one."""

    format: int
    pifia: str = ""
    files: list[str] = []


def write(folder: Path, names: list[str], file: Path) -> None:
    """Packs those files of the folder. It never writes a backup that `unpack` would refuse for its size."""
    manifest = Manifest(format=FORMAT, pifia=__version__, files=names)
    for compression in (ZIP_DEFLATED, ZIP_STORED):
        with file.open("wb") as stream, ZipFile(stream, "w", compression) as archive:
            archive.writestr(MANIFEST, manifest.model_dump_json(indent=2))
            for name in names:
                entry = ZipInfo.from_file(folder / name, name, strict_timestamps=False)
                entry.compress_type = compression
                with (folder / name).open("rb") as content, archive.open(entry, "w") as packed:
                    pacing.copy(content, packed, stream)
            entries = archive.infolist()
        _check_limits(entries)
        if not _is_bomb(entries, file.stat().st_size):
            return


def unpack(file: Path, into: Path) -> None:
    """Nothing is written until every name and size has passed, and then only inside `into`."""
    with file.open("rb") as stream:
        if stream.read(2) != b"PK":
            raise InvalidError("errors.backup_wrong_file")
        try:
            with ZipFile(stream) as archive:
                for entry in _checked_entries(archive, file.stat().st_size, shutil.disk_usage(into).free):
                    with archive.open(entry) as content:
                        _extract(content, into, entry.filename)
        except InvalidError:
            raise
        except (*_DAMAGE, ValueError):
            raise InvalidError("errors.backup_damaged") from None


def _extract(content: IO[bytes], into: Path, name: str) -> None:
    try:
        (into / name).parent.mkdir(parents=True, exist_ok=True)
        target = (into / name).open("xb")
    except (FileExistsError, NotADirectoryError):  # Two names that are one file on this system.
        raise InvalidError("errors.backup_stray", name=name[:200]) from None
    with target:
        pacing.copy(content, target, target)


def _checked_entries(archive: ZipFile, size: int, free: int) -> list[ZipInfo]:
    """A `ZipFile` stops reading an entry at the size that it declares, so the sizes can be relied on."""
    entries = [entry for entry in archive.infolist() if not entry.filename.endswith("/")]
    if MANIFEST not in archive.namelist():
        raise InvalidError("errors.backup_wrong_file")
    for entry in entries:
        unreadable = entry.compress_type not in (ZIP_STORED, ZIP_DEFLATED) or entry.flag_bits & _ENCRYPTED
        if unreadable or not 0 <= entry.header_offset < size:
            raise InvalidError("errors.backup_damaged")
    manifest = _read_manifest(archive)
    members = [entry for entry in entries if entry.filename != MANIFEST]
    for entry in members:
        if not campaign.is_member(entry.filename):
            raise InvalidError("errors.backup_stray", name=entry.filename[:200])
    if sorted(entry.filename for entry in members) != sorted(manifest.files) or JOURNAL not in manifest.files:
        raise InvalidError("errors.backup_damaged")
    _check_limits(entries)
    if _is_bomb(entries, size):
        raise InvalidError("errors.backup_bomb")
    needed = sum(entry.file_size for entry in entries)
    if needed > free:
        raise InvalidError("errors.backup_no_room", megabytes=needed // MEGABYTE + 1)
    return members


def _read_manifest(archive: ZipFile) -> Manifest:
    try:
        with archive.open(MANIFEST) as content:
            manifest = Manifest.model_validate_json(content.read(MEGABYTE))
    except ValidationError:
        raise InvalidError("errors.backup_damaged") from None
    if manifest.format > FORMAT:
        raise InvalidError("errors.backup_newer")
    return manifest


def _check_limits(entries: list[ZipInfo]) -> None:
    beside_journal = sum(entry.file_size for entry in entries if entry.filename != JOURNAL)
    if len(entries) > MAX_FILES or beside_journal > MAX_BESIDE_JOURNAL:
        raise InvalidError(
            "errors.backup_too_much", files=MAX_FILES, megabytes=MAX_BESIDE_JOURNAL // MEGABYTE
        )


def _is_bomb(entries: list[ZipInfo], size: int) -> bool:
    return sum(entry.file_size for entry in entries) > max(ANY_RATIO_UP_TO, MAX_RATIO * size)
