"""Writing the site into a folder that may hold an earlier one, and files of the GM's own.

Pifia replaces or deletes a file only if its record says that it wrote it, and it has not changed since.
"""

import hashlib
import os
from contextlib import suppress
from pathlib import Path

from pydantic import TypeAdapter, ValidationError

from pifia.site import site_files
from pifia.store import files
from pifia_exporters.bundles import Bundle, as_json
from pifia_schemas.base import MEGABYTE
from pifia_schemas.errors import ConflictError
from pifia_schemas.lang import Lang

RECORD = "pifia-files.json"

# The hashes that each file may have. It has two while an export that may be cut short is replacing it.
_Record = dict[str, list[str]]


def write_site(engine: Bundle, lang: Lang, out: Path) -> None:
    """Writes nothing if a file that is not Pifia's has a name that the site needs."""
    site = site_files(engine, lang)
    old = _read_record(out / RECORD)
    new = {name: [hashlib.sha256(content).hexdigest()] for name, content in site.items()}
    either = {name: sorted({*old.get(name, []), *new.get(name, [])}) for name in old | new}
    for name in site:
        if os.path.lexists(out / name) and not _is_ours(out, name, either):
            raise ConflictError("site.in_the_way", file=out / name)

    files.write(out / RECORD, as_json(either))
    for name, content in site.items():
        files.write(out / name, content)
    for name in old.keys() - new.keys():
        if _is_ours(out, name, old):
            _delete(out, name)
    files.write(out / RECORD, as_json(new))


def _read_record(file: Path) -> _Record:
    if not os.path.lexists(file):
        return {}
    try:
        return TypeAdapter(_Record).validate_json(files.read_bytes(file, MEGABYTE))
    except ValidationError:
        raise ConflictError("site.in_the_way", file=file) from None


def _is_ours(out: Path, name: str, record: _Record) -> bool:
    try:
        file = (out / name).resolve()
        is_inside = file.is_relative_to(out.resolve()) and file.is_file()
        return is_inside and hashlib.sha256(file.read_bytes()).hexdigest() in record[name]
    except (OSError, ValueError):
        return False


def _delete(out: Path, name: str) -> None:
    """Its folders go too, as far as they are left empty. A file that can't be deleted does no harm."""
    with suppress(OSError):
        (out / name).unlink()
        for folder in Path(name).parents[:-1]:
            (out / folder).rmdir()
