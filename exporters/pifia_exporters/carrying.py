"""What must travel with a table for its steps to work in another pack."""

import json
import re
from collections.abc import Callable, Collection, Iterable
from typing import Any

from pifia_schemas.base import Model
from pifia_schemas.pack import Pack, places
from pifia_schemas.pack.actions import RemoveAction
from pifia_schemas.pack.guards import FACTS, ROLES, OpenFact, read_entry
from pifia_schemas.pack.loading import Document
from pifia_schemas.pack.parts import triggers_of
from pifia_schemas.pack.tables import Row
from pifia_schemas.pack.values import Wording
from pifia_schemas.pack.verbs.check import CheckVerb
from pifia_schemas.pack.verbs.damage import Damage
from pifia_schemas.pack.verbs.halve import Halve

Name = tuple[str, str]
"""A section of a pack and an id in it, such as `("conditions", "prone")`."""

GUARDS = ("if", "all", "unless")
_SECTION_NAMED = {"condition": "conditions", "remove": "conditions", "table": "tables"}
# Each table has a file of its own too. With no limit, tables that roll on each other would each hold all.
_MOST_ROWS_BROUGHT = 300


def as_document(model: Model) -> Document:
    """As a pack's file would have it."""
    return model.model_dump(exclude_defaults=True)


def mechanics_of(row: Row) -> Document:
    """Its `steps`, `see` and `check`."""
    return row.model_dump(exclude={"name", "text"}, exclude_defaults=True)


def name_apart(words: str, name: str) -> tuple[str | None, str]:
    """A row's name and text, from a format that has both in one. There is no name unless this one leads."""
    heading = Row(name=Wording(en=name), text=Wording(en="")).heading("en")
    text = words.removeprefix(f"{heading} ")
    return (name, text) if name and text != words else (None, words)


def renamed(value: Any, rename: Callable[[Name], str]) -> Any:
    """A well-formed part of a pack, with a new id for each condition, table, list and question it names."""
    if isinstance(value, list):
        return [renamed(item, rename) for item in value]
    if not isinstance(value, dict):
        return value
    part = {key: renamed(item, rename) for key, item in value.items()}
    for key in GUARDS:
        if isinstance(part.get(key), list):
            part[key] = [_renamed_entry(entry, rename) for entry in part[key]]
    if part.get("do") in _SECTION_NAMED:
        part["name"] = rename((_SECTION_NAMED[part["do"]], part["name"]))
        if part.get("detail") not in (None, *ROLES):
            part["detail"] = rename(("lists", part["detail"]))
    if part.get("kind") == "remove":
        part["one_of"] = [rename(("conditions", name)) for name in part["one_of"]]
    if isinstance(part.get("then"), dict):
        part["then"]["condition"] = rename(("conditions", part["then"]["condition"]))
    return part


def _renamed_entry(entry: str, rename: Callable[[Name], str]) -> str:
    fact = read_entry(entry)
    if isinstance(fact, OpenFact) and fact.kind == "condition":
        return entry.removesuffix(fact.name) + rename(("conditions", fact.name))
    return rename(("questions", fact)) if isinstance(fact, str) and fact not in FACTS else entry


def reached(start: Iterable[Document], look_up: Callable[[Name], Document | None]) -> dict[Name, Document]:
    """The definition of all that these parts name, and of all that those definitions name in turn."""
    found: dict[Name, Document] = {}
    parts = list(start)

    def visit(name: Name) -> str:
        definition = None if name in found else look_up(name)
        if definition is not None:
            found[name] = definition
            parts.append(definition)
        return name[1]

    for part in parts:
        renamed(part, visit)
    return found


def use_of(pack: Pack, table_id: str) -> Document:
    """A table's `who`, `on` and guards."""
    table = pack.tables[table_id]
    guards = table.model_dump(include={"any_of", "all_of", "unless"}, exclude_defaults=True)
    return {"who": table.who, "on": triggers_of(pack, table_id), **guards}


def needs_of(pack: Pack, table_id: str) -> Document:
    """The piece of the pack that a table depends on, with the actions that end its conditions."""
    room = _MOST_ROWS_BROUGHT

    def look_up(name: Name) -> Document | None:
        nonlocal room
        section, its_id = name
        definition = getattr(pack, section).get(its_id)
        if definition is None or name == ("tables", table_id):
            return None
        if section == "tables":
            if len(definition.rows) > room:
                return None
            room -= len(definition.rows)
        return {key: value for key, value in as_document(definition).items() if key != "on"}

    own = [use_of(pack, table_id), *map(mechanics_of, pack.tables[table_id].rows.values())]
    found = reached(own, look_up)
    for action_id, action in pack.actions.items():
        one_of = action.one_of if isinstance(action, RemoveAction) else []
        ended = [name for name in one_of if ("conditions", name) in found]
        if ended:
            found["actions", action_id] = as_document(action) | {"one_of": ended}
    found |= reached(found.values(), lambda name: None if name in found else look_up(name))
    needs: Document = {"settings": _settings_read(pack, [("tables", table_id), *found])}
    for (section, its_id), definition in found.items():
        needs.setdefault(section, {})[its_id] = definition
    named = labels_named([own, needs])
    needs["labels"] = {name: as_document(label) for name, label in pack.labels.items() if name in named}
    return {section: piece for section, piece in needs.items() if piece}


def labels_named(parts: object) -> set[str]:
    """Every word in some parts of a pack that could be a label's id. One too many does no harm."""
    words = json.dumps(parts)
    return {*re.findall(r"\w+", words), *re.findall(r"[\w-]+", words)}


def _settings_read(pack: Pack, used: Collection[Name]) -> Document:
    """The rulings that decide what the steps of these tables and conditions do."""
    tables = {name: pack.tables[name] for section, name in used if section == "tables"}
    conditions = {name: pack.conditions[name] for section, name in used if section == "conditions"}
    read = {"check" for table in tables.values() if table.checks}
    only_these = pack.model_copy(update={"tables": tables, "conditions": conditions, "actions": {}})
    for _, step, _ in places.steps(only_these):
        if isinstance(step, CheckVerb) and step.roll is None:
            read.add("check")
        elif isinstance(step, Halve):
            read.add("half")
        elif isinstance(step, Damage):
            read |= {"implied_damage"} if step.implied else set()
            read |= {"multiply"} if step.times not in (0, 1) else set()
    return pack.settings.model_dump(include=read)
