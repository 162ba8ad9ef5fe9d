"""The plans that take more than a new value: renaming, copying, removing, bringing back and refitting."""

import re
from collections.abc import Sequence
from typing import Any

from pifia.app.editing import ranges, triggers
from pifia.app.editing.renaming import new_id_for, renamed, reworded
from pifia.app.editing.revising import Planned, names_of, plan_parts, refuse_if_stale
from pifia.store.pack_editing import Opened, with_changes
from pifia_schemas.editing import NewName, Removal
from pifia_schemas.errors import ConflictError, InvalidError, NotFoundError
from pifia_schemas.lang import Lang, Message
from pifia_schemas.pack import Pack, names
from pifia_schemas.pack.loading import NAMED_SECTIONS, REMOVED, Document, Layers
from pifia_schemas.pack.mistakes import PackError
from pifia_schemas.pack.parts import read_part
from pifia_schemas.pack.uses import uses
from pifia_schemas.pack.values import key_range
from pifia_schemas.parts import Part
from pifia_schemas.text.parts import part_name

_ATTRIBUTES = ["settings", "attributes"]
_NAME_KEYS = {"tables": "name", "conditions": "name", "actions": "name", "questions": "yes"}
"""Everything else is named by its label."""


def rename(wanted: NewName, lang: Lang, opened: Opened) -> Planned:
    """Only its words change. Its id stays, so that tokens and tabletops that know it still do."""
    pack, (section, key) = opened.pack, _named(opened.pack, wanted.path)
    refuse_if_stale(pack, _stored_at(wanted.path), wanted.version)
    path = [section, key, _NAME_KEYS[section]] if section in _NAME_KEYS else ["labels", key]
    value = reworded(read_part(pack, path).value, _name_in(wanted), lang)
    label = Message("parts.renamed", what=part_name(pack, wanted.path), name=_name_in(wanted))
    return Planned(plan_parts([Part(path=path, value=value)], opened).text, label)


def copy(wanted: NewName, opened: Opened) -> Planned:
    """A table's copy takes no trigger from it."""
    pack, (section, key), name = opened.pack, _named(opened.pack, wanted.path), _name_in(wanted)
    new_id = new_id_for(name, taken_ids(opened))
    parts = [] if section in _NAME_KEYS else [Part(path=["labels", new_id], value=name)]
    if section == "attributes":
        parts.append(Part(path=_ATTRIBUTES, value=[*pack.settings.attributes, new_id]))
    elif section in NAMED_SECTIONS:
        value = read_part(pack, wanted.path).value | {"redefinable": None}
        if section in _NAME_KEYS:
            value[_NAME_KEYS[section]] = name
        if section == "tables":
            rows = read_part(pack, [*wanted.path, "rows"]).value
            value |= {"on": None, "who": pack.tables[key].who, "rows": rows}
        parts.append(Part(path=[section, new_id], value=renamed(value, {(section, key): new_id})))
    label = Message("parts.copied", what=part_name(pack, wanted.path), name=name)
    return Planned(plan_parts(parts, opened).text, label, [[section, new_id]])


def remove(wanted: Removal, opened: Opened) -> Planned:
    """Refuses what is still in use, and says where."""
    pack, path = opened.pack, wanted.path
    refuse_if_stale(pack, _stored_at(path), wanted.version)
    parts = [Part(path=_stored_at(path))]
    if len(path) == 2:
        section, key = _named(pack, path)
        others = [place for place in uses(pack).get((section, key), []) if place[:2] != (section, key)]
        if others:
            raise ConflictError("errors.in_use", where=names_of(pack, others))
        if section == "attributes":
            parts.append(
                Part(path=_ATTRIBUTES, value=[each for each in pack.settings.attributes if each != key])
            )
        if section == "tables":
            if wanted.heir is not None and wanted.heir not in pack.tables.keys() - {key}:
                raise NotFoundError("errors.no_part", field="heir")
            parts += triggers.handed_on(pack, opened.layers.inherited_pack, key, wanted.heir)
    return Planned(plan_parts(parts, opened).text, Message("parts.removed", what=part_name(pack, path)))


def bring_back(path: Sequence[str], opened: Opened) -> Planned:
    """An inherited part that was removed returns with the house rules that it had."""
    pack, base = opened.pack, opened.layers.inherited_pack
    if base is None or not _has(base, path):
        raise NotFoundError("errors.nothing_to_bring_back", field="path")
    label = Message("parts.brought_back", what=part_name(base, path))
    if _has(pack, path):
        return Planned(opened.text, label)
    if path[0] == "attributes":
        listed = Part(path=_ATTRIBUTES, value=[*pack.settings.attributes, path[1]])
        return Planned(plan_parts([_original(base, _stored_at(path)), listed], opened).text, label)
    own: Any = opened.own
    for key in path:
        own = own.get(key) if isinstance(own, dict) else None
    if own is None:  # It went with something larger.
        return Planned(plan_parts([_original(base, path)], opened).text, label)
    changes: Any = {REMOVED: ...} if isinstance(own, dict) else ...
    for key in reversed(path):
        changes = {key: changes}
    if path[0] == "tables" and len(path) == 2:
        changes["tables"] |= triggers.handed_back(pack, base, path[1])
    text = with_changes(changes, opened)
    try:
        Layers(opened.layers.file).load(re.sub("\r\n?", "\n", text))
    except PackError as error:
        place, problem = error.found[0]
        raise ConflictError(
            "errors.cannot_bring_back", where=part_name(base, place), problem=problem
        ) from None
    return Planned(text, label)


def refit_rows(table_id: str, opened: Opened) -> Planned:
    """A row that plays another follows it to its new place."""
    table, path = opened.pack.table(table_id), ["tables", table_id, "rows"]
    keys = ranges.refitted_keys(table)
    if keys is None:
        raise ConflictError("errors.cannot_refit", field="table")
    rows: Document = read_part(opened.pack, path).value
    for row in rows.values():
        if "see" in row:
            row["see"]["row"] = key_range(keys[table.keys_for(row["see"]["row"])[0]])[0]
    planned = plan_parts([Part(path=path, value={new: rows[old] for old, new in keys.items()})], opened)
    return Planned(planned.text, Message("parts.refitted", what=part_name(opened.pack, path[:2])))


def taken_ids(opened: Opened) -> set[str]:
    """With those of what was removed, which may yet be brought back."""
    packs = filter(None, (opened.pack, opened.layers.inherited_pack))
    return {
        name
        for pack in packs
        for found in (
            *(getattr(pack, section) for section in NAMED_SECTIONS),
            pack.labels,
            names.attributes(pack),
        )
        for name in found
    }


def _original(base: Pack, path: Sequence[str]) -> Part:
    return Part(path=list(path), value=read_part(base, path).value)


def _stored_at(path: Sequence[str]) -> list[str]:
    """An attribute is no part of a pack's file. Its label is."""
    return ["labels", *path[1:]] if path[0] == "attributes" else list(path)


def _has(pack: Pack, path: Sequence[str]) -> bool:
    if path[0] == "attributes":
        return len(path) == 2 and path[1] in names.attributes(pack)
    return read_part(pack, path).value is not None


def _named(pack: Pack, path: Sequence[str]) -> tuple[str, str]:
    if len(path) != 2 or path[0] not in (*NAMED_SECTIONS, "attributes", "labels") or not _has(pack, path):
        raise NotFoundError("errors.no_part", field="path")
    return path[0], path[1]


def _name_in(wanted: NewName) -> str:
    if not wanted.name.strip():
        raise InvalidError("errors.needs_a_name", field="name")
    return wanted.name.strip()
