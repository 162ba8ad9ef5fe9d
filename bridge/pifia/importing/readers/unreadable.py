"""Files that Pifia has no reader for. Each is refused as what it is, so that the advice fits."""

import re

from pifia.importing.drafts import Source
from pifia_schemas.errors import InvalidError

# By the key of the refusal. The patterns are matched at the start of a file.
_SIGNATURES = {
    "empty": rb"(\xef\xbb\xbf)?\s*+\Z",
    "picture": rb"\x89PNG|\xff\xd8\xff|GIF8[79]a|RIFF....WEBP|BM....\0\0\0\0|II\*\0|MM\0\*|8BPS\0|\xff\x0a"
    rb"|....ftyp(hei[cxms]|hev[cx]|m[is]f1|avi[fs])|\0\0\0\x0c(JXL |jP  )"
    rb"|(<\?xml[^>]*+>\s*+)?(<![^>]*+>\s*+){0,5}<svg\b",
    "pdf": rb"(\xef\xbb\xbf)?\s*+%PDF-",
    "rtf": rb"\{\\rtf",
    "archive": rb"Rar!\x1a|7z\xbc\xaf|\x1f\x8b\x08|\xfd7zXZ|BZh[1-9]1AY|.{257}ustar[ \0]",
    "web_archive": rb"From: <Saved by |MIME-Version: 1|bplist00",
    "other_kind": rb"SQLite format 3\0|<\?xml[^>]*+>\s*+<(\?mso-application|office:document|Workbook)",
}
_SUFFIXES = {".ldb": "foundry_database", ".gdoc": "shortcut", ".gsheet": "shortcut"}
_OFFICE_SUFFIXES = (".docx", ".doc", ".odt", ".xlsx", ".xls", ".ods")


def refuse_if_known(data: bytes, source: Source) -> None:
    """Raises `InvalidError` if the file is of a kind that has no reader."""
    signed = (key for key, pattern in _SIGNATURES.items() if re.match(pattern, data, re.DOTALL))
    cause = next(signed, _SUFFIXES.get(source.suffix))
    if cause:
        raise InvalidError(f"formats.{cause}", file=source.name)


def not_text(source: Source) -> InvalidError:
    """The refusal of a file that is neither text nor of any kind that its first bytes give away."""
    key = "formats.damaged" if source.suffix in _OFFICE_SUFFIXES else "formats.not_text"
    return InvalidError(key, file=source.name)
