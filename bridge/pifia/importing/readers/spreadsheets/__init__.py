"""xlsx, xls and ods: each sheet is a grid.

Only the cells that hold something are kept. A reader that fills in the rest pays for a stray cell with the
whole sheet, and a native one that runs out of memory ends the process.
"""

from collections.abc import Iterator

from pifia.importing.drafts import Grid, Source
from pifia.importing.readers.spreadsheets import ods, xlsx
from pifia.importing.readers.spreadsheets.archive import Archive
from pifia.importing.readers.spreadsheets.sheet import Sheet
from pifia_schemas.errors import InvalidError

_ZIP_SIGNATURE = b"PK\x03\x04"  # xlsx and ods.
_XLS_SIGNATURE = b"\xd0\xcf\x11\xe0"


def recognises(data: bytes) -> bool:
    """Whether the file starts as a workbook does."""
    return data.startswith((_ZIP_SIGNATURE, _XLS_SIGNATURE))


def read(data: bytes, source: Source) -> list[Grid]:
    """A grid for each sheet. Raises `InvalidError` if the workbook is broken or too large."""
    try:
        return [sheet.grid() for sheet in _sheets(data, source)]
    except InvalidError:
        raise
    except Exception:  # zipfile, zlib, expat and xlrd each have many ways to fail on a damaged file.
        raise InvalidError("importing.not_a_workbook", file=source.name) from None


def _sheets(data: bytes, source: Source) -> Iterator[Sheet]:
    if data.startswith(_XLS_SIGNATURE):
        # Imported here so that no other format waits for xlrd to load.
        from pifia.importing.readers.spreadsheets import xls

        return xls.sheets(data, source)
    archive = Archive(data, source.name)
    return ods.sheets(archive, source) if ods.CONTENT in archive else xlsx.sheets(archive, source)
