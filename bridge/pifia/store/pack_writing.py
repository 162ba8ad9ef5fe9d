"""Writing packs as TOML."""

import re
import tomllib
from typing import Any

import tomli_w

from pifia.store.toml import rewritten
from pifia.store.toml.matching import origins, same
from pifia_schemas.pack.loading import Document


def to_toml(document: Document) -> str:
    return tomli_w.dumps(document)


def edited(text: str, changes: Document, inherited: Document, understood: Document | None = None) -> str:
    """Sets some keys. None removes a key, inherited or not; `...` goes back to what is inherited.

    `understood` is the whole pack as a form shows it: with no defaults, and "1" where the GM wrote 1. With
    it, whatever a changed list still says keeps the GM's spelling.
    """
    old = tomllib.loads(re.sub("\r\n?", "\n", text))
    return rewritten(text, old, _changed(old, changes, inherited, understood or {}))


def _changed(old: Document, changes: Document, inherited: Document, understood: Document) -> Document:
    section = dict(old)
    for key, value in changes.items():
        own, below = old.get(key), inherited.get(key)
        if value is None and isinstance(below, dict | list):
            value = False if isinstance(below, dict) else []
        elif isinstance(value, dict):
            value = _changed(_table(own), value, _table(below), _table(understood.get(key)))
            if not value and own != {} and isinstance(below, dict):
                value = ...
        elif isinstance(value, list):
            value = _respelled(old.get(key, below), understood.get(key), value)

        if value is None or value is ...:
            section.pop(key, None)
        elif key in old or not same(value, below):
            section[key] = value
    return section


def _table(value: Any) -> Document:
    return value if isinstance(value, dict) else {}


def _respelled(written: Any, understood: Any, new: Any) -> Any:
    """`new`, but as it is `written` wherever it still says what that was `understood` to say."""
    values = (written, understood, new)
    if written is not None and same(understood, new):
        return written
    if all(isinstance(value, list) for value in values) and len(written) == len(understood):
        return [
            item if origin is None else _respelled(written[origin], understood[origin], item)
            for origin, item in zip(origins(understood, new), new, strict=True)
        ]
    if all(isinstance(value, dict) for value in values) and understood.keys() <= written.keys():
        # The defaults that the GM spelled out stay, unless the step has become one of another kind.
        defaults = written.keys() - understood.keys() if written.get("do") == new.get("do") else set()
        return {key: written[key] for key in written if key in defaults} | {
            key: _respelled(written.get(key), understood.get(key), value) for key, value in new.items()
        }
    return new
