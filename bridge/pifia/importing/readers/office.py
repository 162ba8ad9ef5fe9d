"""The files of office programs, which are told apart by what they hold and not by their names."""

from collections.abc import Iterable

from pifia.importing.drafts import Grid, Source
from pifia.importing.readers.archive import Archive
from pifia.importing.readers.documents import docx, odt
from pifia.importing.readers.documents.blocks import Document
from pifia.importing.readers.spreadsheets import ods, xlsx
from pifia.importing.readers.spreadsheets.sheet import Sheet
from pifia_schemas.errors import InvalidError

_ZIP_SIGNATURES = (b"PK\x03\x04", b"PK\x05\x06")
_OLD_OFFICE_SIGNATURE = b"\xd0\xcf\x11\xe0"
# Apple's Pages and Numbers, and an e-book.
_PARTS_OF_OTHER_KINDS = ("Index/Document.iwa", "META-INF/container.xml")


def recognises(data: bytes) -> bool:
    """Whether the file starts as a workbook or a word processor's document does."""
    return data.startswith((*_ZIP_SIGNATURES, _OLD_OFFICE_SIGNATURE))


def read(data: bytes, source: Source) -> list[Grid] | Document:
    """A workbook's sheets as grids, or else a document. Raises `InvalidError` if it can't be opened."""
    try:
        if data.startswith(_OLD_OFFICE_SIGNATURE):
            # Imported here so that no other format waits for xlrd to load.
            from pifia.importing.readers.spreadsheets import xls

            return _grids(xls.sheets(data, source))
        return _read_archive(Archive(data, source.name), source)
    except InvalidError:
        raise
    except Exception:  # zipfile, zlib, expat and xlrd each have many ways to fail on a damaged file.
        raise InvalidError("formats.damaged", file=source.name) from None


def _read_archive(archive: Archive, source: Source) -> list[Grid] | Document:
    if archive.is_locked():
        raise InvalidError("formats.password", file=source.name)
    match _kind(archive):
        case "workbook":
            return _grids(xlsx.sheets(archive, source))
        case "spreadsheet":
            return _grids(ods.sheets(archive, source))
        case "document":
            return docx.read(archive, source)
        case "text":
            return odt.read(archive, source)
        case None:
            raise InvalidError("formats.archive", file=source.name)
        case _:
            raise InvalidError("formats.other_kind", file=source.name)


def _kind(archive: Archive) -> str | None:
    """The tag that says what it holds, or None for an archive of loose files."""
    if ods.CONTENT in archive:
        tags = (tag for tag, _ in archive.tags(ods.CONTENT))
        return next(tags) if "body" in tags else ""
    main = archive.main_part()
    if main:
        return next(archive.tags(main))[0] if main.endswith(".xml") else ""
    return "" if any(part in archive for part in _PARTS_OF_OTHER_KINDS) else None


def _grids(sheets: Iterable[Sheet]) -> list[Grid]:
    return [sheet.grid() for sheet in sheets]
