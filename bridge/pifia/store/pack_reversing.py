"""Taking one edit back out of a pack's file, and leaving whatever has been changed since."""

from typing import Any

from pifia.store.pack_editing import Opened
from pifia.store.toml import rewritten
from pifia.store.toml.matching import same
from pifia_schemas.decoding import decode
from pifia_schemas.errors import ConflictError
from pifia_schemas.pack.loading import Document, parse_toml
from pifia_schemas.text.parts import part_name


def without_edit(before: bytes, after: bytes, opened: Opened) -> str | bytes:
    """Refuses if something that the edit wrote has been written over."""
    if opened.content == after:
        return before
    file = opened.layers.file
    was, became = (parse_toml(decode(content, file), file) for content in (before, after))
    return rewritten(opened.text, opened.own, _reversed(was, became, opened.own, (), opened))


def _reversed(
    was: Document, became: Document, now: Document, path: tuple[str, ...], opened: Opened
) -> Document:
    section = dict(now)
    for key in was | became:
        old, new, current = values = (was.get(key), became.get(key), now.get(key))
        if same(old, new) or same(old, current):
            continue
        if same(new, current):
            value: Any = old
        elif all(each is None or isinstance(each, dict) for each in values):
            value = _reversed(old or {}, new or {}, current or {}, (*path, key), opened) or None
        else:
            raise ConflictError("errors.undo_conflict", what=part_name(opened.pack, (*path, key)))
        if value is None:
            section.pop(key, None)
        else:
            section[key] = value
    return section
