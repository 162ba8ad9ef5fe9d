"""The packs that the GM has opened from a friend's file.

Like a built-in pack, one is never written to: the GM's changes to it go in a file that extends it.
"""

import re
from itertools import count
from pathlib import Path

from pifia.store import files
from pifia_schemas.pack.loading import MAX_BYTES
from pifia_schemas.pack.references import DEVICE_NAMES

FOLDER = "opened"

_PREFIX = "opened:"
_LONGEST_NAME = 50


def name_of(choice: str) -> str | None:
    """The name of its file, if this is what the settings call an opened pack."""
    name = choice.removeprefix(_PREFIX)
    return name if name != choice and re.fullmatch(r"\w[\w -]*", name) else None


def choices(own_packs: Path) -> dict[str, str]:
    """Their names, by what the settings call them."""
    found = {_PREFIX + file.stem: file.stem for file in sorted((own_packs / FOLDER).glob("*.toml"))}
    return {choice: name for choice, name in found.items() if name_of(choice)}


def file_name(name: str) -> str:
    """What is left of a pack's name that every system takes as a file's."""
    words = " ".join(re.findall(r"\w+", name))[:_LONGEST_NAME].strip() or "pack"
    return f"{words} 1" if words.lower() in DEVICE_NAMES else words


def keep(own_packs: Path, name: str, content: bytes) -> str:
    """Returns its choice. The same file is kept once, and a different one never takes another's place."""
    stem = file_name(name)
    for number in count(1):
        numbered = stem if number == 1 else f"{stem} {number}"
        file = own_packs / FOLDER / f"{numbered}.toml"
        if not files.exists(file):
            files.write(file, content)
        if files.read_bytes(file, MAX_BYTES) == content:
            break
    return _PREFIX + numbered
