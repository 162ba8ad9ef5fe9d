"""Writing packs as TOML."""

import tomllib
from collections.abc import MutableMapping
from contextlib import suppress
from typing import Any

import tomli_w
import tomlkit
from tomlkit.exceptions import TOMLKitError

from pifia_schemas.pack.loading import Document

# tomlkit keeps a GM's comments and layout, but takes seconds over a file much larger than this.
_KEEP_LAYOUT_UP_TO = 200_000


def to_toml(document: Document) -> str:
    return tomli_w.dumps(document)


def edited(text: str, changes: Document, inherited: Document) -> str:
    """Sets some keys. None removes a key, inherited or not; `...` goes back to what is inherited."""
    wanted = tomllib.loads(text)
    _apply(wanted, changes, inherited)
    plain = to_toml(wanted)
    if len(plain) < _KEEP_LAYOUT_UP_TO:
        with suppress(TOMLKitError, tomllib.TOMLDecodeError):
            document = tomlkit.parse(text)
            _apply(document, changes, inherited)
            # It can misplace a table among dotted keys, so its result is checked.
            if tomllib.loads(kept := tomlkit.dumps(document)) == wanted:
                return kept
    return plain


def _apply(section: MutableMapping[str, Any], changes: Document, inherited: Document) -> None:
    for key, value in changes.items():
        below = inherited.get(key)
        if value is None and isinstance(below, dict):
            section[key] = False
        elif value is None or value is ...:
            section.pop(key, None)
        elif isinstance(value, dict) and isinstance(section.get(key), MutableMapping):
            _apply(section[key], value, below if isinstance(below, dict) else {})
        elif isinstance(value, dict):
            _apply(new := dict[str, Any](), value, below if isinstance(below, dict) else {})
            section[key] = new
        else:
            section[key] = value
