"""Bringing tables from another pack into the one in play, with all that they need."""

from collections.abc import Sequence
from functools import cache

from pifia.app.editing.operations import taken_ids
from pifia.app.editing.renaming import new_id_for, renamed
from pifia.app.editing.revising import Planned, names_of, plan_parts
from pifia.store.pack_editing import Opened
from pifia_schemas.lang import Message
from pifia_schemas.pack import Pack, load_pack
from pifia_schemas.pack.actions import RemoveAction
from pifia_schemas.pack.loading import NAMED_SECTIONS, built_in
from pifia_schemas.pack.parts import read_part, triggers_of
from pifia_schemas.pack.uses import Name, uses
from pifia_schemas.parts import Part


def bring_tables(source: Pack, table_ids: Sequence[str], take_over: bool, opened: Opened) -> Planned:
    """Nothing of the pack in play is replaced. With `take_over`, they are rolled for what they were."""
    for table_id in table_ids:
        source.table(table_id)  # Refuses an id that it doesn't have.
    pack, chosen = opened.pack, [("tables", table_id) for table_id in table_ids]
    needed = _needed(source, pack, chosen)
    new_ids, taken = dict[Name, str](), taken_ids(opened)
    for section, key in (name for name in needed if name[0] in NAMED_SECTIONS):
        is_free = not any(
            key in getattr(each, section) for each in (pack, opened.layers.inherited_pack or pack)
        )
        new_ids[section, key] = key if is_free else new_id_for(key, taken | {name for _, name in needed})
        taken.add(new_ids[section, key])
    parts = _words(source, pack, needed, new_ids)
    for name, new_id in new_ids.items():
        value = read_part(source, name).value | {"redefinable": None}
        if name[0] == "tables":
            wanted = triggers_of(source, name[1]) if name in chosen else []
            value["on"] = [trigger for trigger in wanted if take_over or not pack.candidates(trigger)] or None
            value |= {"who": source.tables[name[1]].who, "rows": read_part(source, [*name, "rows"]).value}
        parts.append(Part(path=[name[0], new_id], value=renamed(value, new_ids)))
    label = Message("parts.brought", what=names_of(source, chosen, 3), pack=source.name)
    return Planned(plan_parts(parts, opened).text, label, [["tables", new_ids[name]] for name in chosen])


def _needed(source: Pack, pack: Pack, chosen: Sequence[Name]) -> list[Name]:
    """These, and what they lead to that the pack in play lacks."""
    needs: dict[tuple[object, ...], list[Name]] = {}
    for name, places in uses(source).items():
        for place in places:
            needs.setdefault(place[:2], []).append(name)
    for key, action in source.actions.items():
        if isinstance(action, RemoveAction):  # A condition comes with the way out of it.
            for condition in action.one_of:
                needs.setdefault(("conditions", condition), []).append(("actions", key))
    found = list(dict.fromkeys(chosen))
    for name in found:
        found += [
            each
            for each in dict.fromkeys(needs.get(name, []))
            if each not in found and not _has_its_own(pack, source, each)
        ]
    return found


def _has_its_own(pack: Pack, source: Pack, name: Name) -> bool:
    """One game's `prone` stands for another's, but not for one that a GM has made up or changed."""
    section, key = name
    if section not in NAMED_SECTIONS or key not in getattr(pack, section):
        return False
    wanted = getattr(source, section)[key].model_dump()
    games = [pack] if section == "tables" else [pack, *_built_in_packs()]
    return any(
        key in getattr(game, section) and getattr(game, section)[key].model_dump() == wanted for game in games
    )


@cache
def _built_in_packs() -> list[Pack]:
    return [load_pack(name) for name in built_in()]


def _words(source: Pack, pack: Pack, needed: Sequence[Name], new_ids: dict[Name, str]) -> list[Part]:
    """The labels that it lacks. If it lists its types of damage, the new ones join them."""
    labels = {key: key for section, key in needed if section in ("labels", "attributes")}
    labels |= {new_id: key for (section, key), new_id in new_ids.items() if section == "lists"}
    parts = [
        Part(path=["labels", new_id], value=read_part(source, ["labels", key]).value)
        for new_id, key in labels.items()
        if key in source.labels and new_id not in pack.labels
    ]
    types = pack.settings.damage_types
    added = [name for name in source.settings.damage_types if name in labels and name not in types]
    if types and added:
        parts.append(Part(path=["settings", "damage_types"], value=[*types, *added]))
    return parts
