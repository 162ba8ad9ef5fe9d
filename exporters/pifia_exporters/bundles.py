"""Browser code, gathered for shipping.

A bundle keeps each file at its path within this package, so the relative imports between a tabletop's
code and `client/` work as they are, with no build step.
"""

import io
import json
import zipfile
from pathlib import Path

from pifia_schemas.lang import Lang, catalogue

ROOT = Path(__file__).parent

Bundle = dict[str, bytes]


def gather(*patterns: str, root: Path = ROOT) -> Bundle:
    found = sorted(file for pattern in patterns for file in root.glob(pattern) if file.is_file())
    return {file.relative_to(root).as_posix(): file.read_bytes() for file in found}


def sentences(lang: Lang, *areas: str) -> dict[str, str]:
    return {key: entry[lang] for area in areas for key, entry in catalogue(area).items()}


def as_json(value: object) -> bytes:
    return f"{json.dumps(value, indent=2, ensure_ascii=False)}\n".encode()


def zipped(bundle: Bundle) -> bytes:
    """The same files always give the same bytes."""
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        for name, content in bundle.items():
            entry = zipfile.ZipInfo(name)
            entry.create_system, entry.external_attr = 3, 0o100644 << 16
            archive.writestr(entry, content, zipfile.ZIP_DEFLATED)
    return buffer.getvalue()
